"""The loader drops a template's layout, and nothing that a reader would see."""

import re
from itertools import product

import pytest
from django.template import Context, Engine, Origin

from config.assets import ASSETS
from config.template_loader import Loader

SENTENCE = """\
<p>
  Han
  {# A remark. #}
  {% if first %}
    shot
    {% with word="first" %}
      {{ word }}
    {% endwith %}
  {% elif second %}
    dodged
  {% else %}
    waited
  {% endif %}
  {% for name in names %}
    {{ name }}
  {% empty %}
    alone
  {% endfor %}
  today
</p>
"""


@pytest.fixture
def draw(tmp_path):
    def draw(source, **context):
        (tmp_path / "page.html").write_text(source, encoding="utf-8")
        engine = Engine(dirs=[tmp_path], loaders=["config.template_loader.Loader"])
        return engine.get_template("page.html").render(Context(context))

    return draw


def test_indentation_and_lines_of_logic_cost_no_bytes(draw):
    assert draw(SENTENCE, first=True, names=[]) == "<p>\nHan\nshot\nfirst\nalone\ntoday\n</p>\n"


def test_no_words_run_together_on_any_branch(draw):
    for first, second, names in product([True, False], [True, False], [[], ["Leia", "Luke"]]):
        context = {"first": first, "second": second, "names": names}
        as_written = Engine().from_string(SENTENCE).render(Context(context))
        assert draw(SENTENCE, **context).split() == as_written.split()


@pytest.mark.parametrize(
    "line", ["{% if on %}one{% endif %}", "one{# A remark. #}", "{% firstof 'one' %}"]
)
def test_a_line_that_draws_something_keeps_its_line_break(draw, line):
    assert draw(f"{line}\ntwo", on=True) == "one\ntwo"


def test_a_line_with_words_between_two_comments_keeps_its_line_break(draw):
    assert draw("{# Before. #}one{# After. #}\ntwo") == "one\ntwo"


def test_what_was_typed_in_a_textarea_is_untouched(draw):
    typed = "  Indented\n\n\tTabbed\n{% if x %}\n{# note #}\n"
    page = draw("<div>\n  <textarea>{{ typed }}</textarea>\n</div>", typed=typed)
    assert f"<textarea>{typed}</textarea>" in page


def test_no_template_has_a_textarea_or_pre_that_the_loader_would_change():
    verbatim = re.compile(r"<(?:textarea|pre)\b(?:\{%.*?%\}|[^>])*>(.*?)</(?:textarea|pre)>", re.S)
    loader = Loader(Engine())
    found = 0
    for path in (ASSETS / "templates").rglob("*.html"):
        written = verbatim.findall(path.read_text(encoding="utf-8"))
        assert verbatim.findall(loader.get_contents(Origin(str(path)))) == written, path
        found += len(written)
    assert found

"""The tags for a sheet's fields, drawn through real templates."""

from html.parser import HTMLParser

import pytest
from django.template import engines

from characters.presenters.builder_cards import anchor

HOSTILE = "\"'><script>alert(1)</script>&amp;"


def drawn(source, **context):
    return engines["django"].from_string(source).render(context)


class Parsed(HTMLParser):
    """What a browser would make of some markup."""

    def __init__(self, html):
        super().__init__()
        self.tags = []
        self.attributes = []
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def attributes_of(source, **context):
    return dict(Parsed(drawn(source, **context)).attributes)


@pytest.mark.parametrize(
    "source",
    [
        "{% hidden a=x %}",
        "{% input x %}",
        "{% input 'n' css=x %}",
        "{% input 'n' value=x %}",
        "{% input 'n' id=x of='one' %}",
        "{% input 'n' aria_label=x %}",
        "{% field x 'n' %}",
        "{% field 'Label' x %}",
        "{% field 'Label' 'n' css=x %}",
        "{% field 'Label' 'n' layout=x %}",
        "{% field 'Label' 'n' placeholder=x %}",
        "{% checkbox 'n' %}{{ x }}{% endcheckbox %}",
        "{% checkbox x %}Label{% endcheckbox %}",
        "{% checkbox 'n' layout=x %}Label{% endcheckbox %}",
        "{% checkbox 'n' value=x %}Label{% endcheckbox %}",
        "{% radio 'n' 1 1 %}{{ x }}{% endradio %}",
        "{% radio x 1 1 %}Label{% endradio %}",
        "{% radio 'n' x 1 %}Label{% endradio %}",
        "{% radio 'n' 1 1 title=x %}Label{% endradio %}",
        "{% radios x 'n' plain 1 %}",
        "{% radios 'stem' x plain 1 %}",
        "{% radios 'stem' 'n' several 1 %}",
        "{% choice x 'n' %}{% endchoice %}",
        "{% choice 'Label' x %}{% endchoice %}",
        "{% choice 'Label' 'n' layout=x %}{% endchoice %}",
        "{% choice 'Label' 'n' title=x %}{% endchoice %}",
        "{% option x 'Label' %}",
        "{% option 1 x %}",
    ],
)
def test_every_argument_is_escaped_once(source):
    harmless = Parsed(drawn(source, x="x", several=["x"], plain=[1]))
    hostile = Parsed(drawn(source, x=HOSTILE, several=[HOSTILE], plain=[1]))
    assert hostile.tags == harmless.tags
    assert [name for name, _ in hostile.attributes] == [name for name, _ in harmless.attributes]
    read_back = [hostile.text, *(value or "" for _, value in hostile.attributes)]
    assert any(HOSTILE in text for text in read_back)


def test_markup_in_a_block_is_kept():
    html = drawn("{% checkbox 'n' %}<b>{{ x }}</b>{% endcheckbox %}", x="<i>")
    assert "<b>&lt;i&gt;</b>" in html


@pytest.mark.parametrize(
    "source",
    [
        "{% input 'n' title=x %}",
        "{% field 'Label' 'n' title=x %}",
        "{% checkbox 'n' title=x %}Label{% endcheckbox %}",
        "{% radio 'n' 1 2 title=x %}Label{% endradio %}",
        "{% choice 'Label' 'n' title=x %}{% endchoice %}",
    ],
)
def test_false_and_none_are_left_out_and_true_stands_alone(source):
    assert "title" not in attributes_of(source, x=False)
    assert "title" not in attributes_of(source, x=None)
    assert attributes_of(source, x=True)["title"] is None
    assert attributes_of(source, x=0)["title"] == "0"
    assert attributes_of(source, x=1)["title"] == "1"
    assert attributes_of(source, x="")["title"] == ""


def test_an_underscore_in_a_name_is_written_as_a_hyphen():
    assert attributes_of("{% input 'n' data_comes_back='1' %}")["data-comes-back"] == "1"


def test_only_a_numeric_box_asks_for_digits():
    assert attributes_of("{% field 'Label' 'n' numeric=True %}")["inputmode"] == "numeric"
    assert "inputmode" not in attributes_of("{% field 'Label' 'n' %}")


@pytest.mark.parametrize("key", ["blaster", "heavy-blaster_2", 0, 7])
def test_a_plain_key_ends_an_id_as_it_is(key):
    found = attributes_of("{% input 'n' id='ammo' of=key %}", key=key)
    assert found["id"] == f"ammo-{key}"
    assert "of" not in found


@pytest.mark.parametrize("name", ["Heavy blaster", "skill:dodge", "Twi’lek", "é", "", HOSTILE])
def test_any_other_text_ends_an_id_as_its_fingerprint(name):
    found = attributes_of("{% input 'n' id='ammo' of=name %}", name=name)
    assert found["id"] == f"ammo-{anchor(name)}"


def test_of_without_an_id_adds_nothing():
    assert drawn("{% input 'n' of='blaster' %}") == drawn("{% input 'n' %}")


def test_only_what_is_on_or_chosen_is_marked():
    box = "{% checkbox 'n' on %}Label{% endcheckbox %}"
    assert "checked" in attributes_of(box, on=2)
    assert "checked" not in attributes_of(box, on=0)
    assert "selected" in attributes_of("{% option 2 'Two' 2 %}")
    assert "selected" not in attributes_of("{% option 2 'Two' 3 %}")
    buttons = drawn("{% radios 'range' 'n' bands 'long' %}", bands=["short", "long"])
    assert buttons.count("checked") == 1
    assert 'value="long" checked id="range-long"' in buttons

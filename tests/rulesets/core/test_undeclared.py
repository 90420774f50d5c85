"""A ruleset written for the first release overrides questions, and has parts by file name."""

import sys
from importlib import import_module

import pytest

from rulesets.core import Build
from rulesets.core.forum import sheet_text
from rulesets.core.record import record_of

FILES = {
    "__init__": "",
    "ruleset": """
from pathlib import Path
from rulesets.core import Ruleset, Value

class Old(Ruleset):
    key = name = "old"
    content_folder = Path(__file__).parent
    content_kinds = currencies = ()

    def label(self, rules, trait):
        return "Luck"

    def values(self, build):
        return {"stat:luck": Value("stat:luck", "Luck", build.rank("stat:luck"))}
""",
    "forum": "def title(build, name): return name.upper()\ndef blocks(build): return []",
    "record": "from rulesets.core.record import Record\nRECORD = Record(released=('post',))",
}


@pytest.fixture
def game(tmp_path, monkeypatch):
    (tmp_path / "old_game").mkdir()
    for name, source in FILES.items():
        (tmp_path / "old_game" / f"{name}.py").write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield import_module("old_game.ruleset").Old()
    for name in [name for name in sys.modules if name.startswith("old_game")]:
        del sys.modules[name]


def test_the_defaults_ask_its_own_methods(game):
    build = Build(game.rules(), traits={"stat:luck": 2})
    assert game.describe_rank(build, "stat:luck") == "2"
    assert len(list(game.direction_problems(build, {"stat:luck": 2}))) == 1


def test_its_parts_are_found_and_those_that_it_lacks_have_defaults(game):
    assert sheet_text(Build(game.rules(), name="Oda"), "text").startswith("ODA\n")
    assert record_of(game).released == ("post",)
    assert game.importers.readers == ()

"""What a game gets for the parts that it does not declare."""

import pytest

import rulesets
from rulesets.core import Build, Entry
from rulesets.core.forum import sheet_text
from rulesets.core.printing import sheet_parts
from tests.drift.models import Knack
from tests.drift.ruleset import Drift


class Habit(Entry):
    kind = "habit"


class WithHabits(Drift):
    content_kinds = (Knack, Habit)


def courier(game, rank):
    rules = game.rules(homebrew=[Habit(key="stubborn", name="Stubborn")])
    return Build(rules, name="Oda", traits={"knack:nerve": 2, "habit:stubborn": rank})


def test_a_trait_with_no_value_is_shown_at_its_rank():
    assert "Nerve: 2\nStubborn: 3\n\nGrit: 4\n" in sheet_text(courier(WithHabits(), 3), "text")


def test_a_trait_that_is_simply_held_is_printed_by_name_alone():
    class Held(WithHabits):
        held_kinds = ("habit",)

    printed = sheet_parts(courier(Held(), 1))["traits"]
    assert [(note.name, note.tag) for note in printed] == [("Nerve", "2"), ("Stubborn", "")]


def test_a_game_registered_under_another_key_says_so(monkeypatch):
    monkeypatch.setitem(rulesets.PACKAGES, "couriers", "tests.drift")
    with pytest.raises(ValueError, match="registered as 'couriers', but its key is 'drift'"):
        rulesets.get_ruleset("couriers")

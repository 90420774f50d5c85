"""A sheet is attacked."""

import pytest

from rulesets.core import BadInput
from tests.rulesets.fate.attacks.arenas import (
    arena_of,
    choose,
    free_invokes,
    labels,
    officer,
    shoot,
    shot_at,
    state,
)
from tests.rulesets.fate.scenes import CAPTAIN, JEDI


def test_the_defender_chooses_a_skill_knowing_its_odds():
    arena = arena_of(JEDI)
    arena.attack(officer(arena), "ansa", real="-2")  # a total of +2
    choices = {one.label: one.chance for one in arena.question.choices}
    assert choices == {
        "Alter": pytest.approx(50 / 81),  # +2 needs 0 or better
        "Control": pytest.approx(50 / 81),
        "Athletics": pytest.approx(31 / 81),
        "Lightsaber": pytest.approx(31 / 81),
        "Another skill": None,
    }
    assert arena.answer("other", skill="skill:drive", real="-1").verdict == "A miss"


def test_the_defender_chooses_how_to_absorb_and_writes_the_consequence():
    arena = arena_of()
    shot_at(arena, officer(arena), "+2", "0")
    assert labels(arena) == [
        "Box 3 and a mild consequence",
        "Box 1 and a moderate consequence",
        "A mild consequence and a moderate consequence",
        "A severe consequence",
        "Be taken out",
    ]
    with pytest.raises(BadInput, match="Write the consequence"):
        arena.answer()
    arena.answer(words="Scorched arm")
    assert state(arena).stress == {"physical": (3,)}
    held = state(arena).consequences["self/mild"]
    assert (held.text, held.free) == ("Scorched arm", 1)


def test_an_invoke_after_absorbing_takes_the_marks_back_and_asks_again():
    arena = arena_of()
    arena.do("ansa", "add-aspect", text="Cover", invokes=2)
    shot_at(arena, officer(arena), "+2", "0")
    arena.answer(words="Scorched arm")
    arena.amend("defend", "invoke", aspect="Cover", free=1)
    assert (state(arena).stress, state(arena).consequences) == ({}, {})
    assert arena.question.title == "Absorb 3 shifts of physical stress"
    assert arena.question.rows[-1].note == "Scorched arm"
    choose(arena, "Box 3")
    arena.amend("defend", "invoke", aspect="Never runs", reroll=1, real="+3")
    assert arena.last.verdict == "A tie, and a boost for Officer"
    assert (state(arena).stress, state(arena).fate_points) == ({}, 2)


def test_defending_with_style_gives_a_boost_that_goes_with_the_scene():
    arena = arena_of()
    shot_at(arena, officer(arena), "-4", "+2")
    assert free_invokes(arena) == ["An opening on Officer"]
    arena.do("ansa", "end-scene")
    assert free_invokes(arena) == []


def test_a_mental_attack_is_met_with_will_and_marks_mental_stress():
    arena = arena_of()
    arena.attack(officer(arena), "ansa", threat=3, real="0")
    arena.answer("skill:will", real="0")
    choose(arena, "Box 1")
    assert state(arena).stress == {"mental": (1,)}


def test_a_running_force_defence_counts_by_itself():
    arena = arena_of(play={"lasting": [{"name": "Shield", "defence": 4}]})
    assert shot_at(arena, officer(arena), "0", "0").verdict == "A miss"


def test_an_attack_on_someone_who_has_since_been_taken_out_does_nothing():
    arena = arena_of()
    waiting = shot_at(arena, officer(arena), "0", "0")
    arena.hit("ansa", shifts=30)
    assert state(arena).taken_out == ("self",)
    arena.last = waiting
    assert (arena.answer().verdict, state(arena).stress) == ("Ansa is already taken out", {})


def test_a_consequence_dealt_to_an_npc_has_one_free_invoke_which_is_the_attackers():
    arena = arena_of(npc=CAPTAIN)
    shoot(arena, "vex", "0", "0")
    choose(arena, "A mild consequence", words="Limping")
    assert free_invokes(arena) == ["Limping"]
    assert state(arena, "vex").consequences["self/mild"].free == 0

"""Adding, copying and editing stat lines, and the GM's choices, which every game shares."""

import pytest

from rulesets.core import BadInput
from tests.rulesets.arena import Arena
from tests.rulesets.making import draft

RIFLE = {"weapon-0-name": "Rifle", "weapon-0-attack": "4D+2", "weapon-0-damage": "5D"}


@pytest.fixture
def arena():
    return Arena(ansa=draft("d6", {}), vex=draft("d6", {}, kind="npc", name="Vex"))


def names(arena):
    return [foe.name for foe in arena.fight.foes]


def test_copies_are_numbered_on_from_the_highest_of_that_name(arena):
    arena.add("person", name="Guard", copies=3)
    arena.move("remove-foe", foe=1)
    arena.add("person", name="Guard")
    arena.move("copy-foe", foe=2)
    arena.add("person", name="IG 88")
    arena.add("person", name="Officer")
    arena.add("person", name="Officer", copies=2)
    assert names(arena) == [
        *("Guard 2", "Guard 3", "Guard 4", "Guard 5"),
        *("IG 88", "Officer", "Officer 2", "Officer 3"),
    ]
    assert len({foe.id for foe in arena.fight.foes}) == 8


def test_copies_of_the_longest_name_all_differ_and_fit(arena):
    arena.add("person", name="W" * 60)
    arena.add("person", name="W" * 60, copies=11)
    arena.move("copy-foe", foe=1)
    assert len(set(names(arena))) == 13
    assert max(map(len, names(arena))) == 60


def test_copies_that_would_pass_the_limit_are_all_refused(arena):
    arena.add("person", copies=58)
    with pytest.raises(BadInput, match="room for 60"):
        arena.add("person", copies=3)
    assert len(arena.fight.foes) == 58


def test_a_copy_is_unhurt_and_has_weapons_of_its_own(arena):
    guard = arena.add("person", **RIFLE)
    arena.move("edit-foe", foe=guard, level=1)
    arena.move("copy-foe", foe=guard)
    arena.move("edit-foe", foe=guard, **RIFLE | {"weapon-0-gone": 1, "weapon-1-name": "Knife"})
    first, copy = arena.fight.foes
    assert (first["level"], copy["level"]) == (1, 0)
    assert [weapon.name for weapon in first.weapons] == ["Knife"]
    (rifle,) = copy.weapons
    assert (rifle.name, rifle.stats["attack"], rifle.stats["damage"]) == ("Rifle", 14, 15)


def test_an_old_page_that_left_the_weapons_alone_does_not_put_them_back(arena):
    guard = arena.add("person", **{"weapon-0-name": "Knife"})
    arena.move("edit-foe", foe=guard, note="Tired", changed="note", **RIFLE)
    assert (arena.foe(guard).note, arena.foe(guard).weapons[0].name) == ("Tired", "Knife")


def test_numbers_typed_for_a_weapon_with_no_name_are_not_dropped_in_silence(arena):
    with pytest.raises(BadInput, match="Give that weapon a name"):
        arena.add("person", **{"weapon-0-damage": "9D"})


def test_an_npc_can_enter_hidden_and_then_has_no_place(arena):
    arena.move("add-npc", npc="vex", hidden=1)
    arena.move("add-npc", npc="vex")
    assert [(foe.name, foe.hidden) for foe in arena.fight.foes] == [("Vex", True)]
    assert [one.id for one in arena.fight.combatants] == ["ansa"]


def test_one_choice_of_how_attacks_run_leaves_the_others_unless_the_form_is_whole(arena):
    encounter = arena.fight.encounter
    arena.move("set-up", nod=1, real_dice=1)
    arena.move("set-up", whole=1, changed="nod")
    assert (encounter.nod, encounter.real_dice) == (False, True)
    arena.move("set-up", whole=1, numbers_shown=1)
    assert (encounter.numbers_shown, encounter.real_dice) == (True, False)

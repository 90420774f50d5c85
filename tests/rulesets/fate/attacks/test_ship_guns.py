"""A ship's Shields, its turns to fire, and its guns against people."""

import pytest

from rulesets.core.encounter import Rated
from rulesets.core.overruling import RuleRefusal
from tests.rulesets.fate.attacks.arenas import (
    GUNS,
    SHIP,
    arena_of,
    choose,
    health,
    labels,
    party_of,
    shot_at,
    state,
)
from tests.rulesets.fate.scenes import CAPTAIN, JEDI, extra

INVOKE = "Invoke an aspect, to take it as stress"


def test_an_enemy_ship_with_shields_5_and_a_mild_slot_absorbs_8_shifts():
    arena = arena_of()
    ship = arena.add("ship", shields=5, slots=1)
    assert arena.hit(ship, shifts=8).verdict == "A hit of 8 shifts: box 4 and 2 mild consequences"
    assert health(arena, ship) == "Box 4, mild, 1 further mild"
    assert arena.hit(ship, shifts=4).verdict == "A hit of 4 shifts: taken out"


@pytest.mark.parametrize(("shields", "most"), [(4, 4), (5, 6), (6, 6), (7, 8), (9, 10)])
def test_every_second_point_of_shields_lets_an_enemy_ship_absorb_2_more(shields, most):
    arena = arena_of()
    ships = [arena.add("ship", shields=shields, slots=0) for _ in range(2)]
    arena.hit(ships[0], shifts=most)
    arena.hit(ships[1], shifts=most + 1)
    assert [arena.foe(ship)["down"] for ship in ships] == [0, 1]


def test_a_sheets_ship_with_shields_9_has_three_further_mild_consequences():
    arena = arena_of(CAPTAIN | extra("starship", shields=9))
    arena.hit(SHIP, shifts=12)
    assert labels(arena)[0] == "Box 4 and 4 mild consequences"


def test_a_person_takes_the_guns_hit_as_stress_by_paying_for_an_invoke():
    arena = arena_of()
    arena.hit("ansa", shifts=3, threat=4)
    assert labels(arena) == ["A moderate consequence", "Be taken out", INVOKE]
    choose(arena, INVOKE, aspect="paid:Never runs")
    assert (state(arena).fate_points, INVOKE in labels(arena)) == (2, False)
    attack = choose(arena, "Box 3")
    assert (state(arena).stress, state(arena).consequences) == ({"physical": (3,)}, {})
    assert attack.rows[-1].note == "An invoke of “Never runs”"
    arena.undo()
    assert (state(arena).stress, state(arena).fate_points) == ({}, None)


def test_a_free_invoke_turns_the_hit_once_though_the_defence_is_then_raised():
    arena = arena_of()
    arena.do("ansa", "add-aspect", text="Cover", invokes=2)
    shot_at(arena, arena.add("ship", skill=4), "0", "0")
    choose(arena, INVOKE)
    choose(arena, "Box 3")
    arena.amend("defend", "invoke", aspect="Cover", free=1)
    choose(arena, "Box 1")
    after = state(arena)
    assert (after.stress, after.invokes, after.fate_points) == ({"physical": (1,)}, {}, None)


def test_with_nothing_to_pay_the_invoke_needs_the_gms_overruling():
    arena = arena_of(play={"fate_points": 0})
    arena.hit("ansa", shifts=1, threat=4)
    with pytest.raises(RuleRefusal, match="Fate points"):
        choose(arena, INVOKE)
    with arena.overruling("Fate points"):
        choose(arena, INVOKE)
    assert (labels(arena)[0], state(arena).fate_points) == ("Box 1", 0)


def test_a_stunt_turns_the_guns_hit_to_stress_for_nothing():
    arena = arena_of(CAPTAIN | {"stunt:custom:Armoured": 1})
    arena.hit("ansa", shifts=1, threat=4)
    arena.answer("by-stunt")
    assert (labels(arena)[0], state(arena).fate_points) == ("Box 1", None)

    plated = {"key": "hb-plated", "name": "Plated", "guns_as_stress": True}
    arena = arena_of(
        CAPTAIN | {"stunt:hb-plated": 1}, homebrew=[{"kind": "stunt", "entry": plated}]
    )
    arena.hit("ansa", shifts=1, threat=4)
    assert labels(arena)[0] == "Box 1"


def test_each_guns_skill_fires_once_an_exchange_whoever_is_at_it():
    arena = party_of(ansa=CAPTAIN | {"stunt:extra-guns": 1, f"{GUNS}:2": 1}, tesh=JEDI)
    tie = arena.add("ship", defend=20)
    arena.move("start")
    arena.attack("tesh", tie, weapon=f"ansa/{GUNS}")
    for gunner in ("ansa", SHIP):
        with pytest.raises(RuleRefusal, match="One turn for each Guns skill"):
            arena.attack(gunner, tie, weapon=GUNS)
    arena.attack("ansa", tie, weapon=f"{GUNS}:2")
    arena.undo()
    assert not arena.offers("ansa", tie)[f"{GUNS}:2"].breaches
    with arena.overruling("One turn for each Guns skill"):
        arena.attack("ansa", tie, weapon=GUNS)
    arena.move("next-round")
    assert not arena.offers("ansa", tie)[GUNS].breaches


def test_guns_that_fired_in_the_first_exchange_can_in_the_next_fights():
    arena = arena_of()
    for _ in range(2):
        arena.move("start")
        assert not arena.attack("ansa", weapon=GUNS).overruled
        arena.move("group", name="end-scene")


def test_each_of_an_enemy_ships_batteries_has_its_own_turn():
    arena = arena_of()
    ship = arena.add("ship")
    arena.foe(ship).weapons = [Rated(name="Port"), Rated(name="Starboard")]
    arena.move("start")
    arena.attack(ship, SHIP, weapon="1")
    assert [bool(offer.breaches) for offer in arena.offers(ship, SHIP).values()] == [False, True]
    arena.move("edit-foe", foe=ship, fired="1, 2")
    assert all(offer.breaches for offer in arena.offers(ship, SHIP).values())
    arena.move("next-round")
    assert not arena.offers(ship, SHIP)["1"].breaches

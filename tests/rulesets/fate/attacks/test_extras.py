"""Ships and other extras, as attackers and as targets."""

from itertools import product

import pytest

from characters.presenters.aim import aim_of
from rulesets.core import BadInput, match_ups
from rulesets.core.participants import (
    best_attack,
    bout_between,
    glance_at,
    participants,
)
from rulesets.fate.play.absorbing import Box, Defender, Slot, ways
from tests.rulesets.arena import Arena
from tests.rulesets.driver import params_of
from tests.rulesets.fate.attacks.arenas import (
    GUNS,
    SHIP,
    SHOOT,
    arena_of,
    choose,
    labels,
    officer,
    sheet,
    state,
)
from tests.rulesets.fate.scenes import CAPTAIN, JEDI, SPY, extra


def test_a_hit_on_a_ship_asks_its_pilot_and_marks_only_the_ship():
    arena = arena_of()
    tie = arena.add("ship", skill=2)
    arena.attack(tie, SHIP, real="0")
    assert (arena.question.who, labels(arena)) == ("ansa", ["Maneuver (Starship)"])
    arena.answer(real="0")
    choose(arena, "Box 2")
    assert state(arena).stress == {"extra:starship": (2,)}
    everyone = participants(arena.fight)
    glances = [glance_at(arena.fight, everyone[key]).health for key in ("ansa", SHIP)]
    assert glances == ["Unhurt", "Stressed"]


def test_a_ships_guns_bypass_the_stress_of_people_but_not_of_ships():
    arena = arena_of()
    results = []
    for foe in (officer(arena, defend=0), arena.add("ship", defend=0)):
        arena.attack("ansa", foe, weapon=GUNS, real="0")
        results.append(arena.answer(real="0").verdict)
    assert results == ["A hit of 1 shift: a mild consequence", "A hit of 1 shift: box 1"]


def test_in_a_match_up_a_captain_fights_in_person_and_the_ship_with_its_guns():
    arena = arena_of(CAPTAIN | {GUNS: 6})
    foe = officer(arena)
    best = [best_attack(bout_between(arena.fight, key, foe))[0].key for key in ("ansa", SHIP)]
    assert best == [SHOOT, GUNS]


def test_match_ups_cross_scales_only_for_an_enemy_ships_guns():
    arena = arena_of(CAPTAIN | extra("spies", slicers=2))
    thugs, tie = arena.add("mob"), arena.add("ship")
    everyone = participants(arena.fight)
    paired = {
        (one, other)
        for ours, theirs in product(("ansa", SHIP, "ansa/spies"), (thugs, tie))
        for one, other in ((ours, theirs), (theirs, ours))
        if match_ups.best(arena.fight, everyone[one], everyone[other])
    }
    assert paired == {("ansa", thugs), (thugs, "ansa"), (SHIP, tie), (tie, SHIP), (tie, "ansa")}


def test_a_crewmate_fires_the_ships_guns_at_its_rating_and_invokes_with_their_own_points():
    arena = Arena(ansa=sheet(CAPTAIN | {GUNS: 2}, "Ansa"), tesh=sheet(JEDI, "Tesh"))
    arena.move("set-up", real_dice=1, numbers_shown=1)
    tie = arena.add("ship", defend=2)
    guns = f"ansa/{GUNS}"
    assert guns not in arena.offers("tesh", officer(arena))
    assert arena.attack("tesh", tie, weapon=guns, real="-1").weapon == "Guns of Ansa’s Starship"
    assert arena.answer(real="0").verdict == "A miss"
    assert arena.amend("attack", "invoke", aspect="Calm").verdict == "A hit of 1 shift: box 1"
    assert (state(arena, "tesh").fate_points, arena.builds["ansa"].play) == (2, {})
    arena.hit(SHIP, shifts=30)
    assert arena.offers("tesh", tie)[guns].breaches[0].rule == "Taken out"
    arena.move("sit-out", who="ansa", out=1)
    assert guns not in arena.offers("tesh", tie)


@pytest.mark.parametrize(("target", "first"), [("ship", GUNS), ("mob", SHOOT)])
def test_the_play_tab_leads_with_the_ships_guns_only_against_a_ship(target, first):
    arena = arena_of()
    aim = aim_of(arena.fight, "ansa", params_of({"target": arena.add(target)}), aboard=False)
    assert aim.offers[0].key == first


def test_spies_can_pay_for_a_defence_with_stress_after_absorbing_the_hit():
    arena = arena_of(SPY | extra("spies", resources=2, **{"internal-affairs": 1}))
    arena.hit("ansa/spies", total=5)
    arena.answer("extra-skill:spies/resources", real="0")
    choose(arena, "Box 3")
    arena.amend("defend", "fund", track="extra:spies", box=2)
    with pytest.raises(BadInput, match="already ticked"):
        arena.amend("defend", "fund", track="extra:spies", box=2)
    choose(arena, "Box 1")
    assert state(arena).stress == {"extra:spies": (1, 2)}
    assert arena.amend("defend", "fund", track="extra:spies", box=3).verdict == "A miss"
    assert state(arena).stress == {"extra:spies": (2, 3)}
    arena.undo()
    assert state(arena).stress == {}


def test_consequences_of_one_severity_are_counted():
    milds = [Slot("a", "Mild", 2), Slot("b", "Mild", 2)]
    assert ways(Defender([Box(1)], milds), 5)[0].text == "box 1 and 2 mild consequences"


def test_a_ship_that_is_taken_out_fires_only_if_the_gm_overrules():
    arena = arena_of(play={"taken_out": ["extra:starship"]})
    with pytest.raises(BadInput, match="taken out"):
        arena.attack("ansa", weapon=GUNS)
    with arena.overruling("Taken out"):
        assert arena.attack("ansa", weapon=GUNS, real="0").verdict == "An attack of Average (+1)"


def test_only_spies_can_strike_a_spy_network():
    arena = arena_of(CAPTAIN | extra("spies", slicers=2), npc=SPY | {"stunt:backup-base": 1})
    assert list(arena.offers("ansa", "vex/spies")) == [
        "extra-skill:spies/slicers",
        "extra-skill:spies/infiltrators",
        "extra-skill:spies/network",
    ]
    network = arena.offers("ansa", "vex/spies")["extra-skill:spies/network"]
    assert "through an asset" in network.hint
    arena.attack("ansa", "vex/spies", real="+1")
    arena.answer(real="0")
    choose(arena, "The backup base’s box 1")
    assert state(arena, "vex").stress == {"extra:spies/backup": (1,)}

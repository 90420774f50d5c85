"""What keeps a gun silent: Slow-Firing, Prepare and the target's Brilliant Evasion."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput
from tests.rulesets.arena import Arena
from tests.rulesets.eote.scenes import (
    armed,
    dogfight,
    health_of,
    person,
    play_of,
    pool_of,
    rules_against,
    ship,
    skirmish,
)

ELUDE = "ploy/brilliant-evasion:piloting-space"
BRILLIANT = {"talent:brilliant-evasion": 1}


def with_a_launcher(qualities):
    launcher = {"key": "hb-launcher", "name": "Launcher", "skill": "gunnery", "range": "long"}
    homebrew = [{"kind": "weapon", "entry": launcher | {"qualities": qualities}}]
    arena = Arena(me=person(carrying=["weapon:hb-launcher"], homebrew=homebrew))
    arena.add("rival")
    arena.move("start")
    return arena


def over_the_next_rounds(arena, count, attacker, target):
    seen = []
    for _ in range(count):
        arena.move("next-round")
        seen.append(rules_against(arena, attacker, target))
    return seen


def test_a_hand_weapon_with_slow_firing_2_waits_two_rounds():
    arena = with_a_launcher({"slow-firing": 2})
    arena.attack("me", "1", real="0")
    assert over_the_next_rounds(arena, 3, "me", "1") == [["Slow-Firing"], ["Slow-Firing"], []]
    arena.attack("me", "1", real="0")
    arena.do("me", "effect-end", kind="cooling", item="hb-launcher")
    assert over_the_next_rounds(arena, 1, "me", "1") == [[]]


def test_a_stat_lines_weapon_with_slow_firing_1_waits_a_round():
    arena = skirmish()
    armed(arena, slow=1)
    arena.move("start")
    arena.attack("1", "me", real="0")
    assert health_of(arena, "1") == "0/12 wounds, Gun not ready (2 rounds)"
    assert over_the_next_rounds(arena, 2, "1", "me") == [["Slow-Firing"], []]


def test_prepare_2_takes_two_maneuvers_and_holds_for_the_encounter():
    arena = with_a_launcher({"prepare": 2})
    for _ in range(2):
        assert rules_against(arena, "me", "1") == ["Prepare"]
        arena.do("me", "turn", step="prepare", item="hb-launcher")
    assert play_of(arena, "me").strain == 2
    with pytest.raises(BadInput, match="is ready"):
        arena.do("me", "turn", step="prepare", item="hb-launcher")
    arena.attack("me", "1", real="0")
    assert over_the_next_rounds(arena, 1, "me", "1") == [[]]
    arena.do("me", "end-encounter")
    assert rules_against(arena, "me", "1") == ["Prepare"]


@pytest.mark.parametrize(("it_has_fired", "barred"), [(False, 2), (True, 3)])
def test_brilliant_evasion_costs_one_ship_a_turns_attack_a_point_of_agility(it_has_fired, barred):
    arena = dogfight(BRILLIANT)
    other = arena.add("ship")
    arena.move("start")
    for who in ("pilot", "gunner"):
        arena.move("score", who=who, successes=9)
    if it_has_fired:
        arena.attack("1", "ship", real="0")
    # Agility 3 and two ranks, with handling -1, against Agility 3 and one rank.
    assert pool_of(arena, "pilot", "1", ELUDE) == "yygrppk"
    arena.attack("pilot", "1", weapon=ELUDE, real="1s")
    assert rules_against(arena, "1", "ship") == ["Brilliant Evasion"]
    assert rules_against(arena, other, "ship") == []
    seen = over_the_next_rounds(arena, barred + 1, "1", "ship")
    assert seen == [["Brilliant Evasion"]] * barred + [[]]
    assert rules_against(arena, "pilot", other, ELUDE) == ["A talent’s limit of uses"]


def test_a_failed_brilliant_evasion_is_spent_and_bars_nobody():
    arena = dogfight(BRILLIANT)
    arena.attack("pilot", "1", weapon=ELUDE, real="1f")
    assert rules_against(arena, "1", "ship") == []
    assert play_of(arena, "pilot").used == ("brilliant-evasion",)


def test_an_npcs_brilliant_evasion_is_opposed_by_the_partys_pilot_and_bars_its_crew():
    npc = replace(person(BRILLIANT, play={"station": "pilot"}), kind="npc")
    builds = {"ship": ship(), "me": person(play={"station": "pilot"}), "npc": npc}
    arena = Arena(**builds, tie=ship("tie-ln-starfighter"), pilots={"tie": "npc"})
    arena.move("add-npc", npc="npc")
    assert pool_of(arena, "npc", "ship", ELUDE) == "yygbbbrrp"
    arena.attack("npc", "ship", weapon=ELUDE, real="1s")
    assert rules_against(arena, "me", "tie") == ["Brilliant Evasion"]


def test_brilliant_evasion_against_typed_numbers_takes_the_other_pilots_dice():
    arena = dogfight(BRILLIANT)
    assert pool_of(arena, "pilot", "", ELUDE, pilot_agility=2, pilot_skill=4) == "yygrrppk"
    arena.attack("pilot", weapon=ELUDE, real="1s")
    assert arena.last.verdict == "That enemy cannot attack the ship for 3 rounds"

"""What an enemy ship's crew do from its menu. They roll ygg."""

import pytest

from rulesets.core import BadInput
from tests.rulesets.eote.scenes import EOTE, dogfight, health_of, pool_of

OUTFLY = "advantage/gain-the-advantage"


def against_a_cutter(**stats):
    """It is "2", with thresholds of 10 and 8."""
    arena = dogfight(speed=4)
    arena.add("ship", name="Cutter", threshold=10, strain_limit=8, speed=4)
    arena.foe("2").stats.update(stats)
    arena.move("start")
    return arena


def pool_in_menu(arena, button):
    forms = EOTE.encounter.forms(arena.fight.rules, arena.foe("2"))
    return {form.button: form.pool for form in forms}.get(button)


def crew(arena, subject, real):
    arena.move("crew", foe="2", subject=subject, real=real)


@pytest.mark.parametrize(
    ("hull", "pool"), [(0, None), (4, "yggp"), (5, "yggpp"), (10, "yggpp"), (11, "yggppp")]
)
def test_the_damage_sets_the_difficulty_of_damage_control(hull, pool):
    assert pool_in_menu(against_a_cutter(wounds=hull), "Damage Control: Hull") == pool


@pytest.mark.parametrize(
    ("subject", "real", "left"),
    [("damage-control-hull", "3s", 3), ("manual-repairs", "3s", 4), ("manual-repairs", "1f", 6)],
)
def test_the_hull_gets_one_attempt_an_encounter(subject, real, left):
    arena = against_a_cutter(wounds=6)
    crew(arena, subject, real)
    assert arena.foe("2")["wounds"] == left
    arena.move("next-round")
    with pytest.raises(BadInput, match="one attempt"):
        crew(arena, "damage-control-hull", "1s")
    with arena.overruling("One hull repair"):
        crew(arena, "damage-control-hull", "1s")
    assert arena.foe("2")["wounds"] == left - 1


def test_a_disabled_ship_does_not_evade_and_can_only_be_repaired():
    arena = against_a_cutter(strain=9, evading=1)
    assert pool_of(arena, "gunner", "2") == "yggpp"
    with pytest.raises(BadInput, match="only be repaired"):
        crew(arena, "copilot", "1s")
    assert pool_in_menu(arena, "Damage Control: Systems") == "yggppp"
    for left in (7, 5):
        crew(arena, "damage-control-systems", "2s")
        assert arena.foe("2")["strain"] == left


def test_boosted_shields_cost_a_strain_and_last_a_turn_a_success():
    arena = against_a_cutter(defense=1)
    assert pool_in_menu(arena, "Boost Shields") == "yggppp"
    crew(arena, "boost-shields", "2s")
    assert health_of(arena, "2") == "0/10 hull trauma, 1/8 strain, shields boosted (2 turns)"
    for _ in range(2):
        arena.move("next-round")
        assert pool_of(arena, "gunner", "2").count("k") == 2
    arena.attack("2", "ship", real="1f")
    assert pool_of(arena, "gunner", "2").count("k") == 1


def test_a_ship_with_no_defense_has_no_shields_to_boost():
    with pytest.raises(BadInput, match="no shields"):
        crew(against_a_cutter(), "boost-shields", "1s")


def test_a_copilot_downgrades_the_next_piloting_check_and_no_other():
    arena = against_a_cutter()
    assert pool_in_menu(arena, "Copilot") == "yggpp"
    crew(arena, "copilot", "1s")
    arena.attack("2", "ship", real="1f")
    arena.foe("2").stats["next_upgrades"] = 1
    assert pool_in_menu(arena, "Copilot") == "yggrp"
    assert pool_of(arena, "2", "ship", OUTFLY) == "yggp"
    arena.attack("2", "ship", weapon=OUTFLY, real="1f")
    assert "copilot" not in health_of(arena, "2")


def test_fire_discipline_boosts_a_shot_and_one_more_for_two_further_successes():
    arena = against_a_cutter()
    crew(arena, "fire-discipline", "3s")
    assert pool_in_menu(arena, "Copilot") == "yggpp"
    crew(arena, "copilot", "1f")
    for boosts in (1, 1, 0):
        assert pool_of(arena, "2", "ship").count("b") == boosts
        arena.attack("2", "ship", real="1f")

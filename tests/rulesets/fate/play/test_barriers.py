"""Barriers on the battle board, and the rules of a battle that a GM may overrule."""

import pytest

from rulesets.core import BadInput
from rulesets.core.overruling import RuleRefusal
from tests.rulesets.arena import Arena
from tests.rulesets.fate.scenes import GENERAL, FateDriver

ORBIT, GROUND, MOON, ARMY, OURS, THEIRS = 1, 2, 3, 4, 5, 7


def blockaded(**barrier):
    """Our token is in orbit, with Generals +2. Theirs is on the ground, behind a Good barrier."""
    driver = FateDriver(GENERAL)
    for name in ("Orbit", "Ground", "Moon"):
        driver.do("add-zone", name=name)
    driver.do("field-army", kinds=["capital"], zone=ORBIT)
    driver.do("add-army", name="Empire", kinds=["infantry"], zone=GROUND, unshakable=1)
    driver.do("add-barrier", text="Shield", zone=GROUND, rating=3, **barrier)
    return driver


def place(driver):
    return driver.battle.token(OURS).zone


def routes(driver):
    (row,) = driver.panel("battle").zones[place(driver) - 1].tokens
    return {route.zone.name: route.chance for route in row.routes}


def test_a_token_crosses_a_barrier_on_a_generals_roll_which_an_invoke_can_turn():
    driver = blockaded()
    assert routes(driver) == {"Ground": pytest.approx(31 / 81), "Moon": 1}
    driver.do("cross", token=OURS, zone=GROUND, real="-1")
    assert place(driver) == ORBIT
    driver.do("invoke", aspect="Never runs")
    assert (place(driver), driver.check.verdict) == (GROUND, "Just enough")
    driver.do("set-token", token=OURS, zone=0)
    with pytest.raises(BadInput, match="moved on"):
        driver.do("invoke", aspect="Knows a guy")


def test_moving_past_a_barrier_with_no_roll_needs_the_gms_overruling():
    driver = blockaded()
    with pytest.raises(RuleRefusal, match="Shield"):
        driver.do("set-token", token=OURS, zone=GROUND)
    with driver.overruling("Zone barrier"):
        driver.do("set-token", token=OURS, zone=GROUND)
    assert place(driver) == GROUND


@pytest.mark.parametrize(("other", "chance"), [(0, 31 / 81), (ORBIT, 1)])
def test_a_barrier_lies_all_round_a_zone_or_only_between_two(other, chance):
    driver = blockaded(other=other)
    driver.do("set-token", token=OURS, zone=MOON)
    assert routes(driver)["Ground"] == pytest.approx(chance)


def test_a_barrier_stops_attacks_only_if_it_says_so():
    assert blockaded().do("attack", attacker=OURS, target=THEIRS).roll
    driver = blockaded(stops_attacks=1)
    assert [breach.rule for breach in driver.panel("battle").aim.breaches] == ["Zone barrier"]
    with pytest.raises(RuleRefusal, match="stops attacks"):
        driver.do("attack", attacker=OURS, target=THEIRS)


def test_a_barrier_goes_with_either_of_its_zones_and_its_roll_is_then_over():
    driver = blockaded(other=ORBIT)
    driver.do("cross", token=OURS, zone=GROUND, real="+1")
    driver.do("remove-piece", piece=ORBIT)
    assert (driver.battle.barriers, place(driver), driver.shown.open) == ((), GROUND, False)


def test_a_barrier_needs_two_different_zones():
    with pytest.raises(BadInput, match="two different zones"):
        blockaded(other=GROUND)


def test_a_gm_can_overrule_the_rules_of_plans_routs_and_fear():
    driver = blockaded()
    driver.do("plan", army=ARMY, real="-4")
    with driver.overruling("A plan’s shifts"):
        driver.do("spend-plan", army=ARMY, text="Pincer")
    with driver.overruling("One plan a battle"):
        driver.do("plan", army=ARMY, real="0")
    assert (driver.battle.armies[0].plan, driver.battle.aspects[0].text) == (2, "Pincer")
    driver.do("set-token", token=OURS, routed=1)
    with driver.overruling("Routed"):
        driver.do("attack", attacker=OURS, target=THEIRS, real="0 / 0")
    with driver.overruling("Unshakable"):
        driver.do("fear", real="0 / 0")
    assert driver.battle.clash.stress == 2 + 1


def test_the_gm_overrules_a_barrier_from_the_table():
    driver = blockaded()
    arena = Arena(ansa=driver.build)
    arena.fight.shared = driver.shared
    with arena.overruling("Zone barrier"):
        arena.move("set-token", token=THEIRS, zone=ORBIT)
    assert arena.fight.lines[-1].text.startswith("Infantry of Empire: to Orbit.")

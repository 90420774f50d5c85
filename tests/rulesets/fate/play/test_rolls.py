from collections import Counter
from itertools import product
from random import Random

import pytest

from rulesets.core import BadInput
from rulesets.fate import RULESET
from rulesets.fate.rules import dice, ladder
from tests.rulesets.fate.scenes import CAPTAIN, JEDI, SPY, FateDriver

ACE = {"stunt:custom:Ace": 1, "stunt-bonus:drive:Ace": 1}


@pytest.mark.parametrize("opposed", [False, True])
def test_the_odds_agree_with_counting_every_throw(opposed):
    throws = product((-1, 0, 1), repeat=8 if opposed else 4)
    sums = Counter(sum(faces[:4]) - sum(faces[4:]) for faces in throws)
    for lead in range(-10, 13):
        tests = (lambda n: n < 0, lambda n: n == 0, lambda n: n >= 1, lambda n: n >= 3)
        counted = [sum(ways for s, ways in sums.items() if met(s + lead)) for met in tests]
        assert dice.odds(lead, opposed) == pytest.approx([n / sums.total() for n in counted])


def test_the_odds_command_takes_an_opposing_roll():
    assert RULESET.play.odds("2", 2, {"opposed": "true"})["tie"] == pytest.approx(1107 / 6561)
    with pytest.raises(BadInput):
        RULESET.play.odds("2", 2, {"wild": "true"})


def test_the_ladder_runs_from_terrible_to_legendary():
    words = [ladder.word(rating) for rating in (-2, 0, 4, 8)]
    assert words == ["Terrible", "Mediocre", "Great", "Legendary"]


@pytest.mark.parametrize(
    ("typed", "total"),
    [("+ + - 0", 1), ("++−0", 1), ("+1, -1, 0, 1", 1), ("-3", -3), ("0", 0), ("----", -4)],
)
def test_real_dice_are_typed_as_faces_or_a_sum(typed, total):
    assert dice.throw(Random(0), typed).total == total


@pytest.mark.parametrize("typed", ["+ + -", "5", "+++++", "2 2 2 2", "good", "+ 2"])
def test_other_typing_is_refused(typed):
    with pytest.raises(BadInput, match="four faces"):
        dice.throw(Random(0), typed)


@pytest.mark.parametrize(
    ("real", "summary"),
    [
        ("-3", "Average (+1): fail"),
        ("-2", "Fair (+2): tie"),
        ("0", "Great (+4): success"),
        ("1", "Superb (+5): success with style"),
    ],
)
def test_a_roll_names_its_rung_and_its_outcome(real, summary):
    rolled = FateDriver(CAPTAIN).do("roll", skill="skill:drive", against=2, real=real).roll
    assert (rolled.summary, rolled.real) == (summary, True)


def test_an_extras_skill_is_rolled_against_an_opposing_roll():
    driver = FateDriver(CAPTAIN)
    driver.do("roller", skill="extra-skill:starship/guns", against=2, opposed=1, modifier=1)
    driver.do("roll", real="++00 / -000")
    assert (driver.check.total, driver.check.opposition) == (4, 1)


def test_a_stunts_bonus_is_offered_on_its_own_skill_and_counts_once():
    driver = FateDriver(CAPTAIN | ACE)
    driver.do("roller", skill="skill:drive", bonus="stunt:custom:Ace", on=1)
    driver.do("roll", real="0")
    assert (driver.check.total, driver.shown.bonuses) == (6, [])
    driver.do("roll", skill="skill:shoot", real="0")
    assert (driver.check.total, driver.shown.bonuses) == (3, [])


def test_specialists_adds_one_for_the_group_and_one_for_the_planet():
    driver = FateDriver(SPY | {"stunt:specialists:Hunters, Tatooine": 1})
    driver.do("roll", skill="extra-skill:spies/network", real="0")
    for total, bonus in zip((3, 4), driver.shown.bonuses, strict=True):
        driver.do("add-bonus", bonus=bonus.id)
        assert driver.check.total == total


def test_a_fate_point_buys_each_aspect_once_a_roll():
    driver = FateDriver(CAPTAIN)
    driver.do("roll", skill="skill:drive", real="-2")
    assert driver.do("invoke", aspect="Never runs").amends
    with pytest.raises(BadInput, match="another aspect"):
        driver.do("invoke", aspect="never runs", reroll=1)
    driver.do("invoke", aspect="Thick smoke", reroll=1, real="+++0")
    assert (driver.check.total, driver.state.fate_points) == (4 + 2 + 3, 1)


def test_free_invokes_stack_and_a_boost_goes_with_its_own():
    driver = FateDriver(CAPTAIN, play={"fate_points": 0})
    driver.do("add-aspect", text="High ground", invokes=2)
    driver.do("add-aspect", text="Off balance", kind="boost")
    driver.do("roll", skill="skill:shoot", real="0")
    for aspect in ("High ground", "High ground", "Off balance"):
        driver.do("invoke", aspect=aspect, free=1)
    assert driver.check.total == 9
    assert [aspect.text for aspect in driver.state.aspects] == ["High ground"]
    for free in (0, 1):
        with pytest.raises(BadInput):
            driver.do("invoke", aspect="High ground", free=free)


def test_a_compel_earns_a_fate_point_and_refusing_one_costs_one():
    driver = FateDriver(CAPTAIN)
    driver.do("compel", aspect="Owes the wrong people")
    assert driver.state.fate_points == 4
    driver.do("compel", refuse=1)
    assert driver.state.fate_points == 3


@pytest.mark.parametrize(("traits", "rating"), [(CAPTAIN, 0), (JEDI, 1)])
def test_lightsaber_displaces_fight_for_everyone_in_the_fight(traits, rating):
    driver = FateDriver(traits | {"skill:fight": 3})
    driver.do("roller", sabers=1)
    driver.do("roll", skill="skill:fight", real="0")
    assert driver.check.terms == (("Lightsaber", rating),)


def test_organization_stress_adds_to_its_resources_one_for_one():
    driver = FateDriver(SPY)
    driver.do("roll", skill="extra-skill:spies/resources", real="0")
    driver.do("fund", track="extra:spies", box=3)
    assert (driver.check.total, driver.state.stress) == (5, {"extra:spies": (3,)})
    with pytest.raises(BadInput, match="already ticked"):
        driver.do("fund", track="extra:spies", box=3)
    driver.do("roll", skill="skill:resources")
    with pytest.raises(BadInput, match="spy network"):
        driver.do("fund", track="extra:spies", box=1)


def test_each_quick_roll_is_logged_under_the_label_that_it_promises():
    driver = FateDriver(CAPTAIN | JEDI | SPY)
    rollables = RULESET.rolls.rollables(driver.scene)
    assert [one.name for one in rollables[:3]] == ["Drive", "Shoot", "Will"]
    for one in rollables:
        quick = RULESET.rolls.quick(driver.scene, one.key)
        assert driver.do(quick.action, **quick.fields).roll.label == one.logged_as


def test_a_gm_can_call_for_an_extras_skill_from_those_who_have_the_extra():
    scene = FateDriver(CAPTAIN).scene
    sensors, sense = "extra-skill:starship/sensors", "extra-skill:force/sense"
    skills = RULESET.encounter.skills(scene.build.rules)
    assert (skills[sensors], skills[sense]) == ("Sensors (Starship)", "Sense")
    assert "extra-skill:force/resolve" not in skills
    assert RULESET.rolls.called(scene, sensors, 2) and RULESET.encounter.aptitude(scene, sensors)
    assert RULESET.rolls.called(scene, sense, 2) is RULESET.encounter.aptitude(scene, sense) is None


def test_a_called_roll_neither_reads_nor_changes_the_roller():
    driver = FateDriver(CAPTAIN | {"skill:fight": 2})
    driver.do("roller", skill="skill:fight", modifier=3, sabers=1, opposed=1)
    called = RULESET.rolls.called(driver.scene, "skill:fight", 3)
    assert (called.pool.shown, called.chance) == ("+2", pytest.approx(15 / 81))
    outcome = driver.do(called.action, real="+1", **called.fields)
    assert (outcome.state, outcome.roll.summary) == (None, "Good (+3): tie")
    assert RULESET.rolls.succeeded(driver.roll) is None
    driver.do("invoke", aspect="Never runs")
    assert RULESET.rolls.succeeded(driver.roll)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("+3", "+3"), ("4dF - 1", "−1"), ("4df", "0"), ("", None), ("21", None), ("Shoot", None)],
)
def test_a_rating_can_be_typed_into_the_search_box(typed, shown):
    quick = RULESET.rolls.typed(FateDriver(CAPTAIN).scene, typed)
    assert (quick and quick.pool.shown) == shown


def test_a_gm_can_overrule_what_an_invoke_or_a_refused_compel_costs():
    driver = FateDriver(CAPTAIN, play={"fate_points": 0})
    driver.do("roll", skill="skill:shoot", real="0")
    with driver.overruling("Fate points"):
        driver.do("invoke", aspect="Never runs")
        assert driver.do("compel", refuse=1).note == "Paid nothing to refuse a compel."
    with driver.overruling("Fate points", "One paid invoke of an aspect"):
        driver.do("invoke", aspect="Never runs")
    with driver.overruling("Free invokes"):
        driver.do("invoke", aspect="Never runs", free=1)
    assert (driver.check.total, driver.state.fate_points) == (3 + 6, 0)

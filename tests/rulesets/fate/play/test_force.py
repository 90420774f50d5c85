import pytest

from rulesets.core import BadInput
from rulesets.core.overruling import RuleRefusal
from rulesets.fate.play.force_effects import free_tags
from tests.rulesets.fate.scenes import CAPTAIN, JEDI, FateDriver, extra

CONTROL = "extra-skill:force/control"
NIGHTSISTER = extra("force", resolve=2) | {"skill:will": 1, "stunt:unleashed": 1}


@pytest.mark.parametrize(
    ("parts", "difficulty"),
    [
        ({"weapon": 3}, 3),
        ({"weapon": 1, "movement": 2}, 5),
        ({"aspect": 1}, 3),
        ({"weapon": 2, "duration": 3}, 5),
        ({"defence": 1}, 3),
        ({"block": 1}, 1),
        ({"prophecy": 1}, 3),
        ({"weapon": 2, "zones": 1}, 4),
    ],
)
def test_an_effects_parts_add_up_to_its_difficulty(parts, difficulty):
    driver = FateDriver(NIGHTSISTER)
    driver.do("effect", **parts)
    assert driver.panel("force").difficulty.shown == difficulty


def test_the_will_roll_need_only_meet_the_difficulty():
    driver = FateDriver(JEDI)
    driver.do("effect", weapon=3)
    assert driver.panel("force").will.odds.meets == pytest.approx(50 / 81)


def test_a_difficulty_3_force_push_hits_with_weapon_3():
    driver = FateDriver(JEDI)
    driver.do("effect", name="Force push", weapon=3)
    driver.do("roller", against=1, opposed=1)
    driver.do("force-will", real="0")
    driver.do("force-skill", real="+000 / 0000")
    assert (driver.check.terms, driver.check.shifts, driver.check.weapon) == ((("Alter", 2),), 2, 3)
    assert "5-shift hit" in driver.do("force-finish").note


def test_free_tags_go_by_the_result():
    assert [free_tags(total) for total in range(-1, 8)] == [0, 1, 1, 1, 2, 2, 3, 3, 4]


def cast(driver, real, **parts):
    driver.do("effect", skill=CONTROL, **parts)
    driver.do("force-will", real="4")
    driver.do("force-skill", real=real)
    driver.do("force-finish")


def test_focused_defense_at_a_result_of_3_has_two_free_tags():
    driver = FateDriver(JEDI)
    cast(driver, "1", name="Focused Defense", aspect=1)
    assert driver.state.invokes == {"Focused Defense": 2}


def test_a_prophecy_is_a_campaign_aspect():
    driver = FateDriver(JEDI)
    cast(driver, "3", name="The gate falls", prophecy=1)
    driver.do("end-scene")
    assert (driver.state.aspects[0].kind, driver.state.invokes) == (
        "campaign",
        {"The gate falls": 3},
    )


def test_a_defence_is_worth_2_for_each_free_tag_and_gives_none():
    driver = FateDriver(JEDI)
    cast(driver, "1", name="Shield", defence=1)
    driver.do("roll", skill="skill:athletics")
    assert ([bonus.amount for bonus in driver.shown.bonuses], driver.state.invokes) == ([4], {})


def test_a_living_weapon_needs_control_at_5_and_lasts_three_rounds_after_this_one():
    driver = FateDriver(JEDI)
    cast(driver, "2", name="Living weapon", weapon=2, duration=3)
    assert driver.state.lasting == ()
    cast(driver, "3")
    weapons = []
    for _ in range(4):
        driver.do("next-round")
        driver.do("roll", skill="skill:fight")
        weapons.append(driver.check.weapon)
    assert weapons == [2, 2, 2, 0]


def test_each_failure_may_put_another_free_tag_on_drained():
    driver = FateDriver(JEDI)
    driver.do("effect", weapon=3)
    for _ in range(2):
        driver.do("force-will", real="-1")
        with pytest.raises(BadInput, match="not at that step"):
            driver.do("force-skill")
        driver.do("force-price", price="drained")
    assert driver.state.invokes == {"Drained": 2}


def test_failing_against_3_may_cost_3_dark_side_stress():
    driver = FateDriver(JEDI)
    driver.do("effect", weapon=3)
    driver.do("force-will", real="-4")
    driver.do("force-price", price="dark-side")
    assert driver.state.stress == {"extra:force": (3,)}


def failed_storm(fallen, **price):
    driver = FateDriver(NIGHTSISTER, play={"fallen": fallen})
    driver.do("effect", name="Lightning Storm", weapon=2, zones=1)
    driver.do("force-will", real="-1")
    assert driver.check.total == 0
    driver.do("force-price", price="dark-side", **price)
    return driver.state


def test_the_nightsisters_lightning_storm_rolls_over_into_physical_stress():
    assert failed_storm(True).stress == {"extra:force": (3,), "physical": (1,)}
    assert failed_storm(True, overflow="mental").stress == {"extra:force": (3,), "mental": (1,)}


def test_dark_side_stress_does_not_roll_over_for_someone_who_has_not_fallen():
    state = failed_storm(False)
    assert (state.stress, state.hit.shifts) == ({}, 4)


def test_an_invoke_can_save_the_will_roll_until_its_price_is_paid():
    driver = FateDriver(JEDI)
    driver.do("effect", weapon=4)
    driver.do("force-will", real="0")
    driver.do("invoke", aspect="Never runs")
    assert driver.shown.casting.step == "shape"
    driver.do("invoke", aspect="Knows a guy", reroll=1, real="-4")
    driver.do("force-price", price="drained")
    with pytest.raises(BadInput, match="moved on"):
        driver.do("invoke", aspect="Raised on a freighter")
    assert not driver.shown.open


def test_sorcery_splits_the_difficulty_and_a_failure_only_makes_no_progress():
    driver = FateDriver(JEDI | {"stunt:sorcery": 1})
    driver.do("effect", weapon=8, portion=3)
    against = []
    for real in ("0", "-1", "0", "-1"):
        driver.do("force-will", real=real)
        against.append(driver.check.against)
    assert against == [3, 3, 3, 2]
    assert (driver.shown.casting.step, driver.state.stress) == ("shape", {})


@pytest.mark.parametrize(
    ("traits", "part", "needed"),
    [(JEDI, "zones", "Unleashed"), (JEDI, "portion", "Sorcery"), (CAPTAIN, "weapon", "the Force")],
)
def test_an_effect_needs_its_stunt_and_the_force(traits, part, needed):
    with pytest.raises(BadInput, match=needed):
        FateDriver(traits).do("effect", **{part: 1})


def test_dropping_an_effect_after_a_failed_will_roll_does_not_skip_its_price():
    driver = FateDriver(JEDI)
    driver.do("effect", weapon=3)
    driver.do("force-will", real="-1")
    driver.do("end-scene")
    with pytest.raises(RuleRefusal, match="price"):
        driver.do("drop-effect")
    driver.do("drop-effect", price="dark-side")
    assert (driver.state.casting, driver.state.stress) == (None, {"extra:force": (3,)})
    driver.do("force-will", real="-1")
    with driver.overruling("The price of failed Will"):
        driver.do("drop-effect")
    assert (driver.state.casting, driver.state.invokes) == (None, {})


@pytest.mark.parametrize(("portion", "real"), [(0, "0"), (2, "-4")])
def test_an_effect_is_dropped_for_nothing_after_a_pass_or_with_sorcery(portion, real):
    driver = FateDriver(JEDI | {"stunt:sorcery": 1})
    driver.do("effect", weapon=3, portion=portion)
    driver.do("force-will", real=real)
    driver.do("drop-effect")
    assert (driver.state.casting, driver.state.stress, driver.state.invokes) == (None, {}, {})


def test_a_will_roll_that_was_passed_does_not_carry_into_the_next_scene():
    driver = FateDriver(JEDI)
    driver.do("effect", name="Force push", weapon=3)
    driver.do("force-will", real="0")
    assert "Force push lapses" in driver.do("end-scene").note
    assert driver.state.casting is None


def test_control_cannot_strike_unless_the_gm_overrules():
    driver = FateDriver(JEDI)
    driver.do("effect", skill=CONTROL, weapon=1)
    assert [breach.rule for breach in driver.panel("force").breaches] == ["Alter attacks"]
    with pytest.raises(RuleRefusal):
        driver.do("force-will")
    with driver.overruling("Alter attacks"):
        driver.do("force-will", real="0")
    assert driver.shown.casting.strikes

"""What the Force attribute's powers do to the sheet."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput
from rulesets.d6.models import Power
from tests.rulesets.d6.scenes import jedi


def use(driver, power, real=13, **fields):
    return driver.do("power-use", power=power, real=real, **fields)


def test_an_untrained_power_or_a_locked_expansion_is_refused():
    driver = jedi("1D", ["danger-sense"])
    with pytest.raises(BadInput, match="Untrained"):
        use(driver, "telepathy")
    with pytest.raises(BadInput, match="3D"):
        use(driver, "danger-sense", use="combat-sense")


def test_a_power_beyond_the_limit_costs_a_cp_only_if_it_works():
    driver = jedi("1D+2", ["danger-sense", "force-shield"])
    use(driver, "danger-sense", keep_up=1)
    use(driver, "danger-sense", keep_up=1)
    use(driver, "force-shield", real=12, keep_up=1)
    assert (driver.cp, driver.at_work) == (5, ["Danger Sense"])
    driver.do("spend-cp", real=1)
    assert (driver.cp, driver.at_work) == (3, ["Danger Sense", "Force Shield"])
    driver.do("spend-cp", real=1)
    assert (driver.cp, len(driver.at_work)) == (2, 2)


def test_keeping_up_is_refused_before_rolling_when_it_cannot_be_done():
    driver = jedi("1D", ["danger-sense", "force-shield", "force-boost"], cp=0)
    use(driver, "danger-sense", keep_up=1)
    with pytest.raises(BadInput, match="costs 1 CP"):
        use(driver, "force-shield", keep_up=1)
    with pytest.raises(BadInput, match="cannot be kept up"):
        use(driver, "force-boost", keep_up=1)


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("stun", {}),
        ("set", {"wound": "wounded"}),
        ("set", {"unconscious": 1}),
        ("set", {"stuns": 1}),
        ("resist", {"damage": 10, "real": 10}),
        ("resist", {"damage": 15, "real": 10}),
    ],
)
def test_a_stun_a_wound_or_passing_out_drops_what_is_kept_up(action, fields):
    driver = jedi(powers=["force-shield", "enhance-attribute"])
    use(driver, "force-shield", keep_up=1)
    use(driver, "enhance-attribute")
    driver.do(action, **fields)
    assert driver.at_work == ["Enhance Attribute"]


def test_a_cp_that_turns_the_hit_aside_keeps_the_powers_up():
    driver = jedi(powers=["force-shield"])
    use(driver, "force-shield", keep_up=1)
    driver.do("resist", damage=10, real=10)
    driver.do("spend-cp", real=1)
    assert driver.at_work == ["Force Shield"]


@pytest.mark.parametrize(("force", "code"), [("2D+2", "3D"), ("4D", "4D"), ("6D", "5D")])
def test_force_shield_adds_a_third_of_force_to_resisting(force, code):
    driver = jedi(force, ["force-shield"])
    use(driver, "force-shield")
    assert driver.code("resist:energy") == driver.code("resist:physical") == code
    driver.do("next-round")
    assert driver.code("resist:energy") == "3D"


def test_lightsaber_control_adds_its_own_dice_and_moves_the_damage():
    driver = jedi(powers=["lightsaber-control"], gear=["weapon:lightsaber"])
    use(driver, "lightsaber-control", keep_up=1)
    assert driver.working("attack:lightsaber")["Lightsaber Control"] == "+1D"
    for moved, code in [(6, "7D"), (30, "9D"), (-30, "1D")]:
        driver.do("switch", lightsaber_damage=moved)
        assert driver.code("damage:lightsaber") == code
    driver.do("effect-end", effect="lightsaber-control")
    assert (driver.code("attack:lightsaber"), driver.code("damage:lightsaber")) == ("3D", "5D")


def test_a_failed_lightsaber_control_is_lost_for_the_fight():
    driver = jedi(powers=["lightsaber-control"])
    use(driver, "lightsaber-control", real=12)
    with pytest.raises(BadInput, match="failed in this fight"):
        use(driver, "lightsaber-control")
    driver.do("end-fight")
    use(driver, "lightsaber-control")
    assert driver.at_work == ["Lightsaber Control"]


def test_enhance_attribute_lifts_one_attribute_for_its_rounds_and_those_bought():
    driver = jedi(powers=["enhance-attribute"])
    use(driver, "enhance-attribute", target="attribute:dexterity")
    use(driver, "enhance-attribute", real=27, target="attribute:strength")
    assert (driver.code("skill:dodge"), driver.code("resist:energy")) == ("3D", "5D")
    driver.do("effect-extend")
    codes = []
    for _ in range(3):
        driver.do("next-round")
        codes.append(driver.code("skill:lifting"))
    assert (codes, driver.cp) == (["5D", "5D", "3D"], 4)


def test_concentration_kept_up_helps_one_skill_and_one_action():
    driver = jedi(powers=["concentration"])
    use(driver, "concentration", real=19, target="skill:blaster", keep_up=1)
    assert (driver.code("skill:blaster"), driver.code("skill:dodge")) == ("7D+2", "3D")
    driver.do("effect-set", effect="concentration", target="skill:dodge")
    assert (driver.code("skill:blaster"), driver.code("skill:dodge")) == ("3D", "7D+2")
    driver.do("switch", actions=2)
    assert driver.code("skill:dodge") == "2D"


def test_leaving_a_trance_adds_six_less_dark_side_points_to_force_rolls():
    driver = jedi(powers=["concentration"], play={"dark_side_points_gained": 2})
    with pytest.raises(BadInput, match="not in"):
        use(driver, "concentration", use="leave-trance")
    use(driver, "concentration", use="enter-trance", real=20)
    assert "7 harder" in driver.check.lines[0]
    assert "trance" in driver.reminders("skill:con")
    use(driver, "concentration", use="leave-trance", real=18)
    assert (driver.code("power:concentration"), driver.code("skill:con")) == ("4D +4", "3D")
    use(driver, "concentration", real="1 1 1 1")
    assert driver.check.total == 8
    driver.do("set", turned=1)
    with pytest.raises(BadInput, match="Dark Side"):
        use(driver, "concentration", use="enter-trance")


def test_control_pain_sets_the_penalties_aside_for_its_subject_only():
    driver = jedi(powers=["control-pain"], play={"wound": "incapacitated", "stuns": [2]})
    with pytest.raises(BadInput, match="more than this use treats"):
        use(driver, "control-pain", use="wounded")
    use(driver, "control-pain", keep_up=1, on_another=1)
    assert driver.code("skill:con") == "0D"
    use(driver, "control-pain", keep_up=1)
    assert (driver.check.difficulty, driver.code("skill:con")) == (8, "3D")
    assert driver.working("skill:con")["Control Pain"] == "+3D"


def test_reduce_injury_spends_a_force_point_only_on_a_success():
    driver = jedi(powers=["control-pain"], play={"wound": "dead"})
    use(driver, "control-pain", real=24)
    assert (driver.state.wound, driver.code("derived:force-points")) == ("dead", 2)
    driver.do("spend-cp", real=1)
    driver.do("spend-cp", real=1)
    assert (driver.state.wound, driver.code("derived:force-points")) == ("wounded", 1)


def test_a_saving_trance_costs_a_force_point_and_lasts_a_week_a_die():
    driver = jedi(powers=["hibernation-trance"], play={"force_points_gained": -1})
    use(driver, "hibernation-trance", use="save", real=18)
    assert "4 weeks" in driver.check.lines[0]
    with pytest.raises(BadInput, match="Force Point"):
        use(driver, "hibernation-trance", use="save")


def test_combat_sense_adds_two_pips_for_its_dice_and_a_round_for_every_three_over():
    driver = jedi(powers=["danger-sense"])
    use(driver, "danger-sense", use="combat-sense", real=21)
    codes = [driver.code(pool) for pool in ("skill:blaster", "defence:dodge", "skill:con")]
    assert (codes, driver.state.effects[0].rounds) == (["3D+2", "3D+2", "3D"], 6)
    assert "choose when to act" in driver.reminders("initiative:perception")


def test_force_boost_lifts_a_jump_and_move():
    driver = jedi(powers=["force-boost"])
    use(driver, "force-boost", use="jump", real=12)
    use(driver, "force-boost", use="speed", real=22)
    assert (driver.code("skill:climbing-jumping"), driver.code("derived:move")) == ("5D", 20)
    driver.do("next-round")
    assert (driver.code("skill:climbing-jumping"), driver.panel("play")["move"]) == ("3D", 20)


def test_accelerate_healing_gives_two_healing_rolls_at_plus_two():
    driver = jedi(powers=["accelerate-healing"], play={"wound": "wounded"})
    use(driver, "accelerate-healing")
    codes = []
    for _ in range(3):
        driver.do("rest", real=3)
        codes.append(driver.check.code)
    assert codes == ["3D+2", "3D+2", "3D"]


@pytest.mark.parametrize(("total", "difficulty"), [(13, 8), (12, 25)])
def test_instinctive_astrogation_sets_the_next_astrogation_roll(total, difficulty):
    driver = jedi(powers=["instinctive-astrogation"])
    use(driver, "instinctive-astrogation", real=total)
    driver.do("roll", pool="skill:astrogation")
    assert (driver.check.difficulty, driver.at_work) == (difficulty, [])


def test_a_shifted_sense_takes_an_action_and_other_powers_leave_reminders():
    driver = jedi(powers=["magnify-senses", "translation", "rejuvenate"])
    use(driver, "translation", keep_up=1)
    use(driver, "rejuvenate", use="remove-fatigue")
    assert "orneriness" in driver.reminders("skill:beast-riding")
    assert "Remove Fatigue" in driver.at_work
    assert driver.code("skill:con") == "3D"
    use(driver, "magnify-senses", use="simple", keep_up=1)
    assert driver.code("skill:con") == "2D"


def test_a_power_can_be_put_up_by_hand():
    driver = jedi(powers=["force-shield"])
    assert driver.do("power-raise", power="force-shield", keep_up=1).roll is None
    assert driver.code("resist:energy") == "4D"


def test_a_homebrew_power_rolls_against_a_chosen_level():
    driver = jedi()
    rules = driver.build.ruleset.rules(homebrew=[Power(key="hb-mist", name="Mist")])
    driver.build = replace(driver.build, rules=rules).with_ranks({"power:hb-mist": 3})
    use(driver, "hb-mist", use="difficult", real=18, keep_up=1)
    assert (driver.check.difficulty, driver.at_work) == (18, ["Mist"])

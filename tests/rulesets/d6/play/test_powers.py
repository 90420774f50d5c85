"""What the Force attribute's powers do to the sheet."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput
from rulesets.d6.models import Power
from tests.rulesets.d6.scenes import jedi


def use(table, power, real=13, **fields):
    return table.do("power-use", power=power, real=real, **fields)


def test_an_untrained_power_or_a_locked_expansion_is_refused():
    table = jedi("1D", ["danger-sense"])
    with pytest.raises(BadInput, match="untrained"):
        use(table, "telepathy")
    with pytest.raises(BadInput, match="3D"):
        use(table, "danger-sense", use="combat-sense")


def test_a_power_beyond_the_limit_costs_a_cp_only_if_it_works():
    table = jedi("1D+2", ["danger-sense", "force-shield"])
    use(table, "danger-sense", keep_up=1)
    use(table, "danger-sense", keep_up=1)
    use(table, "force-shield", real=12, keep_up=1)
    assert (table.cp, table.at_work) == (5, ["Danger Sense"])
    table.do("spend-cp", real=1)
    assert (table.cp, table.at_work) == (3, ["Danger Sense", "Force Shield"])
    table.do("spend-cp", real=1)
    assert (table.cp, len(table.at_work)) == (2, 2)


def test_keeping_up_is_refused_before_rolling_when_it_cannot_be_done():
    table = jedi("1D", ["danger-sense", "force-shield", "force-boost"], cp=0)
    use(table, "danger-sense", keep_up=1)
    with pytest.raises(BadInput, match="costs 1 CP"):
        use(table, "force-shield", keep_up=1)
    with pytest.raises(BadInput, match="cannot be kept up"):
        use(table, "force-boost", keep_up=1)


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
    table = jedi(powers=["force-shield", "enhance-attribute"])
    use(table, "force-shield", keep_up=1)
    use(table, "enhance-attribute")
    table.do(action, **fields)
    assert table.at_work == ["Enhance Attribute"]


def test_a_cp_that_turns_the_hit_aside_keeps_the_powers_up():
    table = jedi(powers=["force-shield"])
    use(table, "force-shield", keep_up=1)
    table.do("resist", damage=10, real=10)
    table.do("spend-cp", real=1)
    assert table.at_work == ["Force Shield"]


@pytest.mark.parametrize(("force", "code"), [("2D+2", "3D"), ("4D", "4D"), ("6D", "5D")])
def test_force_shield_adds_a_third_of_force_to_resisting(force, code):
    table = jedi(force, ["force-shield"])
    use(table, "force-shield")
    assert table.code("resist:energy") == table.code("resist:physical") == code
    table.do("next-round")
    assert table.code("resist:energy") == "3D"


def test_lightsaber_control_adds_its_own_dice_and_moves_the_damage():
    table = jedi(powers=["lightsaber-control"], gear=["weapon:lightsaber"])
    use(table, "lightsaber-control", keep_up=1)
    assert table.working("attack:lightsaber")["Lightsaber Control"] == "+1D"
    for moved, code in [(6, "7D"), (30, "9D"), (-30, "1D")]:
        table.do("switch", lightsaber_damage=moved)
        assert table.code("damage:lightsaber") == code
    table.do("effect-end", effect="lightsaber-control")
    assert (table.code("attack:lightsaber"), table.code("damage:lightsaber")) == ("3D", "5D")


def test_a_failed_lightsaber_control_is_lost_for_the_fight():
    table = jedi(powers=["lightsaber-control"])
    use(table, "lightsaber-control", real=12)
    with pytest.raises(BadInput, match="failed in this fight"):
        use(table, "lightsaber-control")
    table.do("end-fight")
    use(table, "lightsaber-control")
    assert table.at_work == ["Lightsaber Control"]


def test_enhance_attribute_lifts_one_attribute_for_its_rounds_and_those_bought():
    table = jedi(powers=["enhance-attribute"])
    use(table, "enhance-attribute", target="attribute:dexterity")
    use(table, "enhance-attribute", real=27, target="attribute:strength")
    assert (table.code("skill:dodge"), table.code("resist:energy")) == ("3D", "5D")
    table.do("effect-extend")
    codes = []
    for _ in range(3):
        table.do("next-round")
        codes.append(table.code("skill:lifting"))
    assert (codes, table.cp) == (["5D", "5D", "3D"], 4)


def test_concentration_kept_up_helps_one_skill_and_one_action():
    table = jedi(powers=["concentration"])
    use(table, "concentration", real=19, target="skill:blaster", keep_up=1)
    assert (table.code("skill:blaster"), table.code("skill:dodge")) == ("7D+2", "3D")
    table.do("effect-set", effect="concentration", target="skill:dodge")
    assert (table.code("skill:blaster"), table.code("skill:dodge")) == ("3D", "7D+2")
    table.do("switch", actions=2)
    assert table.code("skill:dodge") == "2D"


def test_leaving_a_trance_adds_six_less_dark_side_points_to_force_rolls():
    table = jedi(powers=["concentration"], play={"dark_side_points_gained": 2})
    with pytest.raises(BadInput, match="not in"):
        use(table, "concentration", use="leave-trance")
    use(table, "concentration", use="enter-trance", real=20)
    assert "7 harder" in table.check.lines[0]
    assert "trance" in table.reminders("skill:con")
    use(table, "concentration", use="leave-trance", real=18)
    assert (table.code("power:concentration"), table.code("skill:con")) == ("4D +4", "3D")
    use(table, "concentration", real="1 1 1 1")
    assert table.check.total == 8
    table.do("set", turned=1)
    with pytest.raises(BadInput, match="Dark Side"):
        use(table, "concentration", use="enter-trance")


def test_control_pain_sets_the_penalties_aside_for_its_subject_only():
    table = jedi(powers=["control-pain"], play={"wound": "incapacitated", "stuns": [2]})
    with pytest.raises(BadInput, match="more than this use treats"):
        use(table, "control-pain", use="wounded")
    use(table, "control-pain", keep_up=1, on_another=1)
    assert table.code("skill:con") == "None"
    use(table, "control-pain", keep_up=1)
    assert (table.check.difficulty, table.code("skill:con")) == (8, "3D")
    assert table.working("skill:con")["Control Pain"] == "+3D"


def test_reduce_injury_spends_a_force_point_only_on_a_success():
    table = jedi(powers=["control-pain"], play={"wound": "dead"})
    use(table, "control-pain", real=24)
    assert (table.state.wound, table.code("derived:force-points")) == ("dead", 2)
    table.do("spend-cp", real=1)
    table.do("spend-cp", real=1)
    assert (table.state.wound, table.code("derived:force-points")) == ("wounded", 1)


def test_a_saving_trance_costs_a_force_point_and_lasts_a_week_a_die():
    table = jedi(powers=["hibernation-trance"], play={"force_points_gained": -1})
    use(table, "hibernation-trance", use="save", real=18)
    assert "4 weeks" in table.check.lines[0]
    with pytest.raises(BadInput, match="Force Point"):
        use(table, "hibernation-trance", use="save")


def test_combat_sense_adds_two_pips_for_its_dice_and_a_round_for_every_three_over():
    table = jedi(powers=["danger-sense"])
    use(table, "danger-sense", use="combat-sense", real=21)
    codes = [table.code(pool) for pool in ("skill:blaster", "defence:dodge", "skill:con")]
    assert (codes, table.state.effects[0].rounds) == (["3D+2", "3D+2", "3D"], 6)
    assert "choose when to act" in table.reminders("initiative:perception")


def test_force_boost_lifts_a_jump_and_move():
    table = jedi(powers=["force-boost"])
    use(table, "force-boost", use="jump", real=12)
    use(table, "force-boost", use="speed", real=22)
    assert (table.code("skill:climbing-jumping"), table.code("derived:move")) == ("5D", 20)
    table.do("next-round")
    assert (table.code("skill:climbing-jumping"), table.panel("play")["move"]) == ("3D", 20)


def test_accelerate_healing_gives_two_healing_rolls_at_plus_two():
    table = jedi(powers=["accelerate-healing"], play={"wound": "wounded"})
    use(table, "accelerate-healing")
    codes = []
    for _ in range(3):
        table.do("rest", real=3)
        codes.append(table.check.code)
    assert codes == ["3D+2", "3D+2", "3D"]


@pytest.mark.parametrize(("total", "difficulty"), [(13, 8), (12, 25)])
def test_instinctive_astrogation_sets_the_next_astrogation_roll(total, difficulty):
    table = jedi(powers=["instinctive-astrogation"])
    use(table, "instinctive-astrogation", real=total)
    table.do("roll", pool="skill:astrogation")
    assert (table.check.difficulty, table.at_work) == (difficulty, [])


def test_a_shifted_sense_takes_an_action_and_other_powers_leave_reminders():
    table = jedi(powers=["magnify-senses", "translation", "rejuvenate"])
    use(table, "translation", keep_up=1)
    use(table, "rejuvenate", use="remove-fatigue")
    assert "orneriness" in table.reminders("skill:beast-riding")
    assert "Remove Fatigue" in table.reminders("skill:stamina")
    assert table.code("skill:con") == "3D"
    use(table, "magnify-senses", use="simple", keep_up=1)
    assert table.code("skill:con") == "2D"


def test_a_power_can_be_put_up_by_hand():
    table = jedi(powers=["force-shield"])
    assert table.do("power-raise", power="force-shield", keep_up=1).roll is None
    assert table.code("resist:energy") == "4D"


def test_a_homebrew_power_rolls_against_a_chosen_level():
    table = jedi()
    rules = table.build.ruleset.rules(homebrew=[Power(key="hb-mist", name="Mist")])
    table.build = replace(table.build, rules=rules).with_ranks({"power:hb-mist": 3})
    use(table, "hb-mist", use="difficult", real=18, keep_up=1)
    assert (table.check.difficulty, table.at_work) == (18, ["Mist"])

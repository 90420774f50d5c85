"""The classic powers' difficulties, and what they do to their user and to allies."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput
from rulesets.d6.models import ClassicPower
from rulesets.d6.play import PLAY
from rulesets.d6.play.attacks import lightsaber_reach
from rulesets.d6.play.in_play import InPlay
from tests.rulesets.d6.people import D6
from tests.rulesets.d6.scenes import D6Driver, adept, person

POWERS = D6.stock.of(ClassicPower)


def using(power, system="classic", friend=None, **rest):
    driver = D6Driver(adept([power], system, **rest), friend=friend or person())
    driver.do("plan-set", power=power, on=1)
    return driver


def set_up(driver, **fields):
    driver.do("plan-setup", power=driver.state.plan.powers[0], **fields)


def needs(driver):
    return [line.step.against.difficulty for line in driver.panel("force")["steps"]]


def roll(driver, *totals):
    for total in totals:
        driver.do("plan-roll", real=total)


# Each power's rolls as its form first stands, less any that is made on a target.
FIRST_CASES = {
    (3,): "absorb-dissipate-energy contort-escape control-disease control-pain detoxify-poison "
    "life-sense life-web magnify-senses receptive-telepathy telekinesis inflict-pain",
    (8,): "accelerate-healing concentration force-of-will remain-conscious beast-languages "
    "direction-sense postcognition predict-natural-disaster weather-sense dim-anothers-senses",
    (13,): "burst-of-speed emptiness enhance-attribute reduce-injury remove-fatigue resist-stun "
    "combat-sense danger-sense instinctive-astrogation life-detection merge-senses sense-force "
    "sense-force-potential sense-path shift-sense translation",
    (18,): "hibernation-trance rage short-term-memory-enhancement up-the-walls kinetic-combat "
    "force-lightning",
    (25,): "instinctive-astrogation-control",
    (): "force-push injure-kill",
    (3, 3): "farseeing projective-telepathy accelerate-anothers-healing control-anothers-disease "
    "detoxify-anothers-poison place-another-in-hibernation-trance affect-mind battle-meditation",
    (3, 8): "control-anothers-pain",
    (8, 8): "force-jump return-another-to-consciousness telekinetic-kill",
    (8, 13): "remove-anothers-fatigue transfer-force lesser-force-shield",
    (13, 8): "life-bond lightsaber-combat",
    (13, 13): "feed-on-dark-side",
    (13, 18): "control-mind",
    (13, 25): "control-breathing",
    (18, 18): "lifemerge",
    (18, 25): "redirect-energy greater-force-shield",
    (13, 18, 3): "enhanced-coordination",
    (18, 18, 13): "force-harmony projected-fighting",
    (25, 3, 8): "drain-life-essence",
    (25, 25, 31): "doppelganger",
    (31, 31, 8): "transfer-life",
    (31, 31, 31): "create-force-storms",
}


def test_every_power_has_its_difficulties():
    expected = {key: list(rolls) for rolls, keys in FIRST_CASES.items() for key in keys.split()}
    assert {key: needs(using(key)) for key in POWERS} == expected


@pytest.mark.parametrize(
    ("power", "dials", "expected"),
    [
        ("life-sense", {"proximity": 3, "kinship": 2}, [15]),  # a friend, 5 km away
        ("life-sense", {"kinship": 5}, [15]),
        ("absorb-dissipate-energy", {"by-0": 4, "by-1": 17}, [30]),
        ("instinctive-astrogation-control", {"by-0": 5}, [55]),
        ("combat-sense", {"by-0": 2}, [19]),
        ("danger-sense", {"by-0": 9}, [9]),
        ("receptive-telepathy", {"by-0": 14, "proximity": 1, "kinship": 7}, [36]),
        ("translation", {"by-0": 1, "by-1": 1, "by-2": 1}, [43]),
        ("telekinesis", {"by-0": 3, "by-1": 2, "proximity": 1}, [30]),
        ("farseeing", {"by-0": 7, "proximity": 7, "kinship": 1}, [63, 5]),
        ("control-mind", {"by-0": 1, "by-1": 1}, [3, 3]),
        ("control-mind", {"by-2": 2, "proximity": 1}, [25, 33]),
        ("drain-life-essence", {"by-0": 8, "by-2": 2}, [55, 3, 31]),
        ("transfer-life", {"by-0": 3, "kinship": 1}, [48, 46, 31]),
        ("create-force-storms", {"by-1": 4}, [31, 31, 51]),
    ],
)
def test_the_form_adds_what_the_power_asks(power, dials, expected):
    driver = using(power)
    set_up(driver, **dials)
    assert needs(driver) == expected


@pytest.mark.parametrize(
    ("power", "expected"),
    [("lightsaber-combat", [8, 13]), ("combat-sense", [13, 13]), ("force-push", [8])],
)
def test_finesse_takes_the_hardest_roll_and_channeling_the_next(power, expected):
    assert needs(using(power, "tafs")) == expected


def test_the_gms_number_stands_until_it_is_emptied_or_the_form_moves_the_books():
    driver = using("life-sense")
    for undo in ({"action": "plan-difficulty"}, {"action": "plan-setup", "proximity": 1}):
        driver.do("plan-difficulty", setting="life-sense:sense", difficulty=20)
        assert needs(driver) == [20]
        driver.do(undo["action"], setting="life-sense:sense", power="life-sense", **undo)
        assert needs(driver) == [3 + 2 * undo.get("proximity", 0)]


@pytest.mark.parametrize(
    ("wound", "needed"), [("wounded-twice", 3), ("incapacitated", 8), ("mortally-wounded", 18)]
)
def test_control_pain_goes_by_the_injury_and_starts_next_round(wound, needed):
    driver = using("control-pain", play={"wound": wound})
    assert needs(driver) == [needed]
    driver.do("plan-set", keep_up=0)
    roll(driver, needed)
    codes = []
    for _ in range(3):
        codes.append(driver.code("skill:con"))
        driver.do("next-round")
    assert codes == ["1D", "3D", "1D"]


def test_lightsaber_combat_adds_sense_and_moves_damage_by_control_less_the_action_penalty():
    traits = {"skill:lightsaber": "2D", "force-skill:control": "3D", "force-skill:sense": "3D+1"}
    driver = using("lightsaber-combat", traits=traits, gear=["weapon:lightsaber"])
    roll(driver, 13, 8)
    driver.do("switch", lightsaber_damage=99)
    pools = ("attack:lightsaber", "defence:lightsaber", "damage:lightsaber")
    assert [driver.code(pool) for pool in pools] == ["6D+1", "6D+1", "6D"]
    driver.do("switch", actions=3)
    assert lightsaber_reach(InPlay.of(driver.build)) == 0


def test_failing_lightsaber_combat_bars_it_for_that_fight():
    driver = using("lightsaber-combat")
    roll(driver, 13, 7)
    with pytest.raises(BadInput, match="One try a fight"):
        roll(driver, 13)
    driver.do("end-fight")
    roll(driver, 13, 8)
    assert driver.at_work == ["Lightsaber Combat"]


@pytest.mark.parametrize(("total", "code", "rounds"), [(26, "4D", 3), (28, "5D", 2), (39, "6D", 1)])
def test_enhance_attribute_goes_by_its_margin_and_a_cp_adds_a_round(total, code, rounds):
    driver = using("enhance-attribute")
    set_up(driver, **{"trait-0": "attribute:strength"})
    roll(driver, total)
    assert (driver.code("skill:lifting"), driver.state.effects[0].rounds) == (code, rounds)
    driver.do("effect-extend")
    assert driver.state.effects[0].rounds == rounds + 1


def test_concentration_nets_three_dice_on_the_rounds_only_other_action():
    driver = using("concentration")
    roll(driver, 8)
    assert driver.code("skill:con") == "6D"
    driver.do("switch", actions=2)
    assert driver.code("skill:con") == "1D"
    driver.do("next-round")
    assert driver.code("skill:con") == "3D"


@pytest.mark.parametrize(
    ("power", "totals", "pool", "shown", "rounds"),
    [
        ("combat-sense", [13], "skill:dodge", "5D", 10),
        ("combat-sense", [13], "attack:unarmed", "5D", 10),
        ("burst-of-speed", [21], "derived:move", 15, 4),
        ("burst-of-speed", [22], "derived:move", 20, 3),
        ("burst-of-speed", [34], "derived:move", 25, 2),
        ("force-jump", [8, 50], "skill:climbing-jumping", "3D", 1),
        ("force-jump", [9, 50], "skill:climbing-jumping", "4D", 1),
        ("force-jump", [46, 8], "skill:climbing-jumping", "9D", 1),
        ("lesser-force-shield", [8, 13], "resist:physical", "4D", None),
        ("greater-force-shield", [18, 25], "resist:energy", "5D", None),
        ("force-of-will", [8], "oppose:perception", "7D", None),
    ],
)
def test_a_power_changes_its_users_numbers(power, totals, pool, shown, rounds):
    driver = using(power, traits={"force-skill:alter": "8D+2"})
    roll(driver, *totals)
    assert (driver.code(pool), driver.state.effects[0].rounds) == (shown, rounds)


def test_emptiness_gives_six_less_dark_side_points_once_the_trance_is_left():
    driver = using("emptiness", play={"dark_side_points_gained": 2})
    roll(driver, 13)
    assert (needs(driver), driver.code("force-skill:sense")) == ([18], "3D")
    roll(driver, 18)
    assert driver.code("force-skill:sense") == "3D +4"


def test_rage_gives_ten_and_then_a_die_of_damage_for_each_two_hours():
    driver = using("rage", gear=["armour:heavy-battle-armor"])
    roll(driver, 18)
    set_up(driver, **{"by-0": 7})
    roll(driver, 18)
    assert (driver.code("force-skill:sense"), driver.check.follow) == ("3D +10", ())
    driver.do("effect-end", effect="rage", real=14)
    assert driver.check.code == "3D"
    driver.do("resist", real=10, **driver.check.follow[0].fields)
    assert (driver.check.code, driver.state.wound) == ("3D", "wounded")


def test_reduce_injury_takes_a_force_point_and_leaves_a_wound():
    driver = using("reduce-injury", play={"wound": "dead"})
    roll(driver, 25)
    assert (driver.state.wound, PLAY.glance(driver.build).figures) == ("wounded", (("FP", 1),))
    with pytest.raises(BadInput, match="incapacitated or worse"):
        roll(driver, 25)


def test_accelerating_anothers_healing_gives_them_two_rolls_at_plus_two():
    driver = using("accelerate-anothers-healing", friend=person(play={"wound": "incapacitated"}))
    set_up(driver, allies="friend")
    roll(driver, 3, 3)
    assert driver.code("rest:strength") == "3D"
    codes = []
    for _ in range(3):
        codes.append(driver.as_("friend").do("rest", real=7).roll.data["code"])
    assert codes == ["3D+2", "3D+2", "3D"]


def test_controlling_anothers_pain_goes_by_their_injury_and_lasts_the_fight():
    driver = using("control-anothers-pain", friend=person(play={"wound": "incapacitated"}))
    set_up(driver, allies="friend")
    assert needs(driver) == [3, 13]
    roll(driver, 3, 12)
    driver.do("spend-cp", real=1)
    driver.as_("friend").do("next-round")
    assert driver.code("skill:con") == "3D"
    driver.do("end-fight")
    assert driver.code("skill:con") == "1D"


def test_an_ally_who_has_left_is_not_claimed_to_be_helped():
    driver = using("control-anothers-pain")
    set_up(driver, allies="friend")
    roll(driver, 3)
    del driver.builds["friend"]
    roll(driver, 8)
    assert "No sheet was chosen" in driver.check.lines[-1]


def test_an_ally_is_woken_and_a_dying_one_is_kept_alive():
    dying = person(play={"wound": "mortally-wounded", "dying": 13, "unconscious": True})
    for power, totals, expected in (
        ("return-another-to-consciousness", (8, 18), (False, "dead")),
        ("transfer-force", (8, 13), (True, "mortally-wounded")),
    ):
        driver = using(power, friend=dying)
        set_up(driver, allies="friend")
        roll(driver, *totals)
        driver.as_("friend").do("next-round")
        driver.do("next-round")
        assert (driver.state.unconscious, driver.state.wound) == expected


def test_enhanced_coordination_adds_a_die_for_each_three_in_three_skills():
    driver = using("enhanced-coordination", friend=person({"skill:blaster": "3D"}))
    skills = ("skill:blaster", "skill:dodge", "skill:security")
    set_up(driver, allies=["me", "friend"], **{f"trait-{n}": one for n, one in enumerate(skills)})
    roll(driver, 13, 18, 3)
    assert driver.code("skill:blaster") == "4D"
    driver.as_("friend")
    assert [driver.code(one) for one in (*skills, "skill:lifting")] == ["8D", "4D", "4D", "3D"]


def brewed(key, **fields):
    entry = {"key": key, "name": "Ours", "skills": ["control"], **fields}
    return [{"kind": "classic-power", "entry": entry}]


def test_homebrew_has_the_same_tables_and_one_written_without_them_still_works():
    tables = {"difficulties": [{"level": "easy", "adds": 2}], "results": [{"dice": "2D"}]}
    driver = using("hb-ward", homebrew=brewed("hb-ward", effect="force-shield", **tables))
    roll(driver, 10)
    assert (driver.check.difficulty, driver.code("resist:energy")) == (10, "5D")
    assert needs(using("hb-old", homebrew=brewed("hb-old"))) == [13]
    assert needs(using("force-of-will", homebrew=brewed("force-of-will"))) == [8]


def test_a_power_that_was_up_before_powers_had_numbers_still_loads_and_drops():
    old = {"key": "lightsaber-combat", "name": "Lightsaber Combat", "up": True, "burden": 2}
    driver = using("lightsaber-combat")
    driver.build = replace(driver.build, play={"effects": [old | {"powers": [old["key"]]}]})
    assert driver.code("skill:con") == "1D"
    driver.do("stun")
    assert driver.at_work == []

import pytest

from rulesets.core import BadInput
from rulesets.d6.play import PLAY
from rulesets.d6.play.state import state_of
from tests.rulesets.d6.scenes import D6Driver, person, starship


@pytest.fixture
def driver():
    skills = {"skill:starfighter-piloting": "2D", "skill:starship-gunnery": "1D"}
    return D6Driver(person(skills), fighter=starship("x-wing"), freighter=starship("yt-1300"))


def codes(driver):
    pools = ("pilot", "evade", "gunnery:Laser cannons", "damage:Laser cannons", "hull")
    return [driver.code(f"aboard:{pool}") for pool in pools]


@pytest.mark.parametrize(
    ("scale", "expected"),
    [
        ("starfighter", ["8D", "8D", "7D", "6D", "4D"]),
        ("capital", ["8D", "14D", "13D", "6D", "4D"]),
        ("death-star", ["8D", "26D", "25D", "6D", "4D"]),
        ("walker", ["8D", "8D", "7D", "8D", "6D"]),
        ("speeder", ["8D", "8D", "7D", "10D", "8D"]),
        ("character", ["8D", "8D", "7D", "12D", "10D"]),
    ],
)
def test_the_smaller_side_hits_and_dodges_and_the_larger_hurts_and_holds(driver, scale, expected):
    driver.do("switch", ship_foe_scale=scale)
    rolled = []
    for action in ("pilot", "evade", "fire", "damage", "resist"):
        driver.do(f"ship-{action}", weapon="Laser cannons", damage=0)
        rolled.append(driver.check.code)
    assert rolled == expected


def test_the_pilots_wounds_and_the_ships_losses_both_count(driver):
    driver.do("set", wound="wounded")
    driver.do("ship-set", maneuver_lost=1, fire_control_lost=9)
    assert codes(driver) == ["6D", "6D", "3D", "6D", "4D"]
    assert driver.working("aboard:pilot")["Maneuver"] == "+3D"


def test_another_ship_uses_its_own_skill_and_a_specialization_in_it(driver):
    driver.build = driver.build.with_ranks({"specialization:space-transports:YT-1300": 4})
    driver.do("switch", ship="freighter")
    assert driver.code("aboard:pilot") == "4D+1"
    with pytest.raises(BadInput, match="no working shields"):
        driver.do("ship-shields")


def test_raised_shields_add_to_the_hull_until_they_are_blown(driver):
    driver.do("ship-shields", arcs=2, real=13)
    assert driver.code("aboard:hull") == "5D"
    driver.do("ship-resist", damage=20, real=18)
    assert (driver.check.verdict, driver.code("aboard:hull")) == ("Shields blown", "4D")
    driver.do("ship-resist", damage=20, real=18)
    assert driver.check.verdict == "Controls ionised"


@pytest.mark.parametrize(
    ("margins", "damage"),
    [
        ((-1,), "sound"),
        ((4, 8), "light"),
        ((9,), "heavy"),
        ((9, 4), "severe"),
        ((13,), "severe"),
        ((13, 4), "destroyed"),
        ((16,), "destroyed"),
    ],
)
def test_damage_over_the_hull_roll_marks_the_ship(driver, margins, damage):
    for margin in margins:
        driver.do("ship-resist", damage=10 + margin, real=10)
    assert state_of(driver.others["fighter"]).damage == damage


def test_a_hit_offers_its_damage(driver):
    driver.do("ship-fire", weapon=driver.panel("ship")["mounts"][1].mount.name, real=13)
    button = driver.check.follow[0]
    driver.do(button.action, **button.fields)
    assert driver.check.code == "9D"


def test_a_ships_own_sheet_rolls_its_hull_and_lists_its_crew():
    driver = D6Driver(starship("x-wing", {"improvement:hull": 3}), pilot=person())
    driver.do("ship-resist", damage=19, real=10)
    assert (driver.check.code, PLAY.glance(driver.build).health) == ("5D", "Heavily damaged")
    assert driver.panel("ship")["crew"][0].pilot == "6D"
    assert driver.do("next-round").state is None
    with pytest.raises(BadInput, match="not a ship"):
        driver.do("stun")


def test_with_no_ship_there_is_nothing_to_fly():
    with pytest.raises(BadInput, match="no ship"):
        D6Driver(person()).do("ship-pilot")


def test_a_scale_that_a_program_set_does_not_show_on_the_ship_tab(driver):
    driver.do("switch", ship_foe_scale="character")
    assert driver.panel("ship")["hull"].code == "4D"

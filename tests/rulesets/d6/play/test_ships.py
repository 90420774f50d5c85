import pytest

from rulesets.core import BadInput
from rulesets.d6.play import PLAY
from rulesets.d6.play.state import state_of
from tests.rulesets.d6.scenes import Table, person, starship


@pytest.fixture
def table():
    skills = {"skill:starfighter-piloting": "2D", "skill:starship-gunnery": "1D"}
    return Table(person(skills), fighter=starship("x-wing"), freighter=starship("yt-1300"))


def codes(table):
    panel = table.panel("ship")
    lasers = panel["mounts"][0]
    pools = (panel["pilot"].pool, panel["evade"].pool, lasers["attack"].pool, lasers["damage"])
    return [pool.code for pool in (*pools, panel["hull"])]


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
def test_the_smaller_side_hits_and_dodges_and_the_larger_hurts_and_holds(table, scale, expected):
    table.do("switch", ship_foe_scale=scale)
    assert codes(table) == expected


def test_the_pilots_wounds_and_the_ships_losses_both_count(table):
    table.do("set", wound="wounded")
    table.do("ship-set", maneuver_lost=1, fire_control_lost=9)
    assert codes(table) == ["6D", "6D", "3D", "6D", "4D"]
    assert table.working("aboard:pilot")["Maneuver"] == "+3D"


def test_another_ship_uses_its_own_skill_and_a_specialization_in_it(table):
    table.build = table.build.with_ranks({"specialization:space-transports:YT-1300": 4})
    table.do("switch", ship="freighter")
    assert table.code("aboard:pilot") == "4D+1"
    with pytest.raises(BadInput, match="no working shields"):
        table.do("ship-shields")


def test_raised_shields_add_to_the_hull_until_they_are_blown(table):
    table.do("ship-shields", arcs=2, real=13)
    assert table.code("aboard:hull") == "5D"
    table.do("ship-resist", damage=20, real=18)
    assert (table.check.verdict, table.code("aboard:hull")) == ("Shields blown", "4D")
    table.do("ship-resist", damage=20, real=18)
    assert table.check.verdict == "Controls ionised"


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
def test_damage_over_the_hull_roll_marks_the_ship(table, margins, damage):
    for margin in margins:
        table.do("ship-resist", damage=10 + margin, real=10)
    assert state_of(table.others["fighter"]).damage == damage


def test_a_hit_offers_its_damage(table):
    table.do("ship-fire", weapon=table.panel("ship")["mounts"][1]["mount"].name, real=13)
    button = table.check.follow[0]
    table.do(button.action, **button.fields)
    assert table.check.code == "9D"


def test_a_ships_own_sheet_rolls_its_hull_and_lists_its_crew():
    table = Table(starship("x-wing", {"improvement:hull": 3}), pilot=person())
    table.do("ship-resist", damage=19, real=10)
    assert (table.check.code, PLAY.glance(table.build).health) == ("5D", "Heavily damaged")
    assert table.panel("ship")["crew"][0]["pilot"] == "6D"
    assert table.do("next-round").state is None
    with pytest.raises(BadInput, match="not a ship"):
        table.do("stun")


def test_with_no_ship_there_is_nothing_to_fly():
    with pytest.raises(BadInput, match="no ship"):
        Table(person()).do("ship-pilot")

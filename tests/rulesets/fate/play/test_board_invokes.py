"""Mass combat is a normal conflict. Ansa's capital ships, at +2, meet the Empire's, at +1."""

import pytest

from rulesets.core import BadInput
from rulesets.core.overruling import RuleRefusal
from rulesets.fate.play.armies import battle_of
from tests.rulesets.fate.attacks.arenas import state
from tests.rulesets.fate.play.test_battle import as_player, boards, table_at_war


def battle(arena):
    return battle_of(arena.fight.scene("ansa"))


def holders(arena):
    return [row.held_by for row in boards(arena)[0].conflict_aspects]


def strike(arena, real):
    return as_player(arena, "attack", attacker=2, target=4, real=real)


@pytest.mark.parametrize(
    ("real", "boosted"),
    [("0 / 0", []), ("-1 / 0", ["Army"]), ("-3 / 0", []), ("-4 / 0", ["Empire"])],
)
def test_a_tie_boosts_the_attacker_and_a_defence_with_style_the_defender(real, boosted):
    arena = table_at_war()
    assert ("A boost for" in strike(arena, real).roll.detail) == bool(boosted)
    assert holders(arena) == boosted


def test_an_invoke_that_breaks_a_tie_takes_its_boost_away():
    arena = table_at_war()
    as_player(arena, "invoke", roll=strike(arena, "-1 / 0").roll, aspect="Never runs")
    assert (holders(arena), battle(arena).clash.damage) == ([], 2)


def test_a_success_with_style_may_trade_a_shift_for_a_boost_and_a_lesser_one_may_not():
    arena = table_at_war()
    strike(arena, "+2 / 0")
    assert "2 stress, in box 2" in as_player(arena, "deal", boost=1).note
    assert holders(arena) == ["Army"]
    strike(arena, "+1 / 0")
    with pytest.raises(BadInput, match="not a success with style"):
        as_player(arena, "deal", boost=1)


def test_a_boost_serves_one_later_roll_and_the_roll_that_won_it_then_stands():
    arena = table_at_war()
    tie = strike(arena, "-1 / 0").roll
    (boost,) = battle(arena).aspects
    with pytest.raises(BadInput, match="not on the board"):
        as_player(arena, "board-invoke", side="attack", boost=boost.id)
    arena.move("attack", attacker=4, target=2, real="+4 / 0")
    as_player(arena, "board-invoke", boost=boost.id)
    assert (holders(arena), battle(arena).clash.damage) == ([], 1)
    with pytest.raises(BadInput, match="moved on"):
        as_player(arena, "invoke", roll=tie, aspect="Never runs")


def test_a_commander_pays_once_for_each_aspect_to_defend_and_to_hold_morale():
    arena = table_at_war()
    arena.move("attack", attacker=4, target=2, real="+4 / 0")
    as_player(arena, "board-invoke", aspect="Never runs")
    with pytest.raises(RuleRefusal, match="One paid invoke"):
        as_player(arena, "board-invoke", aspect="Never runs")
    arena.move("fear", real="+1 / -3")
    as_player(arena, "board-invoke", aspect="Never runs", reroll=1, real="0")
    arena.move("deal")
    assert arena.fight.lines[-1].text == "Capital ships of Army: 2 stress, in box 2."
    assert state(arena).fate_points == 1
    with pytest.raises(BadInput, match="moved on"):
        as_player(arena, "board-invoke", aspect="Knows a guy")


def test_the_gms_invoke_on_a_defence_still_counts_when_the_attacker_answers_it():
    arena = table_at_war()
    roll = strike(arena, "0 / 0").roll
    table, sheet = boards(arena)
    assert [side.key for side in sheet.clashes[0].roll.sides] == ["attack"]
    with pytest.raises(BadInput, match="other side"):
        as_player(arena, "board-invoke", aspect="Never runs")
    arena.move("board-invoke", mark=table.clashes[0].roll.mark, aspect="Debris")
    assert boards(arena)[1].misses[0].totals == "Fair (+2) against Good (+3)"
    as_player(arena, "invoke", roll=roll, aspect="Never runs")
    assert (battle(arena).clash.damage, state(arena).fate_points) == (1, 2)


def test_a_page_that_is_behind_an_invoke_deals_nothing():
    arena = table_at_war()
    strike(arena, "+2 / 0")
    arena.move("board-invoke", aspect="Debris")
    with pytest.raises(BadInput, match="changed to 1 stress"):
        as_player(arena, "deal", shown=3)


def test_a_barrier_crossed_with_style_gives_a_boost_which_leaves_with_its_army():
    arena = table_at_war()
    for name in ("Orbit", "Ground"):
        arena.move("add-zone", name=name)
    arena.move("set-token", token=2, zone=6)
    arena.move("add-barrier", text="Mines", zone=7, rating=2)
    as_player(arena, "cross", token=2, zone=7, real="+3")
    assert holders(arena) == ["Army"]
    arena.move("remove-piece", piece=1)
    assert holders(arena) == []

"""Attacks between ships, and the score of a space battle. The pilot has 5 dice."""

import pytest

from rulesets.core import BadInput
from rulesets.core.overruling import RuleRefusal
from tests.rulesets.ush.fights import KIND, OWNER, Table
from tests.rulesets.ush.scenes import Player

TIE = {"attack": 5, "thrust": 5, "manoeuvrability": 6, "armour": 2}


def battle(**player):
    table = Table(me=Player(OWNER, **player))
    table.move("battle-round")
    return table, table.add("pilots", count=3, **TIE)


@pytest.mark.parametrize(("active", "down"), [("", 0), ("ruthless-hunter", 1)])
def test_ruthless_hunter_destroys_the_tables_tie_with_three_successes(active, down):
    table, ties = battle(active=active)
    attack = table.falling("55511").attack("me", ties)
    assert (table.foe(ties)["down"], table.foe(ties)["wounds"]) == (down, 1 - down)
    assert (attack.verdict == "Pilot destroyed") == bool(down)


@pytest.mark.parametrize("target", ["me", "me/ship"])
def test_a_fighters_hit_lands_on_the_ship_and_never_on_the_pilot(target):
    table, ties = battle(active="jinks-master")
    table.falling("5551 1111").attack(ties, target)  # with leads of 1 and 2 dice
    assert (table.state().ship_damage, table.state().damage) == (2, 0)


def test_a_typed_hit_on_a_pilot_in_a_battle_is_on_the_ship_unless_it_says_otherwise():
    table, _ = battle()
    table.hit("me", successes=3)
    table.hit("me", successes=1, damage=1, weapon_kind=KIND["Gun"])
    assert (table.state().ship_damage, table.state().damage, table.battle) == (3, 2, [(0, 1)])


def test_hits_count_for_the_round_on_both_sides_and_misses_and_undone_hits_do_not():
    table, ties = battle()
    table.falling("51111 11111 51111111 51111111").attack("me", ties)
    table.attack("me", ties)
    table.attack(ties, "me/ship")
    table.attack(ties, "me/ship")
    assert table.battle == [(1, 2)]
    table.undo()
    assert table.battle == [(1, 1)]


def test_a_re_roll_moves_the_hit_and_its_count_together():
    table = Table(me=Player(OWNER | {"merit:lucky": 1}))
    table.move("battle-round")
    ace = table.add("ace", thrust=9, manoeuvrability=9, health=40)
    table.falling("51111 11111").attack("me", ace)
    table.amend("attack", "amend", how="lucky")
    assert (table.health(ace), table.battle) == ("40 / 40", [(0, 0)])


def test_a_capital_ship_takes_payload_and_its_guns_cannot_be_jinked():
    table = Table(me=Player(OWNER, active="jinks-master"))
    guns = {"weapon-0-name": "Batteries", "weapon-0-attack": 3}
    cruiser = table.add("capital", health=60, armour=1, **guns)
    assert table.falling("55511 555").attack("me", cruiser).verdict == "3 damage"
    assert table.attack(cruiser, "me/ship").verdict == "3 armour points off"


def test_people_and_ships_cannot_attack_each_other():
    table = Table(me=Player(OWNER), friend=Player())
    ties, mooks = table.add("pilots"), table.add("mooks")
    assert table.offers(mooks, "me/ship") == table.offers(ties, "friend") == {}
    assert list(table.offers("me", mooks)) == ["weapon"]


def test_a_friend_with_no_ship_fires_a_turret_with_that_ships_leads():
    table = Table(me=Player(OWNER), friend=Player())
    slow = table.add("superpilot", thrust=2, manoeuvrability=2)
    assert table.offers("friend", slow)["turret:me"].pool.shown == 5 + 1 + 4


def test_a_secret_enemys_ratings_add_real_dice_only_after_the_attack_is_declared():
    table = Table(me=Player(OWNER))
    slow = table.add("ace", thrust=3, manoeuvrability=4, health=40)
    assert table.as_player().offers("me", slow)["guns"].pool.shown == 5
    table.falling("").attack("me", slow, real="5 5 1 1 1")
    assert table.choices["roll"].label == "Roll 2 more dice"
    table.answer(real="6 1")
    assert table.health(slow) == "37 / 40"


def test_a_typed_pilot_whose_ship_is_not_known_is_only_said_to_be_hit():
    table = Table(me=Player(OWNER)).falling("55111")
    assert table.attack("me", weapon="guns", rank=2).verdict == "Hit with 2 successes"


def test_ending_a_battle_counts_its_open_round():
    table, ties = battle()
    table.hit(ties, successes=1)
    table.move("battle-end")
    assert "Rounds won: 1. Rounds lost: 0." in table.fight.lines[-1].text


def test_ending_a_fight_keeps_the_ships_of_a_battle_that_is_under_way():
    table, ties = battle()
    table.add("mooks")
    table.move("group", name="end-fight")
    assert [foe.id for foe in table.fight.foes] == [ties]
    table.move("battle-end")
    table.move("group", name="end-fight")
    assert table.fight.foes == []


def test_the_working_of_a_shot_at_a_pilot_names_their_ship():
    table = Table(me=Player(OWNER))
    attack = table.falling("55111111").attack(table.add("pilots", **TIE), "me")
    assert (attack.rows[-1].label, attack.rows[-1].shown) == (
        "On Me’s Naboo Fighter",
        "2 armour points off",
    )


def wings():
    table, _ = battle()
    table.move("wing-add", side="party", ship="x-wing", pool=4)
    table.move("wing-add", side="foes", ship="tie-fighter", pool=4)
    return table


def test_each_wing_rolls_once_a_round_as_one_ship_and_its_hit_counts():
    table = wings()
    table.falling("55511").move("wing-roll", wing=1, against="wing-2")  # a lead in Thrust
    table.falling("111111").move("wing-roll", wing=2, against="wing-1")  # and in Manoeuvrability
    assert (table.battle, table.dice.faces) == ([(1, 0)], [])
    with pytest.raises(RuleRefusal, match="One roll for a Wing"):
        table.move("wing-roll", wing=1, against="wing-2")
    table.move("battle-round")
    table.move("wing-roll", wing=2, against="wing-1", real="6 1 1 1 1 1")
    assert table.battle == [(1, 0), (0, 1)]


def test_a_wing_cannot_roll_against_one_that_has_left_and_none_outlasts_the_battle():
    table = wings()
    table.move("wing-remove", wing=2)
    with pytest.raises(BadInput, match="in the battle"):
        table.move("wing-roll", wing=1, against="wing-2")
    table.move("battle-end")
    assert table.fight.encounter.own["wings"] == []


def test_a_wings_bombing_run_does_its_payload_and_successes():
    table = wings()
    cruiser = table.add("capital", health=60, armour=1, torpedoes=1)
    table.falling("5551").move("wing-roll", wing=1, against=f"foe-{cruiser}")
    assert table.health(cruiser) == f"{60 - (1 + 3 - 1)} / 60"


@pytest.mark.parametrize(("ship", "rules"), [("jedi-fighter", ["Torpedoes"]), ("y-wing", [])])
def test_a_large_capital_ship_can_be_attacked_only_with_a_payload(ship, rules):
    table = Table(me=Player(OWNER, ship=ship, active="deadshot"))
    assert table.rules_against("me", table.add("capital", torpedoes=1), "guns") == rules


def test_in_an_exchange_more_thrust_fires_first_and_may_shoot_the_other_down():
    table, ties = battle()
    slow = table.add("pilots", count=2, thrust=2, manoeuvrability=5, armour=1)
    waiting = table.falling("").attack(slow, "me/ship", exchange=1)
    table.falling("551111").attack("me", slow, exchange=1)
    table.last = waiting
    assert table.answer().verdict == "Shot down before it could fire"
    assert table.attack("me", ties, exchange=1).waits_for == ties
    assert table.falling("51111").answer().hit


def test_soft_landings_is_a_pilot_roll_less_the_difficulty():
    player = Player(OWNER, active="soft-landings barnstormer", hazard=2)
    assert player.summary("stunt", "511", rating="landing") == "1 success: Passed"


def test_an_enemy_wing_bombs_the_partys_capital_ship_until_it_is_destroyed():
    table = wings()
    table.move("wing-add", side="foes", ship="tie-bomber", pool=4)
    table.move("flagship", name="Home", left=6, shields=1, open_to="torpedoes")
    with pytest.raises(RuleRefusal, match="Torpedoes"):
        table.move("wing-roll", wing=2, against="flagship")
    table.falling("5551").move("wing-roll", wing=3, against="flagship")
    assert table.fight.encounter.own["flagship"]["left"] == 6 - (2 + 3 - 1)
    table.move("battle-round")
    table.falling("5511").move("wing-roll", wing=3, against="flagship")
    assert "It is destroyed." in table.fight.lines[-1].text
    assert table.battle == [(0, 1), (0, 1)]
    table.move("battle-end")
    assert table.fight.encounter.own["flagship"] is None

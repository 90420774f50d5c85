"""One action a turn, and what waits for it. The Swordsman has Combat 6 and Lightsabre 10."""

import pytest

from rulesets.core.overruling import RuleRefusal
from tests.rulesets.ush.fights import KIND, Table
from tests.rulesets.ush.scenes import TRAINED, Player

ONE = "One attack a turn"
FLING = {"attack": 2, "damage": 6, "weapon_kind": KIND["The Force, with Knockback"]}
DARK = TRAINED | {"side:jedi": 0, "side:dark": 1}


def test_a_sheet_has_one_attack_a_turn_unless_the_gm_allows_another():
    table = Table(me=Player(weapon="knife"))
    foe = table.add("named")
    table.begin().falling("5111 5111").attack("me", foe)
    with pytest.raises(RuleRefusal, match=ONE):
        table.attack("me", foe)
    with table.overruling(ONE):
        table.attack("me", foe)
    assert (table.health(foe), table.next_round().rules_against("me", foe)) == ("44 / 50", [])


def test_undo_gives_the_attack_back():
    table = Table(me=Player(weapon="knife"))
    foe = table.add("named", attack=3)
    table.begin()
    for attacker, target, key in (("me", foe, "weapon"), (foe, "me", "0")):
        table.falling("1111").attack(attacker, target)
        table.undo()
        assert table.rules_against(attacker, target, key) == []


def test_each_of_a_group_attacks_once_even_if_one_dies_of_it():
    table = Table(me=Player(weapon="lightsabre"))
    mooks = table.add("mooks", count=2, attack=3, weapon_kind=KIND["Hand weapon"])
    table.begin().falling("1 5").attack(mooks, "me")
    table.attack(mooks, "me")
    assert table.rules_against(mooks, "me", "0") == [ONE]
    assert table.next_round().rules_against(mooks, "me", "0") == []


def test_an_attack_before_the_encounter_leaves_its_first_turn_free():
    table = Table(me=Player(weapon="knife"))
    foe = table.add("named")
    table.falling("1111").attack("me", foe)
    assert table.begin().rules_against("me", foe) == []


@pytest.mark.parametrize(
    ("ours", "theirs", "rivals", "first"),
    [(DARK, TRAINED, 0, "party"), (DARK, TRAINED, 1, "foes"), (TRAINED, DARK, 1, "party")],
)
def test_a_first_tie_goes_to_the_players_or_between_players_to_the_light(
    ours, theirs, rivals, first
):
    table = Table(me=Player(ours), npc=Player(theirs))
    table.falling("2").move("start", party=3, foes=3, rivals=rivals)
    assert table.fight.encounter.order[0].side == first


@pytest.mark.parametrize(
    ("action", "dice", "fields"),
    [
        ("attack", "111", {}),
        ("check", "11", {"attribute": "agility"}),
        ("force-roll", "11", {}),
        ("end-turn", "", {}),
    ],
)
def test_a_stun_is_over_after_the_next_action(action, dice, fields):
    player = Player(stunned=True)
    player.do(action, dice, **fields)
    assert player.live("attack-pool") == 6


def test_a_reaction_is_neither_halved_by_a_stun_nor_ends_it():
    player = Player(stunned=True, attribute="agility", skill="", purpose="reaction")
    assert player.do("check", "1111").state.stunned


@pytest.mark.parametrize(("first", "pool_next_turn"), [("party", 10 - 2), ("foes", 5 - 2)])
def test_a_stun_waits_for_the_next_turn_only_if_this_turns_action_has_gone(first, pool_next_turn):
    table = Table(me=Player(weapon="knife", active="focussed-blow"))
    foe = table.add("named", attack=10)
    table.begin(first).falling("6622").attack("me", foe)
    assert table.next_round().pool(foe, "me", "0") == pool_next_turn
    assert table.next_round().pool(foe, "me", "0") == 10 - 2


@pytest.mark.parametrize(("first", "lost_next_turn"), [("party", ["Knockback"]), ("foes", [])])
def test_knockback_costs_a_sheet_exactly_one_action(first, lost_next_turn):
    table = Table(me=Player())
    foe = table.add("named", **FLING)
    attack = table.begin(first).falling("5").attack(foe, "me")
    assert (attack.verdict, table.in_effect()) == ("7 damage, and knocked back", ["Knocked back"])
    assert table.rules_against("me", foe) == ["Knockback"]
    assert table.next_round().rules_against("me", foe) == lost_next_turn
    assert table.next_round().rules_against("me", foe) == []


def test_getting_up_takes_the_turn_and_a_second_knockback_takes_the_next():
    table = Table(me=Player(knocked=True))
    foe = table.add("named", **FLING)
    table.begin().move("done", who="me")
    assert (table.in_effect(), table.rules_against("me", foe)) == (["Action lost"], ["Knockback"])
    table.falling("5").attack(foe, "me")
    assert table.next_round().in_effect() == ["Knocked back"]


def test_a_tapped_power_attack_costs_a_stat_line_its_action():
    table = Table(me=Player(weapon="knife", active="power-attack", tapped="power-attack"))
    foe = table.add("named")
    table.begin().falling("5" + "1" * 7).attack("me", foe)
    assert table.health(foe) == "45 / 50, knocked back"
    assert table.rules_against(foe, "me", "0") == ["Knockback"]
    assert table.next_round().rules_against(foe, "me", "0") == []


def test_blade_schticks_stay_off_after_a_throw_until_the_next_action():
    table = Table(me=Player(weapon="lightsabre", active="orthodox-guard", mastered="push-pull"))
    foe = table.add("named", attack=9, defence=0)
    table.begin().do("me", "mastery", mastery="sabre-throw")
    table.falling("2" * 10).attack("me", foe)
    table.next_round("foes")
    assert (table.pool(foe, "me", "0"), table.pool("me", foe)) == (9 - 2, 10 + 1)
    table.falling("2" * 11).attack("me", foe)
    assert table.pool(foe, "me", "0") == 9 - 4


def test_a_side_that_has_acted_has_its_thrown_sabres_back():
    table = Table(me=Player(weapon="lightsabre", active="orthodox-guard", lapsed="Sabre Throw"))
    foe = table.add("named", attack=9)
    table.begin().move("next-turn")
    assert table.pool(foe, "me", "0") == 9 - 4


def test_a_blade_schticks_attack_shuts_out_gun_schticks_for_the_turn():
    player = Player(weapon="lightsabre", active="forward-guard eye-of-the-storm")
    player.do("attack", "2" * 15)
    player.do("switch", weapon="light-blaster")
    assert player.live("parry") == 0
    player.do("end-turn")
    assert player.live("parry") == 1


def test_meeting_an_attack_with_a_gun_schtick_shuts_out_blade_schticks_until_ended_by_hand():
    table = Table(me=Player(weapon="light-blaster", active="forward-guard eye-of-the-storm"))
    table.hit("me", successes=1, damage=2)
    table.do("me", "switch", weapon="lightsabre")
    assert (table.pool("me", ""), table.in_effect()) == (10, ["Gun schticks used"])
    table.do("me", "end-effect", effect="style")
    assert table.pool("me", "") == 15


def test_assault_leaves_you_open_for_the_turn_even_if_it_is_swapped_out():
    table = Table(me=Player(active="assault"))
    foe = table.add("named", attack=6)
    table.falling("1" * 8).attack("me", foe)
    assert table.pool(foe, "me", "0") == 6 + 2 - 2
    table.do("me", "stow", schtick="assault")
    assert table.pool(foe, "me", "0") == 6 + 2 - 2
    table.do("me", "end-turn")
    assert table.pool(foe, "me", "0") == 6 - 2


def test_charge_adds_dice_only_against_someone_not_attacked_last_turn():
    table = Table(me=Player(weapon="lightsabre", active="charge"))
    old, new = table.add("named", defence=0), table.add("named", defence=0)
    table.begin().falling("2" * 10).attack("me", old)
    table.next_round().do("me", "tap", schtick="charge")
    assert (table.pool("me", old), table.pool("me", new)) == (10, 16)


def test_the_end_of_a_fight_ends_every_effect():
    effects = {"knocked": True, "stunned": True, "lapsed": "Sabre Throw", "shield": 3, "grips": 1}
    table = Table(me=Player(acted=True, covered="Covering Fire", **effects))
    assert len(table.in_effect()) == 6
    table.move("group", name="end-fight")
    assert table.in_effect() == []

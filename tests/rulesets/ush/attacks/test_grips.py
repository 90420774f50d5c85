"""A Grip that lasts. The Swordsman has Force Attack 4, Force Defence 1 and Lightsabre 10."""

import pytest

from rulesets.core.overruling import RuleRefusal
from tests.rulesets.ush.fights import KIND, Table
from tests.rulesets.ush.scenes import TRAINED, Player

HELD = "Held by the throat"


def gripping(**numbers):
    table = Table(me=Player(mastered="lifting"))
    foe = table.add("named", **{"strength": 3, "attack": 4, "armour": 4, **numbers})
    table.begin().falling("5511").attack("me", foe, weapon="mastery:grip")
    return table, foe


def gripped(**friend):
    table = Table(me=Player(armour_rating=3), friend=Player(**friend))
    foe = table.add("named", attack=4, weapon_kind=KIND["Grip"])
    table.begin("foes").falling("551").attack(foe, "me")
    return table, foe


def test_a_grip_does_five_unstoppable_damage_each_turn_for_one_point():
    table, foe = gripping()
    for _ in range(2):
        assert table.next_round().attack("me", foe, weapon="hold").verdict == "5 damage"
    assert table.health(foe) == "35 / 50, in a Grip, Parry 1 against Grip"
    assert table.state().force_used == 1


def test_an_escape_must_beat_the_grips_successes_and_is_all_that_one_can_do():
    table, foe = gripping()
    assert table.rules_against(foe, "me", "0") == [HELD]
    assert table.offers(foe, "me")["escape"].chance == pytest.approx(9 / 81)  # 3 of 4 dice
    assert table.falling("5511").attack(foe, "me").verdict == "Still held"
    assert table.rules_against(foe, "me", "escape") == ["One attack a turn"]
    table.next_round().attack("me", foe)
    assert table.falling("5551").attack(foe, "me").verdict == "Breaks free"
    assert (table.foe(foe)["held"], table.in_effect()) == (0, [])
    table.undo()
    assert (table.foe(foe)["held"], table.in_effect()) == (2, ["Grip on Named enemy"])


def test_an_escape_waits_for_the_gms_real_dice():
    table, foe = gripping()
    table.move("set-up", real_dice=1)
    assert table.falling("").attack(foe, "me").waiting
    assert table.answer(real="6 6 6 1").verdict == "Breaks free"


def test_a_grip_ends_when_its_holder_does_something_else_or_nothing():
    table, foe = gripping()
    table.next_round().falling("1" * 4).attack("me", foe, weapon="weapon")
    assert table.foe(foe)["held"] == 0
    table, foe = gripping()
    assert table.next_round().next_round().foe(foe)["held"] == 0


def test_a_stat_line_keeps_its_grip_on_a_sheet_which_escapes_on_its_highest_roll():
    table, foe = gripped()
    assert table.rules_against("me", foe) == [HELD]
    with pytest.raises(RuleRefusal, match=HELD):
        table.do("me", "force-roll")
    table.next_round("foes").attack(foe, "me")
    assert (table.state().damage, table.pool("me", foe, "escape")) == (10, 10)
    assert table.falling("555" + "4" * 7).attack("me", foe).verdict == "Breaks free"
    assert "hold" not in table.next_round().offers(foe, "me")


def test_felling_or_removing_the_holder_frees_the_one_held():
    table, foe = gripped()
    table.hit(foe, successes=1, damage=99)
    assert table.state().held is None
    table, foe = gripped()
    table.move("remove-foe", foe=foe)
    assert table.rules_against("me", "") == []
    table.move("next-turn")
    assert table.state().held is None


def test_an_npc_grips_a_player_until_the_fight_ends():
    table = Table(me=Player(), npc=Player(mastered="lifting"))
    table.begin().falling("511").attack("npc", "me", weapon="mastery:grip")
    assert table.next_round().attack("npc", "me").verdict == "5 damage"
    assert "In Npc’s Grip" in table.in_effect()
    table.move("group", name="end-fight")
    assert table.in_effect() == []


def test_a_grip_on_typed_numbers_can_be_held_and_a_typed_grip_escaped():
    table = Table(me=Player(mastered="lifting"))
    table.falling("5111").attack("me", weapon="mastery:grip")
    table.do("me", "end-turn")
    assert table.attack("me").verdict == "5 damage"
    table.do("me", "end-turn")
    assert table.hit("me", successes=1, weapon_kind=KIND["Grip"]).verdict == "5 damage"
    assert table.falling("55" + "1" * 8).attack("me", weapon="escape").verdict == "Breaks free"


def test_dissipate_takes_a_friends_action_to_end_a_grip():
    table, foe = gripped(mastered="tranquillity")
    assert table.attack("friend", foe, weapon="dissipate:held:me").verdict == "The Grip on Me ends"
    assert (table.state().held, table.foe(foe)["holding"]) == (None, 0)
    assert table.rules_against("friend", foe) == ["One attack a turn"]


def test_grip_adds_three_dice_to_intimidation_outside_combat():
    table = Table(me=Player(TRAINED | {"skill:intimidation": 1}, mastered="lifting"))
    table.do("me", "mastery", mastery="menacing-grip")
    pools = [
        table.do("me", "check", skill="intimidation", attribute="charisma").roll.data["throw"]
        for _ in range(2)
    ]
    assert [one["pool"] for one in pools] == [4 + 1 + 3, 4 + 1]
    with pytest.raises(RuleRefusal, match="Outside combat"):
        table.begin().do("me", "mastery", mastery="menacing-grip")


@pytest.mark.parametrize("move", ["remove-foe", "hide-foe"])
@pytest.mark.parametrize("leaves_first", [False, True])
def test_nobody_is_left_in_the_grip_of_someone_who_is_removed_or_hidden(leaves_first, move):
    table = Table(me=Player(mastered="swiftness"))
    foe = table.add("named", attack=2, weapon_kind=KIND["Grip"])
    table.begin("foes").falling("5").attack(foe, "me")
    steps = [table.finish, lambda: table.move(move, foe=foe, hidden=1)]
    for step in reversed(steps) if leaves_first else steps:
        step()
    assert (table.state().damage, table.state().held) == (5, None)


def test_breaking_free_is_offered_first_whoever_the_target_is_and_is_no_attack():
    table, _ = gripped()
    other = table.add("mooks")
    assert next(iter(table.offers("me", other))) == "escape"
    attack = table.falling("555" + "1" * 7).attack("me", other)
    assert (attack.verdict, attack.on_target, table.state().held) == ("Breaks free", False, None)
    [breach] = table.offers("me", other)["weapon"].breaches
    assert breach.why == "Me has had this turn's action."

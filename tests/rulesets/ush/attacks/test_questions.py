"""How often a defender is asked, and what they are told. The Swordsman has Defence 2."""

import pytest

from tests.rulesets.ush.fights import KIND, Table
from tests.rulesets.ush.scenes import TRAINED, Player

FLING = KIND["The Force, with Knockback"]


def under_fire(**players):
    table = Table(**players)
    droids = table.add("mooks", count=6, attack=4, damage=2)
    return table.begin("foes"), droids


def test_one_answer_serves_for_the_rest_of_a_group_until_the_turn_ends():
    table, droids = under_fire(me=Player(mastered="swiftness alacrity", attacked=True))
    table.falling("55 51").attack(droids, "me")
    table.answer("waive")  # no Evade
    table.answer("waive")  # no Sidestep
    assert table.attack(droids, "me").verdict == "3 damage"
    assert table.attack(table.add("named"), "me").waiting
    assert table.next_round("foes").attack(droids, "me").waiting


def test_a_hit_that_would_drop_you_is_asked_about_all_the_same():
    table, droids = under_fire(me=Player(mastered="alacrity", attacked=True, damage=42))
    table.falling("55 55").attack(droids, "me")
    table.answer("waive")
    table.attack(droids, "me")
    assert table.answer("mastery:sidestep").verdict == "1 damage"


def test_a_bodyguard_can_leave_a_whole_group_alone():
    guard = Player(TRAINED | {"stat:defence": 4}, weapon="lightsabre", active="bodyguard")
    table, droids = under_fire(me=Player(), guard=guard)
    assert table.falling("11 11").attack(droids, "me").waits_for == "guard"
    table.answer("waive")
    assert table.attack(droids, "me").verdict == "Miss"


def test_a_lone_attacker_has_no_answer_for_all():
    table = Table(me=Player(mastered="swiftness"))
    table.begin().attack(table.add("named"), "me")
    assert list(table.choices) == ["stand", "mastery:evade"]
    assert table.question.title == "A ranged attack, before the dice are rolled"


@pytest.mark.parametrize(("choice", "damage"), [("stand", 6 + 2), ("mastery:sidestep", 6 + 2 - 3)])
def test_a_force_attack_asks_one_question_after_the_roll(choice, damage):
    table = Table(me=Player(mastered="tranquillity alacrity flow-of-the-force"))
    table.hit("me", successes=2, damage=6, weapon_kind=FLING)
    assert list(table.choices) == ["stand", "absorption", "mastery:sidestep"]
    assert not table.answer(choice).waiting
    assert table.state().damage == damage


def test_a_failed_channel_leaves_the_other_answers_open():
    table = Table(me=Player(mastered="tranquillity alacrity"))
    table.hit("me", successes=2, damage=6, weapon_kind=FLING)
    table.answer("channel", real="1 1")
    assert list(table.choices) == ["stand", "top-up", "mastery:sidestep"]
    assert table.answer("mastery:sidestep").verdict == "5 damage, and knocked back"


@pytest.mark.parametrize(
    ("kind", "told"),
    [
        ("Disruption", "Disrupted for 4 turns."),
        ("Grip", "5 damage. You are held."),
        ("Combat Push", "0 damage. They gain a bonus attack on you."),
        ("The Force, with Knockback", "8 damage. You are knocked back."),
    ],
)
def test_taking_a_hit_says_all_that_it_would_do(kind, told):
    table = Table(me=Player(mastered="tranquillity"))
    table.hit("me", successes=2, damage=6, weapon_kind=KIND[kind])
    assert table.choices["stand"].hint == told


def test_a_bodyguard_is_not_asked_to_lend_armour_against_a_grip():
    guard = Player(weapon="lightsabre", active="bodyguard balanced-guard")
    table = Table(me=Player(), guard=guard)
    foe = table.add("named", attack=2, weapon_kind=KIND["Grip"])
    assert table.falling("5").attack(foe, "me").verdict == "5 damage"

"""Bonus attacks, and what a defender does back. The Swordsman has Guns 6 and Defence 2."""

import pytest

from rulesets.core.overruling import RuleRefusal
from tests.rulesets.ush.fights import KIND, NO_STAR_DICE, Table
from tests.rulesets.ush.scenes import TRAINED, Player

SWORD = {"weapon_kind": KIND["Hand weapon"]}
FISTS = {"weapon_kind": KIND["Bare hands"]}


def gunman(active, traits=TRAINED, **play):
    return Table(
        me=Player(traits, weapon="heavy-blaster", active=active, options=NO_STAR_DICE, **play)
    )


def jedi(active="", **play):
    return Table(me=Player(weapon="lightsabre", active=active, options=NO_STAR_DICE, **play))


def test_both_guns_blazing_tapped_after_the_roll_shoots_the_same_target_once_more():
    table = gunman("both-guns-blazing")
    foe, other = table.add("named"), table.add("named")
    table.falling("5111 5511").attack("me", foe)
    assert table.bonus_attacks("me", foe) == []
    table.amend("attack", "amend", how="tap:both-guns-blazing")
    assert (table.bonus_attacks("me", foe), table.bonus_attacks("me", other)) == ([4], [])
    assert table.attack("me", foe).verdict == "7 damage"
    assert (table.bonus_attacks("me", foe), table.health(foe)) == ([], "37 / 50")


@pytest.mark.parametrize(("tapped", "attacks"), [("", 2), ("carnival-of-carnage", 4)])
def test_carnival_of_carnage_gives_two_attacks_on_mooks_or_four(tapped, attacks):
    table = gunman("carnival-of-carnage", tapped=tapped)
    mooks, named = table.add("mooks", count=9), table.add("named")
    for _ in range(attacks):
        assert table.bonus_attacks("me", named) == []
        table.falling("555111").attack("me", mooks)
    assert (table.health(mooks), table.bonus_attacks("me", mooks)) == (
        f"{9 - attacks} of 9 standing",
        [],
    )


def test_carnival_of_carnage_needs_a_different_mook_each_time():
    table = gunman("carnival-of-carnage")
    mooks = table.add("mooks", count=2)
    table.falling("551111 511111").attack("me", mooks)
    assert table.attack("me", mooks).verdict == "Mook hurt; 2 more will drop it"
    table.do("me", "end-turn")
    droid = table.add("supermook", defence=5)
    table.falling("1").attack("me", droid)
    assert (table.bonus_attacks("me", droid), table.bonus_attacks("me", mooks)) == ([], [6])


def test_carnival_of_carnage_gives_nothing_after_a_shot_at_a_named_foe():
    table = gunman("carnival-of-carnage")
    table.falling("1111").attack("me", table.add("named"))
    assert table.bonus_attacks("me", table.add("mooks")) == []


@pytest.mark.parametrize(
    ("tapped", "rolls", "pools"),
    [
        ("", ["555555"], [[]]),
        ("", ["611111", "611"], [[3], []]),
        ("10000-bolts", ["611111", "6111", "61"], [[4], [2], [0]]),
        ("10000-bolts", ["611111", "1111"], [[4], []]),
    ],
)
def test_10000_bolts_follows_a_hit_with_a_smaller_attack(tapped, rolls, pools):
    table = gunman("10000-bolts", tapped=tapped)
    foe = table.add("named", defence=0)
    found = []
    for dice in rolls:
        table.falling(dice).attack("me", foe)
        found.append(table.bonus_attacks("me", foe))
    assert found == pools


def test_a_bonus_attack_works_on_typed_numbers_and_shares_its_actions_stun():
    table = gunman("both-guns-blazing", tapped="both-guns-blazing", stunned=True)
    table.falling("111").attack("me")
    assert (table.bonus_attacks("me", ""), table.state().stunned) == ([3], False)


def test_combat_push_earns_a_bonus_attack_with_a_die_for_each_success():
    table = jedi(mastered="push-pull")
    foe = table.add("named")
    attack = table.falling("5511").attack("me", foe, weapon="mastery:combat-push")
    assert (attack.hurt, table.bonus_attacks("me", foe)) == (False, [10 + 2 - 2])
    table.do("me", "end-turn")
    assert table.bonus_attacks("me", foe) == []


def test_the_games_example_of_a_riposte_follows_the_hit_and_leaves_the_main_attack():
    table = jedi("riposte")
    foe = table.add("named", attack=6, damage=3, **SWORD)
    table.begin("foes").falling("4565").attack(foe, "me")
    assert table.finish().verdict == "6 damage, and open to a Riposte"
    assert table.falling("4" + "2" * 7).attack("me", foe).verdict == "7 damage"
    assert (table.bonus_attacks("me", foe), table.rules_against("me", foe)) == ([], [])


def test_a_tapped_riposte_has_five_more_dice_and_waits_through_one_end_of_turn():
    table = jedi("riposte")
    foe = table.add("named", attack=4, **SWORD)
    table.begin().falling("51").attack(foe, "me")
    table.answer("tap:riposte")
    assert table.next_round().bonus_attacks("me", foe) == [10 + 5 - 2]
    assert table.next_round().bonus_attacks("me", foe) == []


def test_no_riposte_comes_of_a_riposte():
    fencer = {"weapon": "lightsabre", "active": "riposte"}
    table = Table(me=Player(**fencer), npc=Player(**fencer))
    table.falling("41111115").attack("npc", "me")
    table.finish()
    assert table.falling("41111115").attack("me", "npc").verdict == "8 damage"


@pytest.mark.parametrize(
    ("blow", "verdict"),
    [("555111", "Struck down before the blow could fall"), ("551111", "5 damage")],
)
def test_street_fighting_strikes_before_the_attacker_does(blow, verdict):
    table = Table(me=Player(active="street-fighting"))
    mooks = table.add("mooks", count=2, attack=3, damage=4, **SWORD)
    table.attack(mooks, "me")
    waiting = table.answer("tap:street-fighting")
    table.falling(blow + "5").attack("me", mooks)
    table.last = waiting
    assert table.answer("first").verdict == verdict


def test_street_fightings_blow_is_only_for_someone_who_attacks_in_melee():
    table = Table(me=Player(active="street-fighting", tapped="street-fighting"))
    gunner = table.add("named", attack=3)
    assert table.bonus_attacks("me", gunner) == []
    assert not table.falling("1").attack(gunner, "me").waiting


def test_nothing_defends_someone_who_flees_a_melee():
    table = jedi("orthodox-guard", armour_rating=3, mastered="alacrity swiftness")
    foe = table.add("named", attack=4, damage=3, **SWORD)
    attack = table.begin().falling("5511").attack(foe, "me", fleeing=1, cover=2)
    assert (attack.verdict, table.rules_against(foe, "me", "0")) == ("5 damage", [])


@pytest.mark.parametrize(
    "play",
    [
        {"weapon": "lightsabre", "active": "charge"},
        {"mastered": "leaping", "invoked": {"defensive-leap": 1}},
        {"weapon": "knife", "active": "whirling-strike", "tapped": "whirling-strike", "hits": 1},
    ],
)
def test_some_can_leave_a_melee_safely(play):
    table = Table(me=Player(**play))
    with pytest.raises(RuleRefusal, match="A safe retreat"):
        table.attack(table.add("named", **SWORD), "me", fleeing=1)


def test_cleave_does_not_work_on_a_bonus_attack():
    table = jedi("cleave")
    assert (
        table.falling("4" * 10).attack("me", table.add("mooks"), fleeing=1).verdict == "Mook down"
    )


def test_cleave_carries_on_into_another_group():
    table = jedi("cleave")
    first, second = table.add("mooks", count=1), table.add("mooks", count=2)
    table.falling("4444442222").attack("me", first, **{f"swept-{second}": 1})
    assert (table.health(first), table.health(second)) == ("0 of 1 standing", "1 of 2 standing")


def test_the_games_example_of_cleaves_tap_ignores_the_next_six_successes_of_mooks():
    table = jedi("cleave")
    mooks, named = table.add("mooks", count=9, attack=6, damage=2), table.add("named", attack=3)
    with pytest.raises(RuleRefusal, match="When to tap"):
        table.do("me", "tap", schtick="cleave")
    table.falling("4444442222").attack("me", mooks)
    table.amend("attack", "amend", how="tap:cleave")
    table.do("me", "end-turn")
    assert table.falling("5").attack(named, "me").verdict == "7 damage"
    verdicts = [table.falling("5555").attack(mooks, "me").verdict for _ in range(3)]
    assert verdicts == ["Miss", "4 damage", "6 damage"]


# Reflection


def test_reflection_kills_one_mook_a_turn_or_three_when_tapped():
    table = jedi("reflection")
    mooks = table.add("mooks", count=9, attack=4)
    assert (
        table.falling("34").attack(mooks, "me").verdict
        == "Miss, and sent back, which drops the mook"
    )
    table.falling("44").attack(mooks, "me")
    table.answer("tap:reflection")
    for _ in range(2):
        table.falling("44").attack(mooks, "me")
    assert table.health(mooks) == "6 of 9 standing"


def test_a_reflected_bolt_does_its_base_damage_and_undo_takes_it_back():
    table = Table(
        me=Player(weapon="lightsabre", active="reflection"), npc=Player(weapon="heavy-blaster")
    )
    table.falling("1123").attack("npc", "me")
    assert table.state("npc").damage == 3
    table.undo()
    assert (table.state("npc").damage, table.state().reflected) == (0, 0)


@pytest.mark.parametrize("kind", ["Slow missile", "Rocket", "Energy blast", "The Force"])
def test_only_a_bolt_can_be_reflected(kind):
    table = jedi("reflection")
    foe = table.add("named", attack=3, weapon_kind=KIND[kind])
    assert table.falling("11").attack(foe, "me").verdict == "Miss"


# A lightsabre's edge


@pytest.mark.parametrize(
    ("kind", "weapon", "health"),
    [
        ("named", SWORD, "44 / 50, weapon cut"),
        ("named", FISTS, "38 / 50"),
        ("named", {"weapon_kind": KIND["Electro staff"]}, "50 / 50"),
        ("mooks", SWORD, "4 of 5 standing"),
    ],
)
def test_a_melee_attack_with_no_successes_runs_onto_a_lightsabre(kind, weapon, health):
    table = jedi()
    foe = table.add(kind, attack=4, rating=2, **weapon)
    table.falling("12").attack(foe, "me")
    assert table.health(foe) == health


def test_a_stat_line_whose_weapon_is_cut_is_left_its_hands():
    table = jedi()
    foe = table.add("named", attack=4, **SWORD)
    table.falling("12 55").attack(foe, "me")
    assert table.rules_against(foe, "me", "0") == ["A cut weapon"]
    assert table.attack(foe, "me").verdict == "3 damage"


def test_a_sheet_loses_its_weapon_unless_a_tap_mends_the_miss():
    table = Table(me=Player(weapon="knife", active="power-attack"))
    foe = table.add("named", weapon_kind=KIND["Lightsabre"])
    table.falling("111111 51").attack("me", foe)
    assert (table.state().weapon, table.state().damage) == ("bare-hands", 6)
    table.amend("attack", "amend", how="tap:power-attack")
    assert (table.state().weapon, table.state().damage, table.foe(foe)["taken"]) == ("knife", 0, 5)

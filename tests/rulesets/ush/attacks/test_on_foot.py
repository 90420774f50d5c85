"""Attacks on foot. The Swordsman has Guns 6, Combat 6, Lightsabre 10, Defence 2 and health 50."""

import pytest

from rulesets.core import BadInput
from rulesets.core.encounter import Rated
from tests.rulesets.ush.fights import KIND, NO_STAR_DICE, Table
from tests.rulesets.ush.scenes import Player


def test_defence_comes_off_the_pool_and_parry_cover_and_armour_off_the_hit():
    table = Table(me=Player(weapon="heavy-blaster"))
    foe = table.add("named", defence=1, parry=1, rating=1, armour=1)
    attack = table.falling("66551").attack("me", foe, cover=1)
    assert (attack.verdict, table.health(foe)) == ("3 damage", "47 / 50")
    assert attack.declared.roll.summary == "4 successes"


@pytest.mark.parametrize(
    ("count", "dice", "left"),
    [(5, "4444442222", "3 of 5"), (5, "4444422222", "4 of 5"), (1, "4444442222", "0 of 1")],
)
def test_cleave_drops_two_of_the_tables_mooks_if_there_are_two(count, dice, left):
    table = Table(me=Player(weapon="lightsabre", active="cleave", options=NO_STAR_DICE))
    mooks = table.add("mooks", count=count)
    attack = table.falling(dice).attack("me", mooks)
    assert table.health(mooks) == f"{left} standing"
    assert attack.verdict == ("2 mooks down" if left == "3 of 5" else "Mook down")


def test_successes_on_a_mook_are_kept_for_the_next_attack():
    table = Table(me=Player(weapon="knife"))
    mooks = table.add("mooks", count=2)
    table.falling("551111 511111").attack("me", mooks)
    table.do("me", "end-turn")
    assert table.attack("me", mooks).verdict == "Mook down"
    assert table.health(mooks) == "1 of 2 standing"


def test_twirl_drops_several_of_a_group_and_is_then_used_up():
    table = Table(me=Player(weapon="lightsabre", mastered="balance", options=NO_STAR_DICE))
    mooks = table.add("mooks", count=5)
    table.do("me", "mastery", mastery="twirl")
    assert table.falling("44411").attack("me", mooks).verdict == "3 mooks down"
    assert table.offers("me", mooks)["weapon"].pool.shown == 10


def test_no_switch_left_on_the_sheet_bears_on_an_attack():
    stale = {"target": "mook", "attack_modifier": 6, "target_defence": 1, "target_parry": 9}
    table = Table(me=Player(weapon="heavy-blaster", **stale))
    assert table.falling("511111").attack("me").verdict == "4 damage, before any armour"


def test_the_kind_of_threat_comes_from_the_weapon_and_not_from_the_sheet():
    fists = {"active": "impervious", "tapped": "impervious", "threat": "barehanded", "cover": 5}
    table = Table(me=Player(**fists))
    table.hit("me", successes=2, damage=4, weapon_kind=KIND["Gun"])
    assert table.state().damage == 6 - 3
    table.hit("me", successes=2, damage=4, weapon_kind=KIND["Bare hands"])
    assert table.state().damage == 3


def test_a_stat_lines_lightsabre_hits_on_four_and_ignores_armour_rating():
    table = Table(me=Player(weapon="heavy-blaster", armour_rating=3, threat="gun"))
    foe = table.add("named")
    sabre = {"attack": 6, "damage": 6, "weapon_kind": KIND["Lightsabre"]}
    table.foe(foe).weapons = [Rated(name="Pistol"), Rated(name="Sabre", stats=sabre)]
    assert table.falling("4444").attack(foe, "me", weapon=1).verdict == "10 damage"


def test_burst_fire_comes_after_defence():
    table = Table(me=Player())
    droids = table.add("mooks", attack=1, weapon_kind=KIND["Gun with burst fire"])
    assert table.offers(droids, "me")["0"].pool.shown == 2


def test_a_tap_after_the_roll_changes_the_result_and_undo_restores_both_sides():
    table = Table(me=Player(weapon="lightsabre", active="forward-guard"))
    foe = table.add("supermook", health=20, defence=5)
    assert table.falling("4222222222 4442222222").attack("me", foe).verdict == "7 damage"
    assert table.amend("attack", "amend", how="tap:forward-guard").verdict == "10 damage"
    assert table.health(foe) == "10 / 20"
    table.undo()
    assert (table.health(foe), table.state().tapped) == ("20 / 20", ())


def test_a_tap_that_adds_only_damage_can_follow_the_roll():
    table = Table(me=Player(weapon="heavy-blaster", active="eagle-eye"))
    foe = table.add("named", defence=0)
    table.falling("555111").attack("me", foe)
    assert table.amend("attack", "amend", how="tap:eagle-eye").verdict == "9 damage"


def test_a_force_attack_is_paid_for_and_meets_force_defence():
    table = Table(me=Player(mastered="precision lifting"))
    foe = table.add("named", defence=3, force_defence=1)
    pools = {key: offer.pool.shown for key, offer in table.offers("me", foe).items()}
    assert (pools["mastery:fling"], pools["mastery:bombard"]) == (7 - 1, 7 - 3)
    attack = table.falling("551111").attack("me", foe, weapon="mastery:fling")
    assert (attack.verdict, table.state().force_used) == ("8 damage, and knocked back", 1)
    table.do("me", "end-turn")
    table.falling("5111111").attack("me", table.add("mooks"), weapon="mastery:grip")
    assert table.state().force_used == 1


def test_a_stun_halves_the_targets_next_attack_and_no_other():
    table = Table(me=Player(weapon="knife", active="focussed-blow"))
    foe = table.add("named", attack=10, defence=2)
    assert table.falling("6611 111").attack("me", foe).verdict == "4 damage, and stunned"
    table.attack(foe, "me")
    assert table.offers(foe, "me")["0"].pool.shown == 10 - 2


def test_typed_numbers_give_the_result_that_a_stat_line_does():
    numbers = {"defence": 1, "parry": 1, "rating": 2, "armour": 1}
    table = Table(me=Player(weapon="heavy-blaster")).falling("66551 66551")
    typed = table.attack("me", **numbers)
    table.do("me", "end-turn")
    assert typed.verdict == table.attack("me", table.add("named", **numbers)).verdict == "3 damage"


def test_a_group_that_fell_while_the_attack_waited_is_left_alone():
    table = Table(me=Player(weapon="knife"))
    mooks = table.add("mooks", count=1)
    table.attack("me", mooks, own_dice=1)
    table.move("drop", foe=mooks)
    assert table.answer(real="555555").verdict == "Already out of the fight"
    assert table.foe(mooks)["down"] == 1


@pytest.mark.parametrize("fields", [{}, {"successes": 2}, {"faces": "79", "damage": 1}])
def test_a_typed_hit_needs_its_numbers(fields):
    with pytest.raises(BadInput, match="Type"):
        Table(me=Player()).hit("me", **fields)


# Answering


def facing(attack=6, **player):
    table = Table(me=Player(**player))
    return table, table.add("named", attack=attack, damage=4)


def test_a_defender_with_no_real_choice_is_not_asked():
    table, foe = facing(weapon="lightsabre", active="forward-guard cleave")
    assert table.falling("5511").attack(foe, "me").verdict == "6 damage"


def test_a_tap_that_raises_defence_is_offered_before_the_roll_with_its_odds():
    table, foe = facing(attack=8, active="dodge-and-weave")
    attack = table.falling("5").attack(foe, "me")
    assert attack.declared.roll is None
    odds = [choice.chance for choice in table.choices.values()]
    assert odds == pytest.approx([(2 / 3) ** 5, 2 / 3])
    assert table.answer("tap:dodge-and-weave").verdict == "1 damage"
    assert table.state().tapped == ("dodge-and-weave",)


def test_a_tap_that_was_passed_over_still_gives_its_armour_after_the_roll():
    table, foe = facing(active="dodge-and-weave")
    table.falling("555").attack(foe, "me")
    table.answer("stand")
    assert table.answer("tap:dodge-and-weave").verdict == f"{4 + 3 - 5} damage"


def test_evade_halves_one_enemys_pool_for_the_turn_before_defence_comes_off():
    table, foe = facing(attack=10, mastered="swiftness")
    table.falling("111").attack(foe, "me")
    assert table.answer("mastery:evade").verdict == "Miss"
    other = table.add("named", attack=10)
    assert (table.pool(foe, "me", "0"), table.pool(other, "me", "0")) == (5 - 2, 10 - 2)
    table.do("me", "end-turn")
    assert (table.state().force_used, table.pool(foe, "me", "0")) == (1, 10 - 2)


def test_co_ordination_costs_the_turns_attack_and_makes_shots_need_sixes():
    table, foe = facing(learned="co-ordination")
    table.falling("5555 5556").attack(foe, "me")
    assert table.answer("forgo").verdict == "Miss"
    assert table.attack(foe, "me").verdict == "5 damage"
    with pytest.raises(BadInput, match="gave up"):
        table.attack("me", foe)
    table.do("me", "end-turn")
    assert table.rules_against("me", foe) == []


def test_a_tap_for_parry_is_offered_only_after_a_hit_and_says_what_it_would_leave():
    table, foe = facing(attack=8, weapon="lightsabre", active="orthodox-guard")
    assert table.falling("1111 5551").attack(foe, "me").verdict == "Miss"
    table.attack(foe, "me")
    assert [choice.hint for choice in table.choices.values()] == ["7 damage.", "5 damage."]
    table.answer("tap:orthodox-guard")
    assert table.state().damage == 5


def test_sidestep_is_paid_for_and_used_up_by_one_typed_hit():
    table, _ = facing(mastered="alacrity")
    table.hit("me", successes=1, damage=4)
    assert table.answer("mastery:sidestep").verdict == "2 damage"
    assert (table.state().force_used, table.state().invoked) == (1, {})


def test_a_nominated_enemy_stays_nominated_for_the_turn_and_no_other_can_be():
    table, foe = facing(weapon="lightsabre", active="focussed-guard")
    other = table.add("named", attack=6, damage=4)
    table.falling("51 51 61").attack(foe, "me")
    assert table.answer("nominate").verdict == "Miss"
    assert table.attack(foe, "me").verdict == "Miss"
    assert table.attack(other, "me").verdict == "5 damage"


def test_an_npc_is_asked_again_when_the_attacker_strengthens_the_blow():
    me = Player(weapon="lightsabre", active="forward-guard")
    table = Table(me=me, npc=Player(weapon="lightsabre", active="orthodox-guard"))
    table.falling("4" + "2" * 10 + "4444" + "2" * 6).attack("me", "npc")
    table.answer("stand")
    assert table.amend("attack", "amend", how="tap:forward-guard").waits_for == "npc"
    assert table.state("npc").damage == 0
    assert table.answer("tap:orthodox-guard").verdict == "9 damage"


def test_an_attack_that_waits_outlasts_the_fight():
    table, foe = facing(active="dodge-and-weave")
    table.move("start")
    table.attack(foe, "me")
    table.move("group", name="end-fight")
    assert table.falling("511").finish().verdict == "4 damage"


# Real dice


def test_the_gm_rolls_real_dice_once_the_pool_is_known():
    table, foe = facing(attack=9, active="dodge-and-weave")
    table.move("set-up", real_dice=1)
    table.falling("").attack(foe, "me")
    table.answer("tap:dodge-and-weave")
    assert (table.last.waits_for, table.choices["roll"].pool.shown) == (foe, 2)
    assert table.answer(real="6 6").verdict == "1 damage"


def test_real_dice_typed_before_the_answer_are_kept():
    table, foe = facing(active="dodge-and-weave")
    table.falling("").attack(foe, "me", real="6 5 1")
    assert table.finish().verdict == "5 damage"
    assert table.last.step("roll").roll.real


def test_eye_of_the_storm_parries_a_rocket_by_every_route():
    table = Table(me=Player(weapon="light-blaster", active="eye-of-the-storm"))
    rocket = {"damage": 4, "weapon_kind": KIND["Slow missile"]}
    table.falling("5551").attack(table.add("named", attack=6, **rocket), "me")
    assert table.answer("stand").verdict == "6 damage"
    table.hit("me", successes=3, **rocket)
    assert table.answer("stand").verdict == "6 damage"
    switched = Player(weapon="light-blaster", active="eye-of-the-storm", threat="missile")
    assert switched.live("parry") == 1


def test_someone_who_is_down_cannot_attack():
    table = Table(me=Player(weapon="lightsabre", damage=50))
    with pytest.raises(BadInput, match="Me is down"):
        table.attack("me", table.add("mooks"))


# Secrets


def seen_by_a_player(table, foe):
    attack = table.last
    rolls = [step.roll for step in attack.steps if step.roll and step.who == "me"]
    rows = [row.label if row.tells == foe else row for row in attack.rows]
    return attack.verdict, rolls, rows


def test_offers_are_the_same_whatever_a_secret_targets_numbers():
    table = Table(me=Player(weapon="heavy-blaster"))
    weak, strong = table.add("named", defence=0), table.add("named", defence=9, parry=2)
    offers = table.as_player().offers("me", weak)
    assert offers == table.offers("me", strong)
    assert (offers["weapon"].pool.shown, offers["weapon"].chance) == (6, None)


def test_a_hit_on_a_secret_target_looks_the_same_whatever_its_parry_armour_and_health():
    seen = []
    for numbers in ({}, {"parry": 1, "rating": 2, "armour": 1, "strength": 5}):
        table = Table(me=Player(weapon="heavy-blaster"))
        foe = table.add("named", defence=2, **numbers)
        table.as_player().falling("5551").attack("me", foe)
        seen.append(seen_by_a_player(table, foe))
    assert seen[0] == seen[1]
    assert "Defence" not in str(seen[0])
    assert [row.shown for row in table.last.rows if "Damage" in row.label] == ["6"]


def test_a_tap_still_meets_all_of_a_secret_defence_that_took_every_die():
    table = Table(me=Player(weapon="lightsabre", active="forward-guard"))
    foe = table.add("named", defence=20)
    assert table.as_player().falling("44422").attack("me", foe).verdict == "Miss"
    table.amend("attack", "amend", how="tap:forward-guard")
    assert table.health(foe) == "41 / 50"


def test_a_secret_attacker_gives_no_odds_and_shows_only_its_successes():
    seen = []
    for attack, dice in ((5, "51"), (8, "51111")):
        table, foe = facing(attack=attack, active="dodge-and-weave")
        table.as_player().falling(dice).attack(foe, "me")
        question = table.question
        table.answer("stand")
        seen.append((question, seen_by_a_player(table, foe)))
    assert seen[0] == seen[1]


def test_real_dice_at_a_secret_target_are_typed_whole_and_its_defence_is_picked_off_blind():
    table = Table(me=Player(weapon="heavy-blaster"))
    foe = table.add("named", defence=2)
    table.as_player().falling("00").attack("me", foe, real="6 6 5 1 1 1")
    assert (table.last.declared.roll.summary, table.health(foe)) == ("1 success", "46 / 50")

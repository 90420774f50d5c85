"""A sheet attacks."""

import pytest

from rulesets.core import BadInput
from rulesets.core.encounter import Rated
from tests.rulesets.fate.attacks.arenas import (
    SHOOT,
    arena_of,
    free_invokes,
    labels,
    officer,
    party_of,
    shoot,
)
from tests.rulesets.fate.scenes import CAPTAIN, JEDI


def test_a_shot_at_a_stat_line_takes_one_tap():
    arena = arena_of()
    arena.move("set-up", real_dice=0)
    foe = officer(arena, defend=20)
    assert arena.attack("ansa", foe, weapon=SHOOT).stage == "done"


def test_the_shifts_are_the_attack_less_the_defence_plus_the_weapon():
    arena = arena_of()
    foe = officer(arena)
    attack = shoot(arena, foe, "+1", "0", weapon_value=2)
    assert attack.verdict == "A hit of 4 shifts: box 2 and a mild consequence"
    assert (arena.foe(foe)["box_2"], arena.foe(foe)["mild"]) == (1, 1)
    assert free_invokes(arena) == ["Officer’s mild consequence"]
    arena.undo()
    assert (arena.fight.glance(arena.foe(foe)).health, free_invokes(arena)) == ("Unhurt", [])


def test_a_roll_in_an_attack_claims_no_verdict():
    arena = arena_of()
    roll = shoot(arena, officer(arena), "-4", "0").declared.roll
    assert (roll.summary, roll.detail) == ("Poor (−1)", "[−4] Shoot +3")


def test_a_tie_gives_the_attacker_a_boost_unless_a_weapon_makes_it_a_hit():
    arena = arena_of()
    foe = officer(arena)
    assert shoot(arena, foe, "-1", "0").verdict == "A tie, and a boost for Ansa"
    assert shoot(arena, foe, "-1", "0", weapon_value=1).verdict == "A hit of 1 shift: box 1"
    assert free_invokes(arena) == ["An opening on Officer"]


def test_a_boost_serves_a_later_roll_and_never_the_one_that_won_it():
    arena = arena_of()
    foe = officer(arena)
    shoot(arena, foe, "-1", "0")
    with pytest.raises(BadInput, match="no free invoke"):
        arena.amend("attack", "invoke", aspect="An opening on Officer", free=1)
    shoot(arena, foe, "-1", "0")
    attack = arena.amend("attack", "invoke", aspect="An opening on Officer", free=1)
    assert attack.verdict == "A hit of 2 shifts: box 2"
    assert free_invokes(arena) == []  # the first is spent, and the second tie is no more


def test_with_style_the_attacker_may_trade_a_shift_for_a_boost():
    arena = arena_of()
    foe = officer(arena)
    shoot(arena, foe, "+2", "0")
    assert labels(arena) == ["Hit for 3", "Hit for 2, and gain a boost"]
    assert arena.answer("boost").verdict == "A hit of 2 shifts: box 2, and a boost for Ansa"


def test_a_shift_that_would_be_wasted_becomes_a_boost_unasked():
    arena = arena_of()
    foe = arena.add("mob", count=1, skill=1)
    attack = shoot(arena, foe, "+2", "0")
    assert attack.verdict == "A hit of 3 shifts: all taken out, and a boost for Ansa"


def test_a_stat_line_that_defends_with_style_spends_its_boost_on_its_next_attack():
    arena = arena_of()
    foe = officer(arena)
    assert shoot(arena, foe, "-4", "0").verdict == "Defended with style, and a boost for Officer"
    assert arena.offers(foe, "ansa")["0"].pool.shown == "+6"
    arena.attack(foe, "ansa")
    assert arena.offers(foe, "ansa")["0"].pool.shown == "+4"


def test_only_a_hit_waits_for_the_gms_nod():
    arena = arena_of()
    foe = officer(arena)
    arena.move("set-up", nod=1)
    arena.fight.as_gm = False
    assert shoot(arena, foe, "-4", "0").stage == "done"
    assert (shoot(arena, foe, "0", "0").stage, arena.foe(foe)["box_1"]) == ("nod", 0)
    assert (arena.nod().stage, arena.foe(foe)["box_1"]) == ("done", 1)


def test_a_mob_defends_with_teamwork_and_spare_shifts_carry_on():
    arena = arena_of()
    foe = arena.add("mob", count=3, skill=2)  # Fair, and +2 for two helpers
    attack = shoot(arena, foe, "+3", "0", weapon_value=1)
    assert attack.verdict == "A hit of 3 shifts: 1 taken out, and the next ticks box 1"


def test_a_listed_skill_defends_when_it_suits_the_attack():
    arena = arena_of()
    foe = officer(arena)
    arena.foe(foe).skills = [Rated(name="Will", stats={"rating": 5})]
    pools = []
    for skill in ("skill:provoke", SHOOT):
        arena.attack("ansa", foe, weapon=skill)
        pools.append(arena.question.choices[0].pool.shown)
    assert pools == ["+5", "+2"]


def test_the_rollers_switches_play_no_part_in_an_attack():
    arena = arena_of(CAPTAIN | {"skill:fight": 2})
    arena.do("ansa", "roller", skill=SHOOT, modifier=4, sabers=1, against=8)
    offers = arena.offers("ansa")
    assert (offers[SHOOT].pool.shown, offers["skill:fight"].pool.shown) == ("+3", "+2")


def test_against_a_trained_lightsaber_fight_is_rolled_as_lightsaber():
    arena = arena_of(CAPTAIN | {"skill:fight": 3}, npc=JEDI)
    assert arena.offers("ansa", "vex")["skill:fight"].pool.shown == "0"
    arena.attack("vex", "ansa", weapon="extra-skill:force/lightsaber")
    assert labels(arena) == ["Athletics", "Lightsaber", "Another skill"]


@pytest.mark.parametrize(("companion", "rating"), [(CAPTAIN, "+3"), (JEDI, "0")])
def test_fight_wields_a_lightsaber_only_while_nobody_in_the_fight_is_trained(companion, rating):
    arena = party_of(ansa=CAPTAIN | {"skill:fight": 3}, tesh=companion)
    foe = officer(arena)
    assert arena.offers("ansa", foe, saber=1)["skill:fight"].pool.shown == rating
    assert arena.offers("ansa", foe)["skill:fight"].pool.shown == "+3"


def test_with_nobody_trained_fight_parries_a_lightsaber_too():
    arena = arena_of(CAPTAIN | {"skill:fight": 3}, npc=CAPTAIN)
    arena.attack("vex", "ansa", weapon="skill:fight", saber=1)
    best = arena.question.choices[0]
    assert (best.label, best.pool.shown) == ("Fight", "+3")


def test_the_trained_cannot_parry_with_fight_what_they_force_to_be_rolled_as_lightsaber():
    arena = arena_of(JEDI | {"skill:fight": 4}, npc=CAPTAIN)
    arena.attack("vex", "ansa", weapon="skill:fight")
    assert labels(arena) == ["Alter", "Control", "Lightsaber", "Athletics", "Another skill"]


def test_the_weapon_in_hand_arms_neither_provoke_nor_guns_which_have_an_option_for_once():
    arena = arena_of()
    foe = officer(arena)

    def armed(**options):
        offers = arena.offers("ansa", foe, **options).values()
        return {offer.name for offer in offers if "Weapon:2" in offer.hint}

    assert armed(weapon_value=2) == {"Shoot", "Fight"}
    assert armed(other_weapon=2) == {"Provoke", "Guns"}


def test_a_weapon_in_hand_does_not_add_to_a_force_weapon():
    arena = arena_of(JEDI, play={"lasting": [{"name": "Fists", "weapon": 2, "rounds": 1}]})
    assert "Weapon:2" in arena.offers("ansa", weapon_value=1)["skill:fight"].hint

"""Grenades, medpacs and shots, and weapons that change hands in the middle of things."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput, Item
from rulesets.core.gear.moves import STASH, Holder, move_item
from rulesets.core.gear.stacks import counts
from tests.rulesets.d6.scenes import D6Arena, D6Driver, person

GRENADE = "weapon:frag-grenade"
PISTOL = "weapon:blaster-pistol"
FRAGS = Item(key=GRENADE, name="Frag grenade", quantity=2)
BIG_ONE = Item(key=GRENADE, name="Big one", own={"damage": "7D"}, tag=2)


def fight(*gear):
    arena = D6Arena(hero=person(gear=gear), rival=person())
    arena.stock("officer")
    arena.stock("officer")
    arena.move("start")
    return arena


def test_a_throw_lowers_its_own_stack_whether_it_hits_or_not():
    arena = fight(FRAGS, BIG_ONE)
    assert not arena.attack("hero", weapon=GRENADE, real=4).hit
    assert counts(arena.builds["hero"].gear) == {"Frag grenade": 1, "Big one": 1}


def test_the_last_grenade_resolves_with_its_own_damage():
    arena = fight(FRAGS, BIG_ONE)
    arena.attack("hero", "rival", weapon=f"{GRENADE}~2", real=15)
    assert counts(arena.builds["hero"].gear) == {"Frag grenade": 2}
    arena.answer("stand", own_dice=1)
    assert list(arena.pools.values()) == ["7D"]
    assert arena.rolls(20, 15).verdict == "Wounded"


def test_one_blast_reaches_more_targets_until_the_round_ends():
    arena = fight(FRAGS.but(quantity=1))
    arena.attack("hero", weapon=GRENADE, real=15)
    offers = arena.offers("hero", "2", zone=1)
    assert GRENADE not in offers
    assert offers["same-blast"].hint == "Damage 4D · short range · within 4 m · thrown with 15"
    assert arena.attack("hero", "2", weapon="same-blast").weapon == "Frag grenade, same blast"
    arena.move("next-round")
    assert "same-blast" not in arena.offers("hero", "2")


def test_the_same_blast_uses_no_second_grenade():
    arena = fight(FRAGS)
    arena.attack("hero", weapon=GRENADE, real=15)
    arena.attack("hero", "2", weapon="same-blast")
    assert counts(arena.builds["hero"].gear) == {"Frag grenade": 1}


def test_a_blast_reaches_each_target_once():
    arena = fight(FRAGS)
    arena.attack("hero", "rival", weapon=GRENADE, real=4)
    arena.attack("hero", "2", weapon="same-blast")
    for target in ("rival", "2"):
        with pytest.raises(BadInput, match="has been in this blast"):
            arena.attack("hero", target, weapon="same-blast")
    assert not arena.offers("hero", "1")["same-blast"].refusal


def test_the_throw_and_any_point_spent_on_it_stand_for_everyone_in_the_blast():
    arena = fight(FRAGS)
    arena.attack("hero", "1", weapon=GRENADE, real=4)
    assert arena.offers("hero", "rival")["same-blast"].chance == 0
    arena.amend("attack", "spend-cp", real=2)
    second = arena.attack("hero", "rival", weapon="same-blast")
    assert (second.rows[0].shown, second.verdict, second.declared.roll) == ("6", "Missed", None)


def test_another_attack_ends_a_blast():
    arena = fight(FRAGS)
    arena.attack("hero", weapon=GRENADE, real=4)
    arena.attack("hero", weapon="weapon:unarmed", real=2)
    assert "same-blast" not in arena.offers("hero", "2")


def test_a_launchers_blast_takes_one_shot_for_all_its_targets():
    arena = fight(Item(key=GRENADE, name="Launcher", own={"ammo": 6}))
    arena.attack("hero", "1", weapon=GRENADE, real=4)
    arena.attack("hero", "2", weapon="same-blast")
    assert arena.builds["hero"].play["shots_fired"] == {"frag-grenade": 1}


def test_a_program_can_roll_the_damage_of_the_last_grenade():
    driver = D6Driver(person(gear=[BIG_ONE]))
    driver.do("attack", weapon="frag-grenade~2", real=15)
    assert driver.build.gear == ()
    driver.do("roll", **driver.check.follow[1].fields)
    assert driver.check.code == "6D"
    with pytest.raises(BadInput, match="not carrying"):
        driver.do("attack", weapon="frag-grenade~2")


def test_a_launcher_counts_shots_and_is_kept():
    driver = D6Driver(person(gear=[Item(key=GRENADE, name="Launcher", own={"ammo": 6})]))
    driver.do("attack", weapon="frag-grenade")
    assert [line.shots for line in driver.panel("play").weapons] == [5]


def test_plain_medpacs_are_used_before_one_that_is_kept_back():
    special = Item(key="gear:medpac", name="Medpac", note="For the senator")
    plain = Item(key="gear:medpac", name="Medpac #2", tag=2, quantity=2)
    driver = D6Driver(person(gear=[special, plain], play={"wound": "incapacitated"}))
    driver.do("medpac", real=10)
    assert counts(driver.build.gear) == {"Medpac": 1, "Medpac #2": 1}
    assert "Used 1 × Medpac #2." in driver.check.reminders
    driver.do("medpac", item="Medpac", real=10)
    assert counts(driver.build.gear) == {"Medpac #2": 1}


def test_an_attack_that_waits_keeps_its_damage_when_the_weapon_goes():
    arena = fight(Item(key=PISTOL, name="Hot shot", own={"damage": "5D+1"}))
    arena.attack("hero", "rival", weapon=PISTOL, real=15)
    arena.builds["hero"] = replace(arena.builds["hero"], gear=())
    arena.answer("stand", own_dice=1)
    assert list(arena.pools.values()) == ["5D+1"]


def holder(who, gear=(), fired=0):
    build = person(gear=gear, play={"shots_fired": {"blaster-pistol": fired} if fired else {}})
    return Holder(who, who, build.gear, build=build)


def test_an_empty_pistol_is_still_empty_after_the_stash_and_under_another_key():
    giver = holder("a", [PISTOL], fired=100)
    taker = holder("b", [Item(key=PISTOL, name="Bo")], fired=3)
    stash = Holder(STASH, "the stash")
    move_item(giver, stash, "Blaster pistol", 1)
    move_item(stash, taker, "Blaster pistol", 1)
    assert giver.build.play["shots_fired"] == {}
    assert taker.build.play["shots_fired"] == {"blaster-pistol": 3, "blaster-pistol~2": 100}


def test_an_empty_pistol_is_kept_apart_from_a_loaded_one_just_like_it():
    taker = holder("b", [PISTOL], fired=3)
    move_item(holder("a", [PISTOL], fired=100), taker, "Blaster pistol", 1)
    assert taker.build.play["shots_fired"] == {"blaster-pistol": 3, "blaster-pistol~2": 100}

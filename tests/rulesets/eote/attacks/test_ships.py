"""The freighter is silhouette 4, with armour 3 and defense 1. Its cannon deals 6, critical 3."""

from dataclasses import replace

import pytest

from tests.rulesets.arena import Arena
from tests.rulesets.eote.scenes import EOTE, dogfight, person, play_of, pool_of, ship

CANNON = "fire:gunnery:medium-laser-cannon"


def test_a_gunner_fires_at_the_gms_ship_and_not_at_the_numbers_left_on_their_own():
    arena = dogfight(enemy={"silhouette": 9, "defense": 3, "armor": 9, "evading": True})
    assert arena.offers("gunner", "1")[CANNON].aboard
    assert pool_of(arena, "gunner", "1") == "yggpp"
    assert arena.attack("gunner", "1", real="1s").verdict == "5 hull trauma"
    assert arena.attack("gunner", "1", real="1s").verdict == "5 hull trauma; out of the fight"


def test_a_typed_enemy_ship_sets_the_pool_and_takes_off_its_armour():
    arena = dogfight()
    typed = {"silhouette": 2, "defense": 1, "evading": 1, "armor": 4}
    assert pool_of(arena, "gunner", weapon=CANNON, **typed) == "yggrppk"
    assert arena.attack("gunner", weapon=CANNON, real="2s", **typed).verdict == "4 hull trauma"


def test_a_gun_that_cannot_reach_says_so():
    arena = dogfight(enemy={"range": "short"})
    assert "close range" in arena.offers("gunner", "1")[CANNON].breaches[0].why


def test_a_hit_on_the_ship_harms_the_hull_and_not_the_pilot():
    arena = dogfight()
    assert pool_of(arena, "1", "ship") == "yggppk"
    arena.attack("1", "ship", real="2s")
    assert (play_of(arena, "ship").hull, play_of(arena, "pilot").wounds) == (5, 0)


def test_the_ship_turns_its_best_zone_to_an_attack_unless_the_gm_names_one():
    arena = dogfight(angled={"fore": -1, "aft": 1})
    assert (pool_of(arena, "1", "ship"), pool_of(arena, "1", "ship", zone=1)) == (
        "yggppkk",
        "yggpp",
    )


def test_the_pilots_talents_guard_the_ship():
    traits = {"talent:tricky-target": 1, "talent:defensive-driving": 1}
    plain, tricky = (dogfight(held, "wayfarer-class-medium-freighter") for held in ((), traits))
    assert (pool_of(plain, "1", "ship"), pool_of(tricky, "1", "ship")) == ("yggpkk", "yggppkkk")


def test_the_gm_buys_a_linked_hit_or_a_critical_with_a_fighters_advantage():
    arena = dogfight()
    arena.attack("1", "ship", real="1s 3a")
    assert [choice.key for choice in arena.question.choices][:2] == ["critical", "quality:linked"]
    assert arena.answer("quality:linked").verdict == "8 hull trauma"


def test_hold_together_asks_the_pilot_and_turns_the_damage_into_strain():
    arena = dogfight({"talent:hold-together": 1})
    assert arena.attack("1", "ship", real="1s").stage == "done"
    arena.do("pilot", "destiny-set", light=1)
    assert arena.attack("1", "ship", real="2s").waits_for == "pilot"
    arena.answer("hold")
    state = play_of(arena, "ship")
    assert (state.hull, state.strain, arena.fight.shared["light"]) == (4, 5, 0)


def test_timed_volleys_add_a_system_strain_to_each_hit():
    arena = dogfight(effects=[{"kind": "pummel", "rounds": 1, "by": "pilot"}])
    assert arena.attack("gunner", "1", real="1s").verdict == "5 hull trauma and 1 system strain"


@pytest.mark.parametrize(("armour", "hull"), [(0, 1), (1, 0)])
def test_a_hand_weapon_needs_ten_damage_for_each_point_of_armour_and_hull(armour, hull):
    arena = Arena(me=person(carrying=["weapon:blaster-rifle"]))
    speeder = arena.add("ship", soak=armour)
    arena.attack("me", speeder, real="3s")
    assert arena.foe(speeder)["wounds"] == hull


def test_a_ships_gun_deals_ten_times_its_damage_to_a_person():
    arena = dogfight()
    rival = arena.add("rival", soak=4)
    assert pool_of(arena, "gunner", rival, CANNON) == "yggpppp"
    assert arena.offers("gunner", rival)[CANNON].unusual
    arena.attack("gunner", rival, weapon=CANNON, real="1s")
    assert arena.foe(rival)["wounds"] == 66


def test_an_npc_flies_their_own_ship_and_not_the_partys():
    npc = replace(person({"talent:defensive-driving": 1}, play={"station": "pilot"}), kind="npc")
    builds = {"ship": ship(), "me": person(play={"station": "gunner"})}
    fighter = replace(ship("tie-ln-starfighter"), name="Zed")
    arena = Arena(**builds, npc=npc, tie=fighter, pilots={"tie": "npc"})
    arena.move("add-npc", npc="npc")
    assert next(iter(arena.offers("npc", "ship"))) == "fire:gunnery:twin-medium-laser-cannon"
    assert pool_of(arena, "me", "tie") == "yggppk"
    arena.attack("me", "tie", real="1s")
    assert (play_of(arena, "tie").hull, play_of(arena, "ship").hull) == (5, 0)


def test_a_typed_hit_on_the_ship_and_the_released_action_agree():
    by_hand, released = dogfight(), dogfight()
    by_hand.hit("ship", amount=7, pierce=1)
    released.do("pilot", "ship-harm", way="hit", track="hull", amount=7, pierce=1)
    assert play_of(by_hand, "ship").hull == play_of(released, "ship").hull == 5


def test_the_gms_rows_have_the_partys_harm_in_numbers():
    hurt = person(play={"wounds": 10, "strain": 4, "criticals": [{"key": "bowled-over"}]})
    builds = (hurt, person(play={"wounds": 13}), ship(hull=6, effects=[{"kind": "evading"}]))
    assert [EOTE.encounter.standing(build).health for build in builds] == [
        "10/12 wounds, 4/12 strain, 1 critical",
        "Incapacitated, 13/12 wounds, 0/12 strain",
        "6/22 hull, 0/15 strain, evading",
    ]

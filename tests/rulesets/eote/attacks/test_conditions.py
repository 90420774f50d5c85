"""What symbols leave on a target. The pilot has Agility 3, soak 2, 12 wounds and 12 strain."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput
from tests.rulesets.arena import Arena
from tests.rulesets.eote.scenes import (
    EOTE,
    Party,
    armed,
    dogfight,
    health_of,
    person,
    play_of,
    pool_of,
    rules_against,
    skirmish,
)

QUALITIES = {"burn": 2, "concussive": 1, "disorient": 2, "ensnare": 1, "knockdown": 1, "sunder": 1}
GADGET = {"key": "hb-gadget", "name": "Gadget", "skill": "ranged-light", "range": "short"}
HOMEBREW = [{"kind": "weapon", "entry": GADGET | {"damage": 6, "qualities": QUALITIES}}]


def brawl():
    """`me` has the first slot, and then come `pal` and the rival "1", which rolls gg."""
    me = person(carrying=["weapon:hb-gadget"], homebrew=HOMEBREW)
    arena = Arena(me=me, pal=person(name="Zev", homebrew=HOMEBREW))
    arena.move("set-up", numbers_shown=1)
    arena.add("rival", soak=4, threshold=30, rating=2, skill=0, defense=1)
    arena.move("start")
    for who, successes in (("me", 30), ("pal", 20), ("1", 10)):
        arena.move("score", who=who, successes=successes)
    return arena


def inflict(arena, *keys):
    arena.attack("me", "1", real="1s 6a", boosts=2)
    for key in keys:
        arena.amend("attack", "spend", buy=key)
    return arena.last


def each_round(arena, look, rounds=4):
    seen = []
    for _ in range(rounds):
        seen.append(look())
        arena.move("next-round")
    return seen


@pytest.mark.parametrize(("has_acted", "setbacks"), [(False, [1, 1, 0, 0]), (True, [1, 1, 1, 0])])
def test_disorient_costs_a_setback_through_a_turn_for_each_rating(has_acted, setbacks):
    arena = brawl()
    if has_acted:
        arena.attack("1", "me", real="1f")
    assert inflict(arena, "quality:disorient").verdict == "3 wounds; disoriented"
    assert each_round(arena, lambda: pool_of(arena, "1", "me").count("k")) == setbacks


def test_an_enemy_whose_side_has_no_slot_left_has_had_its_turn():
    arena = brawl()
    arena.move("score", who="1", successes=40)
    arena.move("next-turn")
    inflict(arena, "quality:concussive")
    assert each_round(arena, lambda: rules_against(arena, "1", "me"), 3) == [
        ["Staggered"],
        ["Staggered"],
        [],
    ]


def test_a_staggered_enemy_attacks_only_by_the_gms_leave():
    arena = brawl()
    inflict(arena, "quality:concussive")
    assert health_of(arena, "1") == "3/30 wounds, staggered (1 round)"
    with pytest.raises(BadInput, match="Staggered"):
        arena.attack("1", "me", real="1s")
    with arena.overruling("Staggered"):
        assert arena.attack("1", "me", real="1s").hurt


def test_burn_deals_the_weapons_damage_less_soak_for_a_round_a_rating():
    arena = brawl()
    inflict(arena, "quality:burn")
    assert each_round(arena, lambda: arena.foe("1")["wounds"]) == [3, 5, 7, 7]


def test_one_knocked_down_is_harder_to_shoot_and_easier_to_punch_until_it_stands():
    arena = brawl()
    inflict(arena, "quality:knockdown", "quality:ensnare")
    assert pool_of(arena, "me", "1") == "gggpkk"
    assert pool_of(arena, "me", "1", "unarmed") == "ggbppk"
    with pytest.raises(BadInput, match="Immobilized"):
        arena.move("end-effect", foe="1", effect="prone")
    arena.move("next-round")
    arena.move("end-effect", foe="1", effect="prone")
    assert pool_of(arena, "me", "1") == "gggpk"


def test_negated_defense_is_gone_for_everyone_until_the_round_ends():
    arena = brawl()
    inflict(arena, "expose")
    assert each_round(arena, lambda: pool_of(arena, "pal", "1"), 2) == ["ggpp", "ggppk"]


def test_undo_takes_back_every_condition():
    arena = brawl()
    inflict(arena, "quality:burn", "disarm")
    arena.undo()
    assert health_of(arena, "1") == "0/30 wounds"


def test_a_quality_needs_only_a_hit_and_not_damage():
    arena = skirmish(carrying=())
    rival = arena.add("rival", soak=9)
    arena.attack("me", rival, real="1s 2a")
    attack = arena.amend("attack", "spend", buy="quality:knockdown")
    assert (attack.verdict, attack.hurt) == ("Hit, but nothing gets through; prone", False)


def test_a_disarmed_enemy_loses_the_weapon_that_it_last_used():
    arena = skirmish()
    rival = arena.add("rival", **{"weapon-0-name": "Rifle", "weapon-1-name": "Knife"})
    arena.attack(rival, "me", weapon="1", real="1f")
    arena.attack("me", rival, real="3a")
    assert arena.amend("attack", "spend", buy="disarm").verdict == "Miss; disarmed"
    assert health_of(arena, rival) == "0/12 wounds, Knife dropped"
    assert [rules_against(arena, rival, "me", key) for key in "01"] == [[], ["Disarmed"]]
    arena.move("edit-foe", foe=rival, changed="disarmed", disarmed="1")
    assert [rules_against(arena, rival, "me", key) for key in "01"] == [["Disarmed"], []]


@pytest.mark.parametrize(
    ("talent", "real", "stat", "amount"),
    [("disorient", "1s 2a", "disoriented", 3), ("knockdown", "1r", "prone", 1)],
)
def test_a_talent_lets_any_fitting_weapon_inflict_its_condition(talent, real, stat, amount):
    arena = skirmish({f"talent:{talent}": amount}, ["weapon:combat-knife"])
    rival = arena.add("rival")
    arena.attack("me", rival, real=real, upgrades=1)
    arena.amend("attack", "spend", buy=f"talent:{talent}")
    assert arena.foe(rival)[stat] == amount


def test_what_lands_on_no_sheet_says_that_it_is_the_gms():
    arena = brawl()
    roll = arena.attack("me", "1", real="1s 3a").declared.roll
    assert "The GM settles" in arena.do("me", "spend", roll=roll, buy="quality:sunder").note
    assert "The GM settles" not in arena.do("me", "spend", roll=roll, buy="quality:burn").note
    arena.move("next-round")
    roll = arena.attack("me", real="1s 3a").declared.roll
    assert "The GM settles" in arena.do("me", "spend", roll=roll, buy="quality:burn").note


# A stat line against the party


def suffer(arena, key, real="1s 2a", **weapon):
    arena.attack(armed(arena, critical=0, **weapon), "me", real=real)
    return arena.answer(key)


def test_an_enemys_burn_goes_on_as_the_tables_rounds_end():
    arena = skirmish()
    arena.move("start")
    assert suffer(arena, "quality:burn", damage=4, burn=2).verdict == "3 wounds; burning"
    assert each_round(arena, lambda: play_of(arena, "me").wounds) == [3, 5, 7, 7]


def test_a_character_who_has_acted_is_staggered_through_the_next_round():
    arena = skirmish()
    arena.move("start")
    arena.do("me", "turn", step="maneuver")
    suffer(arena, "quality:concussive", concussive=1)
    assert EOTE.encounter.standing(arena.builds["me"]).health.endswith("staggered")
    assert each_round(arena, lambda: rules_against(arena, "me"), 3) == [
        ["Staggered"],
        ["Staggered"],
        [],
    ]


def test_an_ensnared_character_maneuvers_only_by_the_gms_leave():
    arena = skirmish()
    suffer(arena, "quality:ensnare", ensnare=1)
    with pytest.raises(BadInput, match="Immobilized"):
        arena.do("me", "turn", step="aim")
    with arena.overruling("Immobilized"):
        arena.do("me", "turn", step="aim")
    assert pool_of(arena, "me") == "gggbp"


def test_an_enemys_stun_quality_is_strain_that_nothing_soaks():
    arena = skirmish()
    assert suffer(arena, "quality:stun", stun_rating=3).verdict == "5 wounds and 3 strain"


def test_the_gm_is_asked_about_a_setback_only_after_asking_to_be():
    arena = skirmish()
    rival = armed(arena)
    assert arena.attack(rival, "me", real="2a").stage == "done"
    arena.move("ask-symbols", always=1)
    arena.attack(rival, "me", real="2a")
    assert [choice.key for choice in arena.question.choices] == ["done", "hinder"]
    assert (arena.answer("hinder").verdict, pool_of(arena, "me")) == ("Miss", "gggpk")


def test_an_enemys_triumph_and_advantage_upgrade_a_difficulty_and_disarm():
    arena = skirmish()
    suffer(arena, "disarm", real="1r 1f 3a")
    assert arena.answer("daunt").stage == "done"
    assert (pool_of(arena, "me"), rules_against(arena, "me")) == ("gggr", ["Disarmed"])
    arena.do("me", "effect-end", kind="disarmed", item="blaster-pistol", maneuver=1)
    assert (rules_against(arena, "me"), play_of(arena, "me").turn.maneuvers) == ([], 1)


def test_a_setback_for_a_ship_waits_on_its_pilot():
    arena = dogfight()
    arena.attack("1", "ship", real="1s 2a")
    arena.answer("hinder")
    assert [dice.effect for dice in play_of(arena, "pilot").waiting] == ["setback"]


def test_an_npcs_armour_counts_for_nothing_while_it_is_exposed():
    npc = replace(person(carrying=["armor:armored-clothing"]), kind="npc")
    arena = Arena(me=person(carrying=["weapon:blaster-pistol"]), npc=npc)
    arena.move("add-npc", npc="npc")
    arena.attack("me", "npc", real="3a")
    arena.amend("attack", "spend", buy="expose")
    assert pool_of(arena, "me", "npc") == "gggp"
    arena.move("group", name="end-encounter")
    assert play_of(arena, "npc").conditions == ()


# With no table


def test_a_condition_added_by_hand_counts_down_with_each_new_turn():
    party = Party(me=person())
    party.do("condition-add", kind="burning", rounds=2, damage=5)
    party.do("condition-add", kind="disoriented", rounds=1)
    seen = []
    for _ in range(4):
        seen.append((party.pool(kind="skill", subject="cool"), party.state_of("me")["wounds"]))
        party.do("turn", step="new")
    assert seen == [("ggppk", 0), ("ggpp", 3), ("ggpp", 6), ("ggpp", 6)]


def test_three_threat_leave_you_prone_with_a_setback_in_melee_alone():
    party = Party(me=person(carrying=["weapon:blaster-pistol"]))
    party.do("roll", kind="skill", subject="cool", real="3t")
    party.do("spend", buy="prone")
    assert party.pool(kind="weapon", subject="unarmed") == "ggppk"
    assert party.pool(kind="weapon", subject="blaster-pistol") == "gggp"
    assert party.panel("play").alert == "Prone"

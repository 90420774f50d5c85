"""The pilot has Agility 3, soak 2, 12 wounds and 12 strain. A pistol deals 6, critical 3."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput
from rulesets.core.participants import bout_between
from tests.rulesets.arena import Arena
from tests.rulesets.eote.scenes import EOTE, person, play_of, pool_of, skirmish


def option_names(arena, attacker, target):
    return [one.name for one in EOTE.attacks.options(bout_between(arena.fight, attacker, target))]


def test_a_hit_takes_its_defense_and_soak_from_the_target_and_lands_in_one_press():
    arena = skirmish()
    rival = arena.add("rival", soak=4, defense=1)
    assert pool_of(arena, "me", rival, range=2, defense=3, boosts=1) == "gggbppk"
    attack = arena.attack("me", rival, real="3s 1f", soak=0)
    assert (attack.stage, attack.verdict, arena.foe(rival)["wounds"]) == ("done", "4 wounds", 4)
    assert attack.declared.roll.summary == "Hit: 2 successes"


def test_the_targets_numbers_are_asked_for_only_when_there_is_no_target():
    arena = skirmish()
    assert {"soak", "defense"} <= set(option_names(arena, "me", ""))
    assert not {"soak", "defense"} & set(option_names(arena, "me", arena.add("rival")))


@pytest.mark.parametrize(
    ("typed", "verdict", "hurt"),
    [
        ({}, "Hit for 8, less any soak", False),
        ({"soak": 3}, "5 wounds", True),
        ({"soak": 8}, "Hit, but nothing gets through", False),
    ],
)
def test_a_typed_target_gives_no_more_than_was_typed(typed, verdict, hurt):
    arena = skirmish()
    attack = arena.attack("me", real="2s", **typed)
    assert (attack.verdict, attack.hurt) == (verdict, hurt)
    assert play_of(arena, "me").tray == play_of(arena, "pal").tray


def test_a_miss_changes_nothing_but_uses_the_action_and_the_aim():
    arena = skirmish()
    rival = arena.add("rival")
    arena.do("me", "turn", step="aim")
    assert pool_of(arena, "me", rival) == "gggbp"
    assert arena.attack("me", rival, real="1f").verdict == "Miss"
    assert (pool_of(arena, "me", rival), play_of(arena, "me").turn.acted) == ("gggp", True)


@pytest.mark.parametrize(
    ("kind", "wounds", "strain"), [("minions", 4, 0), ("rival", 4, 0), ("nemesis", 0, 4)]
)
def test_only_a_nemesis_takes_a_stun_shot_as_strain(kind, wounds, strain):
    arena = skirmish()
    foe = arena.add(kind, soak=3)
    arena.attack("me", foe, real="1s", **{"use-stun": 1})
    assert (arena.foe(foe)["wounds"], arena.foe(foe)["strain"]) == (wounds, strain)


def test_the_stun_option_leaves_a_weapon_with_no_such_setting_alone():
    arena = skirmish(carrying=["weapon:blaster-pistol", "weapon:vibroknife"])
    foe = arena.add("nemesis", soak=3)
    attack = arena.attack("me", foe, weapon="vibroknife", real="1s", **{"use-stun": 1})
    assert attack.verdict == "3 wounds"  # Brawn 2 + 1 + 1, less soak 3 with 2 pierced


def test_a_critical_lands_on_a_rival_and_counts_those_that_it_has():
    arena = skirmish({"talent:lethal-blows": 1})
    rival = arena.add("rival", soak=4, threshold=30)
    for _ in range(2):
        arena.attack("me", rival, real="1s 3a")
        attack = arena.amend("attack", "spend", buy="critical", real=30, earlier=5)
    assert attack.verdict == "3 wounds; Head Ringer (Average)"  # 30 + 10 + 10
    assert (arena.foe(rival)["wounds"], arena.foe(rival)["criticals"]) == (6, 2)


def test_a_critical_drops_one_minion_and_is_bought_only_once():
    arena = skirmish()
    group = arena.add("minions", count=4, soak=3, threshold=5)
    arena.attack("me", group, real="1s 6a", boosts=2)
    attack = arena.amend("attack", "spend", buy="critical")
    assert (attack.verdict, arena.foe(group)["wounds"]) == (
        "4 wounds; a critical; 1 minion down",
        9,
    )
    with pytest.raises(BadInput):
        arena.amend("attack", "spend", buy="critical")


def test_a_critical_on_a_sheet_counts_its_durable_and_undo_takes_all_of_it_back():
    arena = Arena(
        me=person(carrying=["weapon:blaster-pistol"]),
        npc=replace(person({"talent:durable": 1}), kind="npc"),
    )
    arena.move("add-npc", npc="npc")
    arena.attack("me", "npc", real="1s 3a")
    arena.amend("attack", "spend", buy="critical", real=55)
    state = play_of(arena, "npc")
    assert (state.wounds, state.strain, state.criticals[0].key) == (5, 1, "bowled-over")
    arena.undo()
    assert play_of(arena, "npc") == play_of(arena, "me") == play_of(skirmish(), "me")


def test_a_critical_does_nothing_if_a_hidden_soak_stopped_the_damage():
    arena = skirmish()
    arena.move("set-up", numbers_shown=0)
    rival = arena.add("rival", soak=9)
    arena.attack("me", rival, real="1s 3a")
    attack = arena.amend("attack", "spend", buy="critical", real=99)
    assert (attack.hurt, arena.foe(rival)["criticals"]) == (False, 0)


def test_each_auto_fire_hit_is_soaked_and_only_the_first_gains_a_talents_damage():
    arena = skirmish({"talent:targeted-blow": 1}, ["weapon:heavy-blaster-rifle"])
    arena.do("me", "destiny-set", light=1)
    foe = arena.add("nemesis", soak=5, threshold=40)
    arena.attack("me", foe, real="1s 2a", **{"use-auto-fire": 1})
    arena.amend("attack", "spend", buy="quality:auto-fire")
    assert arena.foe(foe)["wounds"] == 6 + 6
    arena.amend("attack", "hit-harder", talent="targeted-blow")
    assert arena.foe(foe)["wounds"] == 9 + 6


def test_a_setback_bought_for_the_target_waits_on_its_next_roll_even_after_a_miss():
    arena = skirmish()
    rival = arena.add("rival", rating=2, skill=0)
    for target in (rival, "pal"):
        arena.attack("me", target, real="2a")
        assert arena.amend("attack", "spend", buy="hinder").verdict == "Miss"
    assert (pool_of(arena, rival, "me"), pool_of(arena, "pal")) == ("ggpk", "ggppk")
    arena.attack(rival, "me", real="1f")
    assert pool_of(arena, rival, "me") == "ggp"


def test_disabling_takes_the_place_of_the_damage():
    arena = skirmish()
    rival = arena.add("rival", soak=4)
    arena.attack("me", rival, real="1s 3a")
    assert not arena.amend("attack", "spend", buy="disable").hurt
    assert arena.foe(rival)["wounds"] == 0


def test_a_reroll_turns_a_hit_into_a_miss():
    arena = skirmish({"talent:natural-marksman": 1})
    rival = arena.add("rival", soak=4)
    arena.attack("me", rival, real="2s")
    assert arena.amend("attack", "reroll", talent="natural-marksman", real="1f").verdict == "Miss"
    assert arena.foe(rival)["wounds"] == 0


def test_a_talent_and_a_destiny_point_in_the_options_are_paid_for():
    arena = skirmish({"talent:frenzied-attack": 2}, carrying=())
    arena.do("me", "destiny-set", light=1)
    chosen = {"use-talent-frenzied-attack": 1, "use-destiny": 1}
    assert pool_of(arena, "me", **chosen) == "yypp"
    arena.attack("me", **chosen)
    assert (play_of(arena, "me").strain, arena.fight.shared["dark"]) == (1, 1)


def test_an_enemys_hit_lands_with_no_question_when_nobody_has_a_choice():
    arena = skirmish(carrying=["armor:armored-clothing"])
    group = arena.add("minions", count=3, rating=3, damage=9)
    assert pool_of(arena, group, "me") == "yygpk"
    attack = arena.attack(group, "me", real="1s 2a")
    assert (attack.stage, attack.verdict, play_of(arena, "me").wounds) == ("done", "7 wounds", 7)


def test_the_gm_is_asked_about_an_enemys_critical_only_when_it_can_pay_for_one():
    arena = skirmish()
    weapon = {"weapon-0-name": "Ax", "weapon-0-critical": 2, "weapon-0-vicious": 1}
    rival = arena.add("rival", **weapon, **{"weapon-0-rating": 3})
    arena.attack(rival, "me", real="1s 4a")
    assert arena.question.choices[0].label == "Critical"
    arena.answer(real=20)
    assert arena.answer("critical").verdict == "5 wounds; Stinger (Easy)"  # 20 + 10 + 10
    assert [one.key for one in play_of(arena, "me").criticals] == ["stinger"]


def test_passing_the_wound_threshold_says_that_a_critical_is_due():
    attack = skirmish(wounds=10).hit("me", amount=5)
    assert attack.verdict == "3 wounds; incapacitated, which calls for a critical injury"


def test_dodge_is_asked_before_the_dice_fall_with_the_odds_of_each_choice():
    arena = skirmish({"talent:dodge": 2})
    rival = arena.add("rival", rating=2, skill=0)
    assert arena.attack(rival, "me").declared.roll is None
    choices = arena.question.choices
    assert [str(choice.pool.shown) for choice in choices] == ["ggrp", "ggr", "ggp"]
    assert choices[0].chance > choices[1].chance > choices[2].chance
    attack = arena.answer("dodge:2")
    assert attack.step("roll").roll.data["pool"] == [0, 2, 0, 1, 1, 0, 0]
    assert play_of(arena, "me").strain == 2


@pytest.mark.parametrize(
    "play", [{"strain": 12}, {"wounds": 13}, {"criticals": [{"key": "winded"}]}]
)
def test_someone_who_cannot_pay_for_a_dodge_is_not_asked(play):
    arena = skirmish({"talent:dodge": 2}, **play)
    assert arena.attack(arena.add("rival"), "me", real="1f").stage == "done"


def test_real_dice_typed_before_a_dodge_count_unless_it_changes_the_pool():
    arena = skirmish({"talent:dodge": 1})
    rival = arena.add("rival", damage=6)
    arena.attack(rival, "me", real="2s")
    assert arena.answer("stand").verdict == "6 wounds"
    arena.attack(rival, "me", real="2s")
    assert arena.answer("dodge:1").waits_for == rival
    assert arena.answer(real="1d").verdict == "Miss"


def test_side_step_hampers_ranged_attacks_until_the_next_turn():
    arena = skirmish({"talent:side-step": 2})
    shooter = arena.add("rival", rating=2, skill=0)
    brawler = arena.add("rival", rating=2, skill=0, style=2)
    arena.do("me", "talent-use", talent="side-step", ranks=2)
    assert (pool_of(arena, shooter, "me"), pool_of(arena, brawler, "me")) == ("ggrp", "ggpp")
    arena.do("me", "turn", step="new")
    assert pool_of(arena, shooter, "me") == "ggp"


def test_an_attack_that_waits_outlasts_the_encounter_and_its_attacker():
    arena = skirmish({"talent:dodge": 1})
    rival = arena.add("rival", damage=6)
    arena.move("start")
    arena.attack(rival, "me", real="2s")
    arena.move("group", name="end-encounter")
    assert arena.answer("stand").verdict == "6 wounds"


@pytest.mark.parametrize(("stun", "taken"), [(0, (7, 0)), (1, (0, 5))])
def test_a_typed_hit_and_the_released_action_agree(stun, taken):
    by_hand, released = (skirmish({"talent:resolve": 2}) for _ in range(2))
    by_hand.hit("me", amount=8, pierce=1, stun=stun)
    released.do("me", "harm", way="hit", track=("wounds", "strain")[stun], amount=8, pierce=1)
    for arena in (by_hand, released):
        assert (play_of(arena, "me").wounds, play_of(arena, "me").strain) == taken

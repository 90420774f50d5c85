"""What critical injuries go on doing. The pilot has Agility 3 and Brawn 2. The rival rolls gg."""

import pytest

from rulesets.core import BadInput
from tests.rulesets.eote.scenes import (
    EOTE,
    Party,
    health_of,
    person,
    play_of,
    pool_of,
    rules_against,
    skirmish,
)


def injured_rival(d100, **more):
    arena = skirmish()
    arena.add("rival", rating=2, skill=0, **more)
    arena.move("start")
    arena.move("critical", foe="1", real=min(d100, 100), bonus=max(d100 - 100, 0))
    return arena


def injured(*keys, **rest):
    party = Party(me=person(carrying=["weapon:blaster-pistol"], **rest))
    for key in keys:
        party.do("critical-add", injury=key)
    return party


@pytest.mark.parametrize("typed", ["00", "000", "100"])
def test_a_real_d100_of_zeros_is_a_hundred(typed):
    assert injured().do("critical-roll", real=typed).roll.summary == "100: Crippled (Hard)"
    assert injured().do("obligation-roll", real=typed).roll.data["d100"] == 100


@pytest.mark.parametrize(
    ("d100", "first", "later"),
    [
        (21, "ggpk", "ggp"),  # Off-Balance
        (36, "ggpp", "ggp"),  # Stinger
        (46, "ggp", "ggp"),  # Head Ringer leaves Agility alone
        (56, "ggpp", "ggpp"),  # Agonizing Wound
        (61, "ggpk", "ggpk"),  # Slightly Dazed
        (86, "ggpp", "ggpp"),  # Compromised
        (101, "ggpk", "ggpk"),  # Maimed
        (116, "ggrp", "ggrp"),  # Blinded
    ],
)
def test_an_injury_changes_a_stat_lines_attacks_for_as_long_as_it_lasts(d100, first, later):
    arena = injured_rival(d100)
    assert pool_of(arena, "1", "me") == first
    arena.attack("1", "me", real="1f")
    assert pool_of(arena, "1", "me") == later


def test_an_injury_reaches_a_listed_skill_by_its_characteristic_until_it_is_healed():
    skills = {"skill-0-name": "Perception", "skill-1-name": "Athletics"}
    arena = injured_rival(46, **skills)
    assert health_of(arena, "1") == "0/12 wounds, 1 critical (head ringer)"

    def pools():
        forms = EOTE.encounter.forms(arena.fight.rules, arena.foe("1"))
        return [str(form.pool) for form in forms[:2]]

    assert pools() == ["ygp", "yg"]
    arena.move("heal", foe="1", subject="head-ringer")
    assert (pools(), health_of(arena, "1")) == (["yg", "yg"], "0/12 wounds")


@pytest.mark.parametrize(
    ("d100", "rule", "lasts"),
    [(11, "Disarmed", True), (31, "Staggered", False), (121, "Knocked Senseless", True)],
)
def test_an_injury_can_stop_a_stat_line_attacking(d100, rule, lasts):
    arena = injured_rival(d100)
    assert rules_against(arena, "1", "me") == [rule]
    arena.move("next-round")
    assert rules_against(arena, "1", "me") == [rule] * lasts


def test_a_rival_at_the_brink_takes_a_wound_for_each_action():
    arena = injured_rival(91)
    arena.attack("1", "me", real="1f")
    assert arena.foe("1")["wounds"] == 1


def test_a_rival_bleeds_a_wound_and_a_strain_each_round():
    arena = injured_rival(131)
    for _ in range(2):
        arena.move("next-round")
    assert arena.foe("1")["wounds"] == 4


@pytest.mark.parametrize(("healed", "tone"), [(False, "down"), (True, "ok")])
def test_a_stat_line_whose_end_is_nigh_dies_as_the_next_round_ends(healed, tone):
    arena = injured_rival(141)
    arena.move("next-round")
    assert arena.fight.glance(arena.foe("1")).tone == "hurt"
    if healed:
        arena.move("heal", foe="1", subject="the-end-is-nigh")
    arena.move("next-round")
    assert arena.fight.glance(arena.foe("1")).tone == tone


def test_an_enemys_discouraging_wound_turns_a_dark_point_light():
    arena = skirmish()
    arena.do("me", "destiny-set", dark=1)
    arena.attack("me", arena.add("rival"), real="1s 3a")
    arena.amend("attack", "spend", buy="critical", real=26)
    assert (arena.fight.shared["light"], arena.fight.shared["dark"]) == (1, 0)


def test_overpowered_gives_the_attacker_one_more_action():
    arena = skirmish()
    rival = arena.add("rival")
    arena.move("start")
    arena.attack("me", rival, real="1s 3a")
    arena.amend("attack", "spend", buy="critical", real=76)
    arena.attack("me", rival, real="1f")
    assert rules_against(arena, "me", rival) == ["One action a turn"]


# On a sheet


def test_distracted_takes_the_free_maneuver_of_one_turn():
    party = injured("distracted")
    for step in ("maneuver", "new", "maneuver"):
        party.do("turn", step=step)
    assert party.state_of("me")["strain"] == 2


@pytest.mark.parametrize(
    ("key", "rule", "ended_by"),
    [("stunned", "Staggered", "turn"), ("knocked-senseless", "Knocked Senseless", "end-encounter")],
)
def test_an_injury_takes_away_actions_until_it_passes(key, rule, ended_by):
    party = injured(key)
    with pytest.raises(BadInput, match=rule):
        party.do("turn", step="action")
    party.do(ended_by, step="new")
    assert party.do("turn", step="action").state.turn.acted


def test_a_jolt_and_a_fall_leave_the_character_disarmed_and_prone():
    effects = injured("sudden-jolt", "bowled-over").panel("play").turn.effects
    assert [(one.kind, one.item) for one in effects] == [
        ("disarmed", "blaster-pistol"),
        ("prone", ""),
    ]


def test_a_crippled_limb_is_a_switch():
    party = injured("crippled")
    assert party.pool(kind="skill", subject="cool") == "ggpp"
    assert party.pool(**{"use:injury:crippled": 1}) == "ggppp"


def test_a_horrific_injury_lowers_its_characteristic_until_it_is_healed():
    party = injured("horrific-injury", "horrific-injury")
    for attribute in ("agility", "brawn"):
        party.do("critical-lower", injury="horrific-injury", attribute=attribute)
    assert party.pool(kind="skill", subject="piloting-space") == "yypp"
    soak, damage = (EOTE.play.explain(party.scene, v) for v in ("derived:soak", "damage:unarmed"))
    assert (soak.shown, damage.shown) == (1, 1)
    party.do("critical-heal", injury="horrific-injury", attribute="brawn")
    assert EOTE.play.explain(party.scene, "derived:soak").shown == 2
    assert party.pool(kind="skill", subject="piloting-space") == "yypp"


def test_a_character_bleeds_once_a_round_however_many_slots_pass():
    arena = skirmish(criticals=[{"key": "bleeding-out"}])
    arena.move("start")
    arena.do("me", "turn", step="action")
    for _ in range(4):
        arena.move("next-turn")
    assert (play_of(arena, "me").wounds, play_of(arena, "me").strain) == (2, 2)


def test_a_character_whose_end_is_nigh_dies_as_the_next_round_ends():
    party = injured("the-end-is-nigh")
    seen = []
    for _ in range(2):
        party.do("turn", step="new")
        seen.append(EOTE.play.glance(party.build).health)
    assert seen == ["1 critical", "Dead"]

"""The patrol craft is silhouette 4 with no handling. Its pilot rolls yyg, and its gunner ygg."""

from dataclasses import replace

import pytest

from tests.rulesets.arena import Arena
from tests.rulesets.eote.scenes import dogfight, person, play_of, pool_of, rules_against, ship

PILOTS = "advantage/gain-the-advantage:piloting-space"
ENEMYS = "advantage/gain-the-advantage"


def chase(traits=(), speed=4):
    return dogfight(traits, "firespray-patrol-craft", speed=speed, enemy={"speed": 1})


def reds(arena, attacker, target):
    return pool_of(arena, attacker, target).count("r")


@pytest.mark.parametrize(("speed", "purple"), [(3, "pp"), (4, "p"), (5, "ppp"), (6, "pppp")])
def test_the_enemy_at_the_table_supplies_its_speed_as_typed_numbers_would(speed, purple):
    arena = chase()
    enemy = arena.add("ship", speed=speed)
    assert pool_of(arena, "pilot", enemy, PILOTS) == "yyg" + purple
    assert pool_of(arena, "pilot", "", PILOTS, speed=speed) == "yyg" + purple


def test_only_a_fast_enough_pilot_may_try_and_only_on_a_ship():
    arena = chase(speed=3)
    assert rules_against(arena, "pilot", "1", PILOTS) == ["The speed that it needs"]
    assert PILOTS not in arena.offers("gunner", "1")
    assert PILOTS not in arena.offers("pilot", arena.add("rival"))
    slow = arena.add("ship", speed=3)
    assert rules_against(arena, slow, "ship", ENEMYS) == ["The speed that it needs"]


def test_a_ship_over_silhouette_four_needs_the_gms_leave_and_it_is_no_attack():
    arena = chase()
    large = arena.add("ship", silhouette=5)
    assert rules_against(arena, large, "ship", ENEMYS) == ["The limit on silhouette"]
    with arena.overruling("The limit on silhouette"):
        attack = arena.attack(large, "ship", weapon=ENEMYS, real="1s")
    assert (attack.hit, attack.is_attack) == (True, False)


@pytest.mark.parametrize("by_hand", [True, False])
def test_the_enemys_advantage_ends_with_the_following_round(by_hand):
    arena = chase()
    arena.move("start")
    if by_hand:
        arena.do("pilot", "ship-enemy", advantage=1)
    else:
        arena.attack("1", "ship", weapon=ENEMYS, real="1s")
    seen = []
    for _ in range(3):
        seen.append(pool_of(arena, "pilot", "1", PILOTS).count("p"))
        arena.move("next-round")
    assert seen == [4, 4, 3]
    assert not play_of(arena, "ship").enemy.advantage


def test_the_ticked_advantage_ends_when_it_is_unticked_or_crossed_off():
    for action, fields in (
        ("ship-enemy", {"advantage": 0}),
        ("ship-end-effect", {"kind": "outflown"}),
    ):
        arena = chase()
        arena.do("pilot", "ship-enemy", advantage=1)
        arena.do("pilot", action, **fields)
        assert not play_of(arena, "ship").is_outflown_by("1")


def test_an_advantage_that_was_stored_with_no_time_ends_with_the_round():
    arena = dogfight(enemy={"advantage": True})
    arena.do("ship", "ship-round")
    assert not play_of(arena, "ship").is_outflown_by("1")


def test_the_advantage_is_over_one_ship_and_ends_with_the_next_round():
    arena = chase()
    other = arena.add("ship")
    arena.move("start")
    assert arena.attack("pilot", "1", weapon=PILOTS, real="1s").verdict == "Moth has the advantage"
    assert play_of(arena, "pilot").turn.acted
    seen = []
    for _ in range(3):
        for foe in ("1", other):
            arena.move("fly", foe=foe, way="evading")
        seen.append((reds(arena, "gunner", "1"), reds(arena, "gunner", other)))
        arena.move("next-round")
    assert seen == [(0, 1), (0, 1), (1, 1)]


def test_each_side_takes_it_back_against_one_more_die():
    arena = chase()
    arena.do("pilot", "crew", subject="evasive-maneuvers")
    assert (pool_of(arena, "1", "ship", ENEMYS), reds(arena, "1", "ship")) == ("yggpp", 1)
    arena.attack("1", "ship", weapon=ENEMYS, real="1s")
    assert (pool_of(arena, "pilot", "1", PILOTS), reds(arena, "1", "ship")) == ("yygpppp", 0)
    arena.attack("pilot", "1", weapon=PILOTS, real="1s")
    assert (pool_of(arena, "1", "ship", ENEMYS), reds(arena, "1", "ship")) == ("yggppp", 1)
    assert reds(arena, "gunner", "1") == 0


def test_a_failure_gains_nothing_and_a_reroll_gains_it_once_over_that_ship():
    arena = chase({"talent:natural-pilot": 1})
    assert arena.attack("pilot", "1", weapon=PILOTS, real="1f").verdict == "No advantage gained"
    assert play_of(arena, "ship").effects == ()
    arena.amend("attack", "reroll", talent="natural-pilot", real="1s")
    assert [(one.kind, one.rival) for one in play_of(arena, "ship").effects] == [("advantage", "1")]
    arena.undo()
    assert play_of(arena, "ship").effects == ()


def test_an_npcs_ship_is_outflown_at_the_speed_on_its_sheet():
    npc = replace(person(play={"station": "pilot"}), kind="npc")
    arena = Arena(
        ship=ship("firespray-patrol-craft", speed=4),
        me=person(play={"station": "pilot"}),
        npc=npc,
        tie=ship("tie-ln-starfighter", speed=5),
        pilots={"tie": "npc"},
    )
    arena.move("add-npc", npc="npc")
    assert pool_of(arena, "me", "tie", PILOTS) == "yygppp"
    arena.attack("me", "tie", weapon=PILOTS, real="1s")
    assert play_of(arena, "ship").has_advantage_over("tie")
    assert pool_of(arena, "npc", "ship", PILOTS).count("p") == 2 + 1


def test_a_player_cannot_tell_two_hidden_speeds_with_one_difficulty_apart():
    seen = []
    for speed in (6, 9):
        arena = chase()
        arena.move("set-up", numbers_shown=0)
        enemy = arena.add("ship", speed=speed)
        arena.fight.as_gm = False
        attack = arena.attack("pilot", enemy, weapon=PILOTS, real="1s")
        seen.append((arena.offers("pilot", enemy), attack.rows, attack.steps))
    assert seen[0] == seen[1]

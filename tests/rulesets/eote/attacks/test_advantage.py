"""The patrol craft is silhouette 4 with no handling. Its pilot rolls yyg, and its gunner ygg."""

from dataclasses import replace

import pytest

from tests.rulesets.arena import Arena
from tests.rulesets.eote.scenes import dogfight, person, play_of, pool_of, ship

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
    assert "Needs speed 4" in arena.offers("pilot", "1")[PILOTS].refusal
    assert PILOTS not in arena.offers("gunner", "1")
    assert PILOTS not in arena.offers("pilot", arena.add("rival"))
    assert ENEMYS not in arena.offers(arena.add("ship", speed=3), "ship")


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

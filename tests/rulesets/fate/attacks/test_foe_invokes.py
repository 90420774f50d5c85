"""A stat line that holds fate points can invoke after it has rolled."""

import pytest

from tests.rulesets.fate.attacks.arenas import ATHLETICS, arena_of, health, officer, shoot, shot_at


def with_points(points, **stats):
    arena = arena_of()
    foe = officer(arena, **stats)
    arena.move("edit-foe", foe=foe, fate_points=points)
    return arena, foe


def test_a_beaten_stat_line_can_invoke_until_it_wins_and_undo_gives_the_points_back():
    arena, foe = with_points(3)
    shoot(arena, foe, "+1", "0")
    assert arena.question.title == "Officer has Fair (+2), against Great (+4)"
    arena.answer("plus")
    assert arena.answer("plus").verdict == "A miss"
    assert (arena.foe(foe)["fate_points"], health(arena, foe)) == (1, "Unhurt")
    arena.undo()
    assert arena.foe(foe)["fate_points"] == 3


def test_a_re_roll_replaces_the_dice_and_the_last_point_ends_the_asking():
    arena, foe = with_points(1)
    shoot(arena, foe, "0", "-3")
    assert arena.question.choices[2].chance == pytest.approx(76 / 81)  # -2 or better
    assert arena.answer("reroll", real="0").verdict == "A hit of 1 shift: box 1"


def test_the_gm_is_asked_again_when_the_player_invokes_in_turn():
    arena, foe = with_points(1)
    shoot(arena, foe, "-1", "0")
    assert arena.answer("stand").verdict == "A tie, and a boost for Ansa"
    assert arena.amend("attack", "invoke", aspect="Never runs").waits_for == foe
    assert arena.answer("plus").verdict == "A tie, and a boost for Ansa"


def test_an_attacking_stat_line_invokes_once_it_has_seen_the_defence():
    arena, foe = with_points(1)
    shot_at(arena, foe, "-4", "0")
    arena.answer("plus")
    assert arena.question.title == "Absorb 1 shift of physical stress"


def test_a_stat_line_that_has_left_is_not_asked():
    arena, foe = with_points(1)
    arena.attack(foe, "ansa", real="-4")
    arena.move("remove-foe", foe=foe)
    assert arena.answer(ATHLETICS, real="0").verdict == "A miss"

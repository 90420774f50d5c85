"""Attacks and hits with nobody at the other end."""

import pytest

from rulesets.core import BadInput
from rulesets.fate import RULESET
from tests.rulesets.fate.attacks.arenas import (
    SHOOT,
    arena_of,
    officer,
    shoot,
    shot_at,
    state,
)


def test_with_no_defence_typed_an_attack_claims_only_its_total():
    arena = arena_of()
    attack = arena.attack("ansa", weapon=SHOOT, real="+1")
    assert (attack.verdict, attack.hit) == ("An attack of Great (+4)", False)
    attack = arena.attack("ansa", weapon=SHOOT, defence=1, opposed=1, real="+1 / +1")
    assert (attack.verdict, attack.hit) == ("A hit of 2 shifts", True)


@pytest.mark.parametrize("fields", [{}, {"total": 3, "shifts": 2}])
def test_a_typed_hit_has_a_total_or_shifts(fields):
    with pytest.raises(BadInput, match="either"):
        arena_of().hit("ansa", **fields)


@pytest.mark.parametrize("shifts", range(1, 11))
def test_a_hit_marks_the_same_by_every_route(shifts):
    rolled, typed, released = arena_of(), arena_of(), arena_of()
    foes = [officer(arena, skill=shifts + 1) for arena in (rolled, typed, released)]
    shot_at(rolled, foes[0], "0", "0")
    rolled.finish()
    typed.hit("ansa", shifts=shifts)
    typed.finish()
    released.do("ansa", "hit", track="physical", shifts=shifts)
    for hit in RULESET.play.panel(released.fight.scene("ansa"), "play").hits:
        released.do("ansa", "absorb", hit=hit.key, way=hit.ways[0].key, words="Some words")
    assert state(rolled) == state(typed) == state(released)

    shoot(rolled, foes[0], "-1", "0", weapon_value=shifts)
    rolled.finish()  # the officer may hold a free invoke on a consequence
    typed.hit(foes[1], shifts=shifts)
    released.move("hit", foe=foes[2], shifts=shifts)
    assert rolled.foe(foes[0]) == typed.foe(foes[1]) == released.foe(foes[2])

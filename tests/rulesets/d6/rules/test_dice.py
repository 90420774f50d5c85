from collections import Counter
from random import Random

import icepool
import pytest

from rulesets.core import BadInput
from rulesets.d6.rules.dice import chance, read_real, read_real_die, roll


def oracle(dice, bonus, wild_one):
    others = icepool.d6.pool(dice - 1)
    counted = others.sum() + icepool.d6.explode(depth=15)
    if wild_one == "count":
        return counted + bonus
    without_highest = others.lowest(max(dice - 2, 0)).sum()
    first = {1: without_highest, 6: counted + 6}
    return icepool.d6.map(lambda face: first.get(face, others.sum() + face)) + bonus


@pytest.mark.parametrize("wild_one", ["count", "drop"])
@pytest.mark.parametrize("pips", [3, 5, 6, 10, 14, 27])
def test_the_odds_agree_with_icepool(pips, wild_one):
    die = oracle(*divmod(pips, 3), wild_one)
    for difficulty in range(-1, 60):
        expected = float(die.probability(">=", difficulty))
        assert chance(pips, difficulty, wild_one) == pytest.approx(expected, abs=1e-10)


def test_a_pool_with_no_dice_makes_only_its_pips():
    assert [chance(2, 2), chance(2, 3), chance(-4, 1)] == [1, 0, 0]
    assert roll(2, "count", Random(1)).total == 2


def test_an_absurd_difficulty_has_no_chance():
    assert chance(300, 10**12) < 1e-300


@pytest.mark.parametrize("wild_one", ["count", "drop"])
def test_rolls_fall_as_the_odds_say(wild_one):
    source = Random(6)
    totals = Counter(roll(10, wild_one, source).total >= 12 for _ in range(4000))
    assert totals[True] / 4000 == pytest.approx(chance(10, 12, wild_one), abs=0.03)


def test_more_than_a_hundred_dice_are_refused():
    with pytest.raises(BadInput, match="at most 100 dice"):
        roll(303, "count", Random(1))


@pytest.mark.parametrize(
    ("typed", "wild_one", "total"),
    [
        ("17", "count", 17),
        ("3 4 5", "count", 13),
        ("6, 6, 2, 4, 5", "count", 24),
        ("1 4 5", "count", 11),
        ("1 4 5", "drop", 5),
        ("6 1 4 5", "drop", 17),
    ],
)
def test_real_dice_are_a_total_or_the_faces_with_the_wild_die_first(typed, wild_one, total):
    assert read_real(typed, 10, wild_one).total == total


@pytest.mark.parametrize("typed", ["lots", "3 4", "3 4 7", "6 6 6", "6 4 5", "-2", ","])
def test_real_dice_that_cannot_be_right_are_refused(typed):
    with pytest.raises(BadInput):
        read_real(typed, 10, "count")


def test_a_real_bought_die_is_read_with_its_rerolls():
    assert read_real_die("9") == read_real_die("6 3") == (6, 3)
    with pytest.raises(BadInput, match="rolls again"):
        read_real_die("6")

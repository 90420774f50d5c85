"""The computed odds, against rolling every way the dice could fall."""

from collections import Counter

import icepool
import pytest

from rulesets.core import BadInput
from rulesets.ush import RULESET
from rulesets.ush.play.panels.roll import chart
from rulesets.ush.rules.dice import Cup, FaceTurn, Throw, show, throw_dice
from rulesets.ush.rules.odds import distribution
from tests.rulesets.ush.scenes import Loaded, Player

ONE = FaceTurn(source="Gunslinger", face=1, to=6, count=1)
FOUR = FaceTurn(source="Perfect Strike", face=1, to=4, count=1)
STRIKE = FaceTurn(source="Strike", face=1, to=0)


def enumerated(throw):
    chances = Counter()
    waiting = [""]
    while waiting:
        faces = waiting.pop()
        try:
            dice = throw_dice(throw, Cup(Loaded(faces)))
        except IndexError:
            waiting += [faces + face for face in "123456"]
        else:
            chances[sum(die.hit for die in show(throw, dice))] += 6.0 ** -len(faces)
    return chances


@pytest.mark.parametrize(
    "throw",
    [
        Throw(pool=3, turns=(ONE,)),
        Throw(pool=3, hits_on=5, turns=(FOUR,)),
        Throw(pool=3, hits_on=4, turns=(FOUR, STRIKE)),
        Throw(pool=2, extra=2),
        Throw(pool=2, reroll_source="Assault", turns=(ONE,)),
        Throw(pool=1, hits_on=4, extra=2, reroll_source="Assault"),
        Throw(pool=1, extra=2, reroll_source="Assault", turns=(STRIKE,)),
    ],
)
def test_the_odds_are_those_of_the_roller(throw):
    slow = enumerated(throw)
    fast = distribution(throw)
    assert fast == pytest.approx([slow[n] for n in range(len(fast))], abs=1e-12)


def test_a_hundred_dice_agree_with_icepool():
    oracle = 100 @ icepool.Die([0, 0, 0, 0, 1, 1])
    odds = RULESET.play.odds("100", 40, {})
    assert odds["success"] == pytest.approx(float(oracle.probability(">=", 40)), abs=1e-12)


def test_perfect_strike_adds_the_chance_of_any_one_to_the_average():
    player = Player(weapon="lightsabre", active="perfect-strike", target_defence=2)
    assert player.plan("attack").average == pytest.approx(5 + 1 - (5 / 6) ** 10)


def test_the_chance_shown_against_a_mook_is_of_three_successes():
    plan = Player(weapon="knife", target="mook").plan("attack")
    assert plan.chance == pytest.approx(1 - (64 + 6 * 32 + 15 * 16) / 729)


def test_a_wide_chart_folds_its_tails_into_the_end_columns():
    bars = chart(Throw(pool=40, hits_on=4), 2)
    assert (bars[0].label, bars[0].rolled, bars[-1].label) == ("≤14", True, "26+")
    assert sum(bar.chance for bar in bars) == pytest.approx(1)


@pytest.mark.parametrize(
    ("pool", "options"), [("101", {}), ("4D", {}), ("3", {"hits_on": "7"}), ("3", {"wild": "1"})]
)
def test_a_pool_that_cannot_be_rolled_is_refused(pool, options):
    with pytest.raises(BadInput):
        RULESET.play.odds(pool, 1, options)

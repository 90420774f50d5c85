"""Exact chances of each number of successes."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from rulesets.core import BadInput
from rulesets.core.play import MAX_DICE
from rulesets.core.text import integer
from rulesets.ush.rules.dice import Throw

Tally = dict[tuple[int, int], float]  # (1s seen, successes) to its chance


@lru_cache(maxsize=1024)
def distribution(throw: Throw) -> tuple[float, ...]:
    """The chance of 0, 1, 2… successes.

    Dice are alike but for the 1s: the first few may be turned, and any at all may bring extra
    dice. So the tally counts 1s only as far as that matters.
    """
    tally = _add_dice(throw, {(0, 0): 1.0}, throw.pool)
    if throw.extra:
        plain = {key: chance for key, chance in tally.items() if not key[0]}
        with_ones = {key: chance for key, chance in tally.items() if key[0]}
        tally = plain | _add_dice(throw, with_ones, throw.extra)
    chances = [0.0] * (max(successes for _, successes in tally) + 1)
    for (_, successes), chance in tally.items():
        chances[successes] += chance
    return tuple(chances)


def _add_dice(throw: Throw, tally: Tally, number: int) -> Tally:
    limit = throw.limited.count if throw.limited else 0
    again = sum(throw.read(face).hit for face in range(1, 7)) / 6 if throw.reroll_source else 0.0
    other = sum(1.0 if throw.read(face).hit else again for face in range(2, 7)) / 5
    one = [1.0 if throw.read(1, limited).hit else again for limited in (False, True)]
    for _ in range(number):
        grown: Tally = defaultdict(float)
        for (ones, successes), chance in tally.items():
            more = min(ones + 1, max(limit, 1))
            for seen, share, hit in ((ones, 5 / 6, other), (more, 1 / 6, one[ones < limit])):
                grown[seen, successes + 1] += chance * share * hit
                grown[seen, successes] += chance * share * (1 - hit)
        tally = grown
    return tally


def at_least(throw: Throw, successes: int) -> float:
    return 1.0 if successes <= 0 else min(sum(distribution(throw)[successes:], 0.0), 1.0)


def average(throw: Throw) -> float:
    return sum(successes * chance for successes, chance in enumerate(distribution(throw)))


def typed_odds(pool: str, difficulty: int | None, options: Mapping[str, str]) -> dict[str, float]:
    if strange := options.keys() - {"hits_on"}:
        raise BadInput(f"There is no option {min(strange)[:40]!r} for these dice, only hits_on.")
    throw = Throw(
        pool=integer(pool, 0, MAX_DICE, "The pool"),
        hits_on=integer(options.get("hits_on", "5"), 2, 6, "hits_on"),
    )
    return {"success": at_least(throw, 1 if difficulty is None else difficulty)}

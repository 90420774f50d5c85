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
        plain = {(ones, hits): chance for (ones, hits), chance in tally.items() if not ones}
        with_ones = {(ones, hits): chance for (ones, hits), chance in tally.items() if ones}
        tally = plain | _add_dice(throw, with_ones, throw.extra)
    most = max(successes for _, successes in tally)
    chances = [0.0 for _ in range(most + 1)]
    for (_, successes), chance in tally.items():
        chances[successes] += chance
    return tuple(chances)


def _add_dice(throw: Throw, tally: Tally, number: int) -> Tally:
    """The tally after `number` more dice."""
    limit = throw.limited.count if throw.limited else 0
    most_ones = max(limit, 1)
    hit_with_other = sum(_hit_chance(throw, face) for face in range(2, 7)) / 5
    hit_with_one = _hit_chance(throw, 1)
    hit_with_turned_one = _hit_chance(throw, 1, limited=True)
    for _ in range(number):
        grown: Tally = defaultdict(float)
        for (ones, successes), chance in tally.items():
            no_one = chance * (5 / 6)
            grown[ones, successes + 1] += no_one * hit_with_other
            grown[ones, successes] += no_one * (1 - hit_with_other)

            a_one = chance * (1 / 6)
            hit = hit_with_turned_one if ones < limit else hit_with_one
            more_ones = min(ones + 1, most_ones)
            grown[more_ones, successes + 1] += a_one * hit
            grown[more_ones, successes] += a_one * (1 - hit)
        tally = grown
    return tally


def _hit_chance(throw: Throw, face: int, *, limited: bool = False) -> float:
    """The chance that a die which first shows `face` ends as a success."""
    if throw.read(face, limited=limited).hit:
        return 1.0
    if throw.reroll_source:
        return sum(throw.read(again).hit for again in range(1, 7)) / 6
    return 0.0


def at_least(throw: Throw, successes: int) -> float:
    if successes <= 0:
        return 1.0
    return min(sum(distribution(throw)[successes:], 0.0), 1.0)


def average(throw: Throw) -> float:
    return sum(successes * chance for successes, chance in enumerate(distribution(throw)))


def typed_odds(pool: str, difficulty: int | None, options: Mapping[str, str]) -> dict[str, float]:
    """The chance of success, for a pool that was typed on the command line."""
    if strange := options.keys() - {"hits_on"}:
        raise BadInput(f"There is no option {min(strange)[:40]!r} for these dice, only hits_on.")
    throw = Throw(
        pool=integer(pool, 0, MAX_DICE, "The pool"),
        hits_on=integer(options.get("hits_on", "5"), 2, 6, "hits_on"),
    )
    return {"success": at_least(throw, 1 if difficulty is None else difficulty)}

"""Exact chances of each number of successes."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rulesets.core import BadInput
from rulesets.core.play import MAX_DICE
from rulesets.core.text import integer
from rulesets.ush.rules.dice import Die, Throw, counted_die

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


class Fall(NamedTuple):
    """All that a defender may care about in a roll, as its dice finally count."""

    successes: int = 0
    fives: int = 0
    lows: int = 0  # 1s and 2s
    has_one: bool = False

    @property
    def faces(self) -> list[int]:
        """Dice that stand for every such roll."""
        ones = int(self.has_one)
        return [5] * self.fives + [1] * ones + [2] * (self.lows - ones)


@lru_cache(maxsize=64)
def falls(throw: Throw, *, lows: bool) -> dict[Fall, float]:
    """As `distribution`, but counting 5s too and, if asked, low dice. It is much slower."""
    tally = _add_falls(throw, {(0, Fall()): 1.0}, throw.pool, lows)
    plain = {key: chance for key, chance in tally.items() if not key[0]}
    with_ones = {key: chance for key, chance in tally.items() if key[0]}
    found: dict[Fall, float] = defaultdict(float)
    for (_, fall), chance in (plain | _add_falls(throw, with_ones, throw.extra, lows)).items():
        found[fall] += chance
    return found


def _add_falls(
    throw: Throw, tally: dict[tuple[int, Fall], float], dice: int, lows: bool
) -> dict[tuple[int, Fall], float]:
    """The tally's keys begin with the 1s seen, as far as they matter."""
    limit = throw.limited.count if throw.limited else 0
    one_die = {limited: _one_die(throw, limited, lows) for limited in (False, True)}
    for _ in range(dice):
        grown: dict[tuple[int, Fall], float] = defaultdict(float)
        for (ones, fall), chance in tally.items():
            for (is_one, die), share in one_die[ones < limit].items():
                more = Fall(
                    fall.successes + die.successes,
                    fall.fives + die.fives,
                    fall.lows + die.lows,
                    fall.has_one or die.has_one,
                )
                grown[min(ones + is_one, max(limit, 1)), more] += chance * share
        tally = grown
    return tally


def _one_die(throw: Throw, limited: bool, lows: bool) -> dict[tuple[bool, Fall], float]:
    """The chances of one die, by whether it first shows a 1 and how it finally counts."""
    found: dict[tuple[bool, Fall], float] = defaultdict(float)
    for face in range(1, 7):
        ways = [Die(face=face)]
        if throw.reroll_source and not throw.read(face, limited=limited).hit:
            ways = [Die(face=face, again=again) for again in range(1, 7)]
        for way in ways:
            die = counted_die(throw, way, limited=limited)
            is_low = lows and die.face < 3
            fall = Fall(int(die.hit), int(die.face == 5), int(is_low), is_low and die.face == 1)
            found[face == 1, fall] += 1 / 6 / len(ways)
    return found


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

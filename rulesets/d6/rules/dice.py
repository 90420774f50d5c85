"""Die codes with the wild die: exact odds, rolling, and reading real dice. Pools are pips."""

import re
from collections import Counter
from functools import cache, lru_cache
from random import Random

from rulesets.core import BadInput
from rulesets.core.play import MAX_DICE, State
from rulesets.core.text import counted, integer

MAX_TOTAL = 9_999


class Throw(State):
    """Dice as they fell. `wild` and each of `extra` is a die followed by its re-rolls.

    `told` is a total that the player added up from real dice, and stands for all but `extra`.
    """

    wild: tuple[int, ...] = ()
    plain: tuple[int, ...] = ()
    pips: int = 0
    drops: bool = False
    told: int | None = None
    extra: tuple[tuple[int, ...], ...] = ()

    @property
    def wild_one(self) -> bool:
        return self.wild == (1,)

    @property
    def dropped(self) -> int | None:
        """The place in `plain` of the die that a wild 1 took with it."""
        if self.drops and self.wild_one and self.plain:
            return self.plain.index(max(self.plain))
        return None

    @property
    def total(self) -> int:
        bought = sum(map(sum, self.extra))
        if self.told is not None:
            return self.told + bought
        fell = sum(self.wild) + sum(self.plain) + self.pips
        if self.drops and self.wild_one:
            fell -= 1 + max(self.plain, default=0)
        return fell + bought

    def with_extra(self, die: tuple[int, ...]) -> "Throw":
        return self.but(extra=(*self.extra, die))


def _split(pips: int) -> tuple[int, int]:
    dice, bonus = divmod(max(pips, 0), 3)
    if dice > MAX_DICE:
        raise BadInput(f"A pool may have at most {MAX_DICE} dice; this one has {dice:,}.")
    return dice, bonus


def exploding(source: Random) -> tuple[int, ...]:
    """One die that adds and rolls again on a 6."""
    faces = [source.randint(1, 6)]
    while faces[-1] == 6:
        faces.append(source.randint(1, 6))
    return tuple(faces)


def roll(pips: int, wild_one: str, source: Random) -> Throw:
    dice, bonus = _split(pips)
    wild = exploding(source) if dice else ()
    plain = tuple(source.randint(1, 6) for _ in range(dice - 1))
    return Throw(wild=wild, plain=plain, pips=bonus, drops=wild_one == "drop")


def _words(typed: str) -> list[str]:
    return [word for word in re.split(r"[\s,;+]+", typed) if word]


def _chain_length(faces: list[int]) -> int:
    """How many of the faces belong to the first die and its re-rolls."""
    for place, face in enumerate(faces):
        if face != 6:
            return place + 1
    raise BadInput("A 6 on that die rolls again. Type the next roll straight after it.")


def read_real(typed: str, pips: int, wild_one: str) -> Throw:
    """One number is the total. Several are the wild die and its re-rolls, then the rest."""
    dice, bonus = _split(pips)
    words = _words(typed)
    if len(words) <= 1:
        return Throw(told=integer(typed, 0, MAX_TOTAL, "The total of your dice"))
    faces = [integer(word, 1, 6, "Each die") for word in words]
    wild = _chain_length(faces)
    if len(faces) - wild + 1 != dice:
        raise BadInput(
            f"This roll has {counted(dice, 'die', 'dice')} and you typed {len(faces) - wild + 1}. "
            "Type the wild die and its re-rolls first, or just the total."
        )
    return Throw(
        wild=tuple(faces[:wild]), plain=tuple(faces[wild:]), pips=bonus, drops=wild_one == "drop"
    )


def read_real_plain(typed: str, count: int) -> Throw:
    """Dice of which none is wild, typed one by one or as their total."""
    words = _words(typed)
    if len(words) == count:
        return Throw(plain=tuple(integer(word, 1, 6, "The die") for word in words))
    return Throw(told=integer(typed, count, 6 * count, "The total of your dice"))


def read_real_die(typed: str) -> tuple[int, ...]:
    """One real die that re-rolls on a 6, typed as `6 3` or as `9`."""
    total = sum(integer(word, 1, 99, "That die") for word in _words(typed)[:20])
    sixes, last = divmod(total, 6)
    faces = [6] * sixes
    if last:
        faces.append(last)
    return tuple(faces[: _chain_length(faces)])


@cache
def _ways(dice: int, sides: int) -> tuple[int, ...]:
    """By total, the ways that this many dice can fall with no face above `sides`."""
    if dice == 0:
        return (1,)
    fewer = _ways(dice - 1, sides)
    return tuple(sum(fewer[max(t - sides, 0) : t]) for t in range(len(fewer) + sides))


@cache
def _plain(dice: int) -> tuple[tuple[int, float], ...]:
    """Each total of this many plain dice, with its chance."""
    return tuple((t, ways / 6**dice) for t, ways in enumerate(_ways(dice, 6)) if ways)


@cache
def _without_highest(dice: int) -> tuple[tuple[int, float], ...]:
    """Each total of this many plain dice less the highest of them, with its chance."""
    if dice == 0:
        return ((0, 1.0),)
    found: Counter[int] = Counter()
    for highest in range(1, 7):
        # The ways with no face above it, less those that never reach it.
        for total, ways in enumerate(_ways(dice, highest)):
            found[total - highest] += ways
        for total, ways in enumerate(_ways(dice, highest - 1)):
            found[total - highest] -= ways
    return tuple((total, ways / 6**dice) for total, ways in found.items() if ways)


def plain_chance(count: int, needed: int) -> float:
    """The chance that this many dice, of which none is wild, make `needed` or more."""
    return sum(_ways(count, 6)[max(needed, 0) :]) / 6.0**count


def exploding_chance(needed: int) -> float:
    """The chance that one die that re-rolls on a 6 makes `needed` or more."""
    sixes, rest = divmod(max(needed, 1) - 1, 6)
    return 6.0 ** -min(sixes, 400) * (6 - rest) / 6


@lru_cache(maxsize=16_384)
def chance(pips: int, difficulty: int, wild_one: str = "count") -> float:
    """The exact chance of reaching the difficulty. A pool over the limit counts as the limit."""
    dice, bonus = _split(min(pips, MAX_DICE * 3 + 2))
    needed = difficulty - bonus
    lowest = 0 if wild_one == "drop" else dice
    if dice == 0 or needed <= lowest:
        return float(needed <= dice)
    others = _plain(dice - 1)
    if wild_one != "drop":
        return min(sum(p * exploding_chance(needed - total) for total, p in others), 1.0)
    kept = sum(p * exploding_chance(max(needed - total, 2)) for total, p in others)
    lost = sum(p for total, p in _without_highest(dice - 1) if total >= needed) / 6
    return min(kept + lost, 1.0)

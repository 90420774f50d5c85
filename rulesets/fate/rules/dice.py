"""Four Fate dice: their exact odds, a throw, and what real ones showed."""

import re
from collections import Counter
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from pydantic import Field

from rulesets.core import BadInput
from rulesets.core.play import State
from rulesets.fate.rules.ladder import signed

DICE = 4
STYLE = 3  # the shifts that make a success with style
REAL_HINT = "Four faces, as in + + - 0, or their sum. Put the opposition's after a slash."
_FACES = {"+": 1, "0": 0, "-": -1}
_SYMBOLS = {1: "+", 0: "0", -1: "−"}


class Odds(NamedTuple):
    """`success` is a shift or more, so it includes `style`."""

    fail: float
    tie: float
    success: float
    style: float

    @property
    def meets(self) -> float:
        return self.tie + self.success


class Throw(State):
    """`faces` is empty when only the sum of real dice was typed."""

    faces: tuple[Literal[-1, 0, 1], ...] = Field(default=(), max_length=DICE)
    total: int = Field(default=0, ge=-DICE, le=DICE)

    @property
    def text(self) -> str:
        return " ".join(_SYMBOLS[face] for face in self.faces) or signed(self.total)


@cache
def ways(dice: int) -> dict[int, int]:
    """How many of the 3 ** dice throws give each sum."""
    if not dice:
        return {0: 1}
    sums: Counter[int] = Counter()
    for total, count in ways(dice - 1).items():
        for face in (-1, 0, 1):
            sums[total + face] += count
    return dict(sorted(sums.items()))


def margins(lead: int, opposed: bool = False) -> dict[int, float]:
    """The chance of each number of shifts. A die is symmetric, so the opposition's add to ours."""
    dice = DICE * 2 if opposed else DICE
    return {lead + total: count / 3**dice for total, count in ways(dice).items()}


def odds(lead: int, opposed: bool = False) -> Odds:
    """The chance of each outcome, where `lead` is the rating less the opposition's."""
    chances = margins(lead, opposed)
    return Odds(
        fail=sum((p for shifts, p in chances.items() if shifts < 0), 0.0),
        tie=chances.get(0, 0.0),
        success=sum((p for shifts, p in chances.items() if shifts > 0), 0.0),
        style=sum((p for shifts, p in chances.items() if shifts >= STYLE), 0.0),
    )


def outcome(shifts: int) -> str:
    if shifts < 0:
        return "Fail"
    if shifts == 0:
        return "Tie"
    if shifts < STYLE:
        return "Success"
    return "Success with style"


def throw(rng: Random, real: str = "") -> Throw:
    """What the player typed, or with nothing typed, a throw of our own."""
    if not real.strip():
        return _throw_of([rng.randint(-1, 1) for _ in range(DICE)])
    typed = re.sub("[−–—]", "-", real.strip())
    typed = re.sub("[_oO]", "0", typed)
    words = typed.replace(",", " ").split()
    if len(words) == DICE and all(re.fullmatch("[+-]?[01]", word) for word in words):
        return _throw_of([int(word) for word in words])
    packed = "".join(words)
    if re.fullmatch("[-+0]{4}", packed):
        return _throw_of([_FACES[face] for face in packed])
    if len(words) == 1 and re.fullmatch("[+-]?[0-4]", packed):
        return Throw(total=int(packed))
    raise BadInput("Type four faces, as in + + - 0, or their sum, from -4 to +4.")


def _throw_of(faces: list[int]) -> Throw:
    return Throw.model_validate({"faces": faces, "total": sum(faces)})

"""Pools of six-sided dice, and everything that changes how they fall."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from rulesets.core import BadInput
from rulesets.core.content import Frozen
from rulesets.core.play import MAX_DICE
from rulesets.core.text import counted

EVERY = MAX_DICE
NUDGE = 2


class FaceTurn(Frozen):
    """`count` dice showing `face` become `to`. With `to` at 0 they succeed as they are."""

    source: str
    face: int
    to: int
    count: int = EVERY


class Throw(Frozen):
    """How to roll. Of the `turns` at most one has a limited count, and it is for 1s."""

    pool: int
    hits_on: int = 5
    turns: tuple[FaceTurn, ...] = ()
    extra: int = 0  # more dice, if any shows a 1
    extra_source: str = ""
    reroll_source: str = ""  # set when misses are rolled again
    certain_source: str = ""  # set when every die succeeds

    @property
    def limited(self) -> FaceTurn | None:
        return next((turn for turn in self.turns if turn.count < EVERY), None)

    def read(self, face: int, limited: bool = False) -> "FaceReading":
        """One die. `limited` says that the limited turn is still to be had."""
        usable = [t for t in self.turns if t.face == face and (limited or t.count >= EVERY)]
        readings = [FaceReading(t.to or face, t.to == 0 or t.to >= self.hits_on, t) for t in usable]
        readings.append(FaceReading(face, face >= self.hits_on or bool(self.certain_source)))
        return max(readings, key=lambda reading: (reading.hit, reading.face))


@dataclass(frozen=True, slots=True)
class FaceReading:
    face: int
    hit: bool
    turn: FaceTurn | None = None


class Die(Frozen):
    """What fell, before any rule is applied, so that a later tap can read it afresh."""

    face: int
    again: int = 0
    nudges: int = 0
    extra: bool = False


@dataclass(frozen=True, slots=True)
class CountedDie:
    """A die as it counts. `was` is what it first showed, if something changed it."""

    face: int
    hit: bool
    was: int = 0
    why: str = ""
    extra: bool = False


class Cup:
    """Where faces come from: the player's typing if there is any, or else the server."""

    def __init__(self, random: Random, typed: str = "") -> None:
        self._random, self.real = random, bool(typed)
        self._typed = parse_faces(typed)
        self._taken = 0

    def take(self, number: int, why: str = "") -> list[int]:
        if not self.real:
            return [self._random.randint(1, 6) for _ in range(number)]
        faces = self._typed[self._taken : self._taken + number]
        self._taken += number
        if len(faces) < number:
            need = f"{why} needs {counted(number, 'more die', 'more dice')}, so " if why else ""
            text = f"{need}type {counted(self._taken, 'face')} in all, not {len(self._typed)}."
            raise BadInput(text[0].upper() + text[1:])
        return faces

    def finish(self) -> None:
        if self._taken < len(self._typed):
            typed = len(self._typed)
            raise BadInput(f"This takes {counted(self._taken, 'die', 'dice')}; you typed {typed}.")


def parse_faces(typed: str) -> list[int]:
    digits = [mark for mark in typed if mark not in " ,;+"]
    if any(mark not in "123456" for mark in digits):
        raise BadInput("Type each die's face, from 1 to 6, as in 6 5 2 1.")
    return [int(mark) for mark in digits]


def throw_dice(throw: Throw, cup: Cup, earlier: Sequence[Die] = ()) -> tuple[Die, ...]:
    """Keep the dice already on the table, and roll whatever the throw still calls for."""
    main = [die for die in earlier if not die.extra][: throw.pool]
    main += [Die(face=face) for face in cup.take(throw.pool - len(main))]
    extra = [die for die in earlier if die.extra]
    if throw.extra and not extra and any(die.face == 1 for die in main):
        extra = [Die(face=face, extra=True) for face in cup.take(throw.extra, throw.extra_source)]
    dice = main + extra
    if throw.reroll_source:
        missed = [n for n, s in enumerate(show(throw, dice)) if not s.hit and not dice[n].again]
        for n, face in zip(missed, cup.take(len(missed), throw.reroll_source), strict=True):
            dice[n] = dice[n].but(again=face)
    cup.finish()
    return tuple(dice)


def show(throw: Throw, dice: Iterable[Die]) -> list[CountedDie]:
    return list(_shown(throw, dice))


def _shown(throw: Throw, dice: Iterable[Die]) -> Iterator[CountedDie]:
    left = throw.limited.count if throw.limited else 0
    for die in dice:
        reading = throw.read(die.again) if die.again else throw.read(die.face, left > 0)
        left -= die.face == 1
        why = reading.turn.source if reading.turn else ""
        why = throw.reroll_source if die.again else why
        face, hit = reading.face, reading.hit
        if die.nudges:
            face, why = min(face + NUDGE * die.nudges, 6), "Guidance"
            hit = hit or face >= throw.hits_on
        yield CountedDie(face, hit, die.face if why else 0, why, die.extra)


def nudged(throw: Throw, dice: Sequence[Die]) -> tuple[Die, ...] | None:
    """With Guidance on the highest die that missed, or None if none did."""
    missed = [(shown.face, -n) for n, shown in enumerate(show(throw, dice)) if not shown.hit]
    if not missed:
        return None
    best = -max(missed)[1]
    raised = dice[best].but(nudges=dice[best].nudges + 1)
    return (*dice[:best], raised, *dice[best + 1 :])

"""Pools of six-sided dice, and everything that changes how they fall."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from rulesets.core import BadInput
from rulesets.core.content import Frozen
from rulesets.core.play import MAX_DICE
from rulesets.core.text import counted

EVERY = MAX_DICE  # a count of dice that no pool exceeds
NUDGE = 2  # what Guidance adds to a die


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

    def read(self, face: int, *, limited: bool = False) -> "FaceReading":
        """The best way to count one die. `limited` says that the limited turn is not used up."""
        readings = []
        for turn in self.turns:
            if turn.face == face and (limited or turn.count >= EVERY):
                hit = turn.to == 0 or turn.to >= self.hits_on
                readings.append(FaceReading(turn.to or face, hit, turn))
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
    again: int = 0  # its second face, if it was rolled again
    nudges: int = 0  # how often Guidance has raised it
    extra: bool = False


@dataclass(frozen=True, slots=True)
class CountedDie:
    """A die as it counts. `was` is what it first showed, if something changed it."""

    face: int
    hit: bool
    was: int = 0
    why: str = ""
    extra: bool = False

    @property
    def shows_another_face(self) -> bool:
        return self.was not in (0, self.face)


class Cup:
    """Where faces come from: the player's typing if there is any, or else the server."""

    def __init__(self, random: Random, typed: str = "") -> None:
        self.real = bool(typed)
        self._random = random
        self._typed = parse_faces(typed)
        self._taken = 0

    def take(self, number: int, why: str = "") -> list[int]:
        """The next faces. `why` names the rule that calls for them, in case too few were typed."""
        if not self.real:
            return [self._random.randint(1, 6) for _ in range(number)]
        faces = self._typed[self._taken : self._taken + number]
        self._taken += number
        if len(faces) < number:
            text = f"type {counted(self._taken, 'face')} in all, not {len(self._typed)}."
            if why:
                text = f"{why} needs {counted(number, 'more die', 'more dice')}, so {text}"
            raise BadInput(text[0].upper() + text[1:])
        return faces

    def finish(self) -> None:
        """Refuse typed faces that were not needed."""
        if self._taken < len(self._typed):
            typed = len(self._typed)
            raise BadInput(f"This takes {counted(self._taken, 'die', 'dice')}; you typed {typed}.")


def parse_faces(typed: str) -> list[int]:
    digits = [mark for mark in typed if mark not in " ,;+"]
    if any(mark not in "123456" for mark in digits):
        raise BadInput("Type each die's face, from 1 to 6, as in 6 5 2 1.")
    return [int(mark) for mark in digits]


def face_that_counts(faces: Sequence[int], successes: int, usual: int) -> int:
    """The face from which typed dice make these successes. It refuses if there is none.

    Something that was not typed may move the `usual` face, unless only 6s can succeed.
    """
    for face in (6,) if usual == 6 else (usual, 5, 4, 6):
        if not faces or sum(shown >= face for shown in faces) == successes:
            return face
    made = counted(sum(shown >= usual for shown in faces), "success", "successes")
    raise BadInput(
        f"Those dice make {made} on {usual}+, not {successes}. "
        "Correct one of the two, or leave the successes blank."
    )


def throw_dice(throw: Throw, cup: Cup, earlier: Sequence[Die] = ()) -> tuple[Die, ...]:
    """Keep the `earlier` dice, and roll whatever the throw still calls for."""
    main = [die for die in earlier if not die.extra][: throw.pool]
    main += [Die(face=face) for face in cup.take(throw.pool - len(main))]
    extra = [die for die in earlier if die.extra]
    if throw.extra and not extra and any(die.face == 1 for die in main):
        extra = [Die(face=face, extra=True) for face in cup.take(throw.extra, throw.extra_source)]
    dice = main + extra
    if throw.reroll_source:
        dice = _with_misses_rerolled(throw, cup, dice)
    cup.finish()
    return tuple(dice)


def thinned(throw: Throw, dice: Sequence[Die], random: Random) -> list[Die]:
    """Dice that were rolled for a larger pool, less those that are now too many.

    People sort their dice before typing them, so the ones that go are picked blind.
    """
    main = [die for die in dice if not die.extra]
    while len(main) > throw.pool:
        del main[random.randint(0, len(main) - 1)]
    if any(die.face == 1 for die in main):
        return main + [die for die in dice if die.extra]
    return main


def _with_misses_rerolled(throw: Throw, cup: Cup, dice: list[Die]) -> list[Die]:
    """No die is rolled again twice."""
    shown = show(throw, dice)
    missed = [n for n, die in enumerate(dice) if not shown[n].hit and not die.again]
    faces = cup.take(len(missed), throw.reroll_source)
    rerolled = list(dice)
    for n, face in zip(missed, faces, strict=True):
        die = dice[n]
        rerolled[n] = Die(face=die.face, again=face, nudges=die.nudges, extra=die.extra)
    return rerolled


def show(throw: Throw, dice: Iterable[Die]) -> list[CountedDie]:
    """Each die as it counts, with every rule of the throw applied."""
    turns_left = throw.limited.count if throw.limited else 0
    shown = []
    for die in dice:
        shown.append(counted_die(throw, die, limited=turns_left > 0))
        if die.face == 1:
            turns_left -= 1
    return shown


def counted_die(throw: Throw, die: Die, *, limited: bool) -> CountedDie:
    if die.again:
        reading = throw.read(die.again)
        why = throw.reroll_source
    else:
        reading = throw.read(die.face, limited=limited)
        why = reading.turn.source if reading.turn else ""
    face = reading.face
    hit = reading.hit
    if die.nudges:
        face = min(face + NUDGE * die.nudges, 6)
        hit = hit or face >= throw.hits_on
        why = "Guidance"
    if not why:
        return CountedDie(face, hit, extra=die.extra)
    return CountedDie(face, hit, was=die.face, why=why, extra=die.extra)


def nudged(throw: Throw, dice: Sequence[Die]) -> tuple[Die, ...] | None:
    """The dice with Guidance on the highest that missed, or None if none did."""
    shown = show(throw, dice)
    missed = [n for n, die in enumerate(shown) if not die.hit]
    if not missed:
        return None
    best = max(missed, key=lambda n: shown[n].face)
    die = dice[best]
    raised = Die(face=die.face, again=die.again, nudges=die.nudges + 1, extra=die.extra)
    return (*dice[:best], raised, *dice[best + 1 :])

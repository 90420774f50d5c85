"""The steps of a history that still stand, indexed so that an undo need not read them all."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from rulesets.core.build import Past, Rules
from rulesets.core.file import HistoryStep
from rulesets.core.ledger import Receipt
from rulesets.core.problems import Code, Problem
from rulesets.core.renewal import Movement

# Each row of an index has a step's number in it, and an index is kept in order.
Index = list[Any]


@dataclass
class Done:
    """A step that was accepted, and the rules in force after it."""

    step: HistoryStep
    rules: Rules
    receipt: Receipt = field(default_factory=Receipt)
    award_name: str = ""
    training_days: int = 0
    undone: bool = False
    broke: tuple[Problem, ...] = ()  # the rules that a grant went against, if any still is broken
    movement: Movement | None = None  # of the game's renewed currency

    @property
    def ends_session(self) -> bool:
        return self.step.award is not None and not self.step.bonus


class StandingSteps:
    def __init__(self) -> None:
        self._session_ends: Index = []
        self._purchases: dict[str, Index] = {}  # by trait
        self._waivers: dict[tuple[str, str], Index] = {}  # by code and trait
        self._settings: dict[str, Index] = {}  # by option
        self._receipts: Index = []
        self._named_awards: Index = []
        self._award_counts: Counter[str] = Counter()
        self._movements: Index = []

    def add(self, number: int, done: Done) -> None:
        for index, row in self._rows(number, done):
            insort(index, row)
        if done.award_name:
            self._award_counts[done.award_name] += 1

    def remove(self, number: int, done: Done) -> None:
        for index, row in self._rows(number, done):
            del index[bisect_left(index, row)]
        if done.award_name:
            self._award_counts[done.award_name] -= 1

    def _rows(self, number: int, done: Done) -> Iterator[tuple[Index, Any]]:
        step = done.step
        if done.ends_session:
            yield self._session_ends, number
        if step.advance is not None:
            for trait, _, _ in done.receipt.ranks:
                yield self._purchases.setdefault(trait, []), number
        if step.waive is not None:
            yield self._waivers.setdefault(step.waive.identity, []), number
        for option, value in (step.options or {}).items():
            yield self._settings.setdefault(option, []), (number, value)
        if step.paid is not None:
            yield self._receipts, number
        if done.award_name:
            place = done.movement.place if done.movement else number
            yield self._named_awards, (place, not step.missed, number, done.award_name)
        if done.movement:
            yield self._movements, _movement_row(number, done.movement)

    @property
    def has_receipts(self) -> bool:
        """Whether any step says what it paid, as those of an export do."""
        return bool(self._receipts)

    @property
    def size_of_past(self) -> int:
        return len(self._purchases) + len(self._waivers)

    def options(self) -> dict[str, Any]:
        """Each house rule that a step has set, as it was set last."""
        return {option: rows[-1][1] for option, rows in self._settings.items() if rows}

    def past(self, like: Past) -> Past:
        """What these steps come to, for the character whose summary is `like`."""
        ended = self._session_ends[-1] if self._session_ends else -1
        raised = (trait for trait, rows in self._purchases.items() if rows and rows[-1] > ended)
        waived = (
            waiver
            for waiver, rows in self._waivers.items()
            if rows and (waiver[0] != Code.TOO_FAST or rows[-1] > ended)
        )
        last_award = self._named_awards[-1][-1] if self._named_awards else ""
        awards = dict(+self._award_counts)
        return Past(like.created, awards, last_award, frozenset(raised), frozenset(waived))

    def movements_around(self, number: int, movement: Movement) -> list[Movement]:
        """Those from the named award before this one's place to the next after it."""
        return self._stretch(bisect_left(self._movements, _movement_row(number, movement)))

    def latest_movements(self) -> list[Movement]:
        """The movements of the renewed currency, from the last named award on."""
        return self._stretch(len(self._movements))

    def _stretch(self, middle: int) -> list[Movement]:
        rows = self._movements
        start = next((n for n in reversed(range(middle)) if rows[n][1]), 0)
        end = next((n for n in range(middle, len(rows)) if rows[n][1]), len(rows))
        return [row[-1] for row in rows[start : end + 1]]


def _movement_row(number: int, movement: Movement) -> tuple[int, bool, int, Movement]:
    return (movement.place, movement.renews, number, movement)


def past_after(past: Past, done: Done) -> Past:
    """The summary with one more step in it."""
    step = done.step
    if step.advance is not None:
        return replace(past, raised=past.raised.union(trait for trait, _, _ in done.receipt.ranks))
    if step.waive is not None:
        return replace(past, waived=past.waived | {step.waive.identity})
    if name := done.award_name:
        last_award = past.last_award if step.missed and past.last_award else name
        awards = {**past.awards, name: past.awards.get(name, 0) + 1}
        past = replace(past, awards=awards, last_award=last_award)
    if done.ends_session and (past.raised or past.waived):
        # Leave to go faster lasts until the game session ends, as the limit itself does.
        waived = frozenset(waiver for waiver in past.waived if waiver[0] != Code.TOO_FAST)
        past = replace(past, raised=frozenset(), waived=waived)
    return past

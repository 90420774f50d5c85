"""The second phase: meanings are handed out to be applied, and what became of each is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rulesets.core.importing import gear
from rulesets.core.importing.assignments import Assignment
from rulesets.core.importing.meanings import Balance, Gear, Meaning, Name
from rulesets.core.importing.reading import Reading
from rulesets.core.importing.spans import Span

M = TypeVar("M", bound=Meaning)


@dataclass
class Draft:
    """A part while it is being read. It is `used` once its meaning has been applied."""

    id: str
    span: Span
    meaning: Meaning
    used: bool = False
    taken_for: str = ""
    assignment: Assignment | None = None
    refusal: str = ""


class Meanings:
    """A text's meanings. Any that is never handed out by `each` or `first` is left over."""

    def __init__(self, drafts: Sequence[Draft], reading: Reading) -> None:
        # Of two that disagree the first stands, so a person's own word goes first.
        self._drafts = sorted(drafts, key=lambda one: not one.assignment or bool(one.refusal))
        self._reading = reading
        self._current: list[Draft] = []

    def each(self, kind: type[M]) -> Iterator[M]:
        """Use in a `for`. What the reading is told in the body is said of that meaning's part."""
        return self._handed_out(kind, None)

    def first(self, kind: type[M]) -> Iterator[M]:
        """As `each`, for what a sheet has only one of."""
        return self._handed_out(kind, 1)

    def peek(self, kind: type[M]) -> list[M]:
        """A look that does not count as using them."""
        return [draft.meaning for draft in self._drafts if isinstance(draft.meaning, kind)]

    @property
    def place(self) -> int:
        """Where in the source the meaning in hand starts."""
        return self._current[-1].span.start

    def took(self, what: str) -> None:
        """Say in a few words what the meaning in hand was taken for."""
        self._current[-1].taken_for = what

    def leave(self, why: str = "") -> None:
        """The meaning in hand cannot be used after all, so its part is left over."""
        self._current[-1].used = False
        self._current[-1].taken_for = why

    def _handed_out(self, kind: type[M], most: int | None) -> Iterator[M]:
        drafts = [draft for draft in self._drafts if isinstance(draft.meaning, kind)]
        for draft in drafts[:most]:
            meaning = draft.meaning
            assert isinstance(meaning, kind)
            draft.used = True
            self._current.append(draft)
            with self._reading.about(draft.id):
                try:
                    yield meaning
                finally:
                    self._current.pop()
                if draft.used and meaning.guess:
                    self._reading.say("guessed", meaning.guess)


def apply_shared(meanings: Meanings, reading: Reading) -> None:
    """Apply the meanings that every game has."""
    for named in meanings.first(Name):
        reading.call(named.name)
        meanings.took("Name")
    for balance in meanings.each(Balance):
        name = reading.rules.ruleset.currency(balance.currency).name
        if balance.currency in reading.balances:
            meanings.leave(f"{name}, a second time")
        else:
            reading.credit(balance.currency, balance.amount)
            meanings.took(f"{name}: {balance.amount:,}")
    wares = gear.catalogue(reading)
    for item in meanings.each(Gear):
        meanings.took(gear.read_listed(reading, wares, item.written, guessing=not item.own))

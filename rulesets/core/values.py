"""Numbers with their working."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

TICK = "✓"


class Drawn(str):
    """Text that pages draw as `symbols` of an SVG `sprite` under static/, read out as `spoken`."""

    sprite: str
    symbols: tuple[str, ...]
    spoken: str


@dataclass(frozen=True, slots=True)
class Term:
    """One line of a receipt. A bonus that lost to a higher one is shown, but not `counted`."""

    label: str
    amount: int | str
    note: str = ""
    counted: bool = True


@dataclass(frozen=True, slots=True)
class Value:
    """What the sheet shows for an id, and the terms that made it."""

    id: str
    label: str
    shown: int | str
    terms: tuple[Term, ...] = ()
    notes: tuple[str, ...] = ()


def added(terms: Iterable[Term]) -> int:
    """The sum of the numbers that count."""
    return sum(term.amount for term in terms if term.counted and isinstance(term.amount, int))


def derived_sum(key: str, label: str, terms: Sequence[Term], *notes: str) -> Value:
    """The value `derived:<key>`, which is the sum of its terms."""
    return Value(f"derived:{key}", label, added(terms), tuple(terms), notes)


def percent(chance: float) -> str:
    """A chance for people. Only what is certain reads 0% or 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-12:
        return ">99%"
    return f"{chance:.0%}"

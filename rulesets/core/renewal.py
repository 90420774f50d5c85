"""A currency that each named award sets afresh, so that it never piles up: Fate's changes.

Its balance depends on the order of events. So an undo does not simply reverse an entry's amount:
it works the balance out again from the history that still stands.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core.quotes import Currency


@dataclass(frozen=True, slots=True)
class Movement:
    """An `amount` gained or used, or a named award, which `renews` the balance.

    `place` orders the history. A purchase that waited while a named award was given has that
    award's place, and counts just before it. A corrected award has the place of the original.
    One that was `missed` at the time has the place of the award after it, and comes before that.
    """

    place: int
    amount: int = 0
    renews: bool = False
    missed: bool = False


@dataclass(frozen=True, slots=True)
class Tally:
    """A renewed currency's standing. `short` is how much was used that no award had given."""

    left: int
    short: int


def tally(currency: Currency, movements: Sequence[Movement]) -> Tally:
    balance = 0
    short = 0
    for movement in sorted(movements, key=lambda one: (one.place, one.renews)):
        if movement.renews:
            short += max(-balance, 0)
            balance = currency.renews_to
        else:
            balance += movement.amount
    return Tally(max(balance, 0), short + max(-balance, 0))


def is_spent(currency: Currency, movement: Movement, others: Sequence[Movement]) -> bool:
    """Whether something among the `others` would go unpaid without this movement."""
    return tally(currency, others).short > tally(currency, [*others, movement]).short

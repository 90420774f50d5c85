"""Currencies and itemised prices."""

from dataclasses import dataclass

from rulesets.core.problems import Problem


@dataclass(frozen=True, slots=True)
class Currency:
    """`unit` follows a number (`CP`). Players may add to their own `pocket` money in play.

    With `renews_to`, each named award sets the balance to that, and what was left lapses.
    """

    key: str
    name: str
    unit: str
    pocket: bool = False
    renews_to: int = 0


@dataclass(frozen=True, slots=True)
class Flag:
    """A yes-or-no circumstance of an advance, such as having a teacher."""

    key: str
    label: str
    default: bool


@dataclass(frozen=True, slots=True)
class PriceLine:
    """`label` says what is bought ("Blaster to 5D+2"), and `rule` why it costs that."""

    trait: str
    label: str
    currency: str
    amount: int
    days: int = 0
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Quote:
    lines: tuple[PriceLine, ...] = ()
    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()

    @property
    def paid(self) -> dict[str, int]:
        """The total in each currency charged."""
        totals: dict[str, int] = {}
        for line in self.lines:
            totals[line.currency] = totals.get(line.currency, 0) + line.amount
        return {currency: total for currency, total in totals.items() if total}

    @property
    def training_days(self) -> int:
        return sum(line.days for line in self.lines)

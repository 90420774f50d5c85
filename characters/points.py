"""Points earned and spent, for a chart and for a catch-up award."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from math import ceil
from uuid import UUID

from django.db.models import Count, Sum

from characters.models import Character, LedgerEntry, LedgerLine
from rulesets.core import Ruleset
from rulesets.core.quotes import Currency

MOST_STEPS = 150
WIDTH, HEIGHT = 600, 200


@dataclass(frozen=True)
class Standing:
    earned: int = 0
    spent: int = 0

    @property
    def left(self) -> int:
        return self.earned - self.spent

    def after(self, amount: int, earning: bool) -> "Standing":
        if earning:
            return Standing(self.earned + amount, self.spent)
        return Standing(self.earned, self.spent - amount)


@dataclass(frozen=True)
class PointsChart:
    """Running totals, with one step for each award or purchase."""

    currency: Currency
    steps: Sequence[Standing]
    since: datetime
    until: datetime
    each: Sequence[tuple[Character, Standing]]

    width, height = WIDTH, HEIGHT

    @property
    def now(self) -> Standing:
        return self.steps[-1]

    @property
    def top(self) -> int:
        """An even number, so that the middle of the scale is whole."""
        highest = max(1, *(max(step.earned, step.spent) for step in self.steps))
        return highest + highest % 2

    @property
    def middle(self) -> int:
        return self.top // 2

    @property
    def earned_path(self) -> str:
        return self._path([step.earned for step in self.steps])

    @property
    def spent_path(self) -> str:
        return self._path([step.spent for step in self.steps])

    def _path(self, totals: Sequence[int]) -> str:
        run, rise = WIDTH / len(totals), HEIGHT / self.top
        moves = (f"V{HEIGHT - n * rise:.1f}H{run * i:.1f}" for i, n in enumerate(totals, 1))
        return f"M0 {HEIGHT}{''.join(moves)}"


def chart_of(game: Ruleset, characters: Sequence[Character]) -> PointsChart | None:
    """In the game's main currency. An undo comes off the side that its entry was counted on."""
    currency = game.currencies[0]
    lines = LedgerLine.objects.filter(character__in=characters, currency=currency.key)
    rows = list(
        lines.order_by("entry").values_list(
            "entry__key",
            "character",
            "amount",
            "entry__kind",
            "entry__reverses__kind",
            "entry__created_at",
        )
    )
    if not rows:
        return None
    total, steps = Standing(), []
    each: dict[UUID, Standing] = defaultdict(Standing)
    for _, together in groupby(rows, key=lambda row: row[0]):
        for _, who, amount, kind, undone, _ in together:
            gain = amount < 0 if undone else amount > 0
            earning = gain or (undone or kind) in ("award", "creation")
            total, each[who] = total.after(amount, earning), each[who].after(amount, earning)
        steps.append(total)
    steps = steps[:: -ceil(len(steps) / MOST_STEPS)][::-1]  # thinned from the end, to keep the last
    standings = [(who, each[who.pk]) for who in characters]
    return PointsChart(currency, steps, rows[0][-1], rows[-1][-1], standings)


def awarded(game: Ruleset, characters: Sequence[Character]) -> Mapping[UUID, Counter[str]]:
    """What GMs have given: each named award's count, or else the main currency's sum."""
    awards = LedgerEntry.objects.filter(character__in=characters, kind="award", reversal=None)
    found: dict[UUID, Counter[str]] = defaultdict(Counter)
    if game.named_awards:
        for who, name, count in awards.values_list("character", "name").annotate(Count("pk")):
            found[who][name] = count
        return found
    key = game.currencies[0].key
    lines = LedgerLine.objects.filter(entry__in=awards, currency=key).order_by()
    for who, total in lines.values_list("character").annotate(Sum("amount")):
        found[who][key] = int(total)
    return found


def award_labels(game: Ruleset) -> dict[str, str]:
    """The keys of `awarded`, with their names."""
    return dict(game.named_awards) or {game.currencies[0].key: game.currencies[0].name}

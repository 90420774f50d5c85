"""An advance as people see it: before and after, the price, and what stands in its way."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from characters.models import AdvanceRequest
from characters.queries.builds import Loaded
from characters.queries.renewals import overtaking
from rulesets.core import Build, Currency, Problem, Quote, ledger
from rulesets.core.build import Amounts, Changes
from rulesets.core.review import label


@dataclass(frozen=True)
class Change:
    trait: str
    label: str
    before: str
    after: str

    @property
    def line_fields(self) -> dict[str, str]:
        """The words as a ledger line keeps them."""
        return {
            "label": self.label[:400],
            "shown_before": self.before[:100],
            "shown_after": self.after[:100],
        }


@dataclass(frozen=True)
class Balance:
    unit: str
    before: int
    cost: int
    of_earlier_award: bool = False  # a request that waited through a milestone

    @property
    def after(self) -> int:
        return self.before - self.cost

    @property
    def share_left(self) -> float:
        return max(self.after, 0) / self.before if self.before > 0 else 0


@dataclass(frozen=True)
class Proposal:
    build: Build
    targets: Changes
    flags: Mapping[str, bool]
    quote: Quote

    @property
    def changes(self) -> list[Change]:
        return described(self.build, self.targets)

    @property
    def balances(self) -> list[Balance]:
        paid, currencies = self.quote.paid, self.build.ruleset.currencies
        usual = [c for c in currencies if c.pocket == (self.build.kind == "ship")]
        shown = [c for c in currencies if c.key in paid] or usual
        return [self._balance(currency) for currency in shown]

    def _balance(self, currency: Currency) -> Balance:
        held = self.build.balances[currency.key]
        earlier = currency is self.build.ruleset.renewed_currency and held > currency.renews_to
        return Balance(currency.unit, held, self.quote.paid.get(currency.key, 0), earlier)

    @property
    def raised_flags(self) -> list[str]:
        return [key for key, raised in self.flags.items() if raised]

    @property
    def unusual_flags(self) -> list[str]:
        unusual = (f for f in self.build.ruleset.flags if self.flags[f.key] != f.default)
        return [f"{flag.label}: {'no' if flag.default else 'yes'}" for flag in unusual]

    @property
    def stamp(self) -> str:
        """Names what was on the page, so that only that is sent."""
        return digest(list(self.targets.items()), sorted(self.quote.paid.items()))

    def record(self) -> dict[str, Any]:
        return {
            "changes": [asdict(change) for change in self.changes],
            "lines": [asdict(line) for line in self.quote.lines],
            "training_days": self.quote.training_days,
            "problems": [waiver_name(problem) for problem in self.quote.problems],
        }


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:16]


def waiver_name(problem: Problem) -> str:
    return " ".join(problem.identity)


def waiving(build: Build, problems: Iterable[Problem]) -> Build:
    waived = build.past.waived | {problem.identity for problem in problems}
    return replace(build, past=replace(build.past, waived=waived))


def described(build: Build, targets: Changes) -> list[Change]:
    return changes_between(build, build.with_ranks(targets), targets)


def changes_between(before: Build, after: Build, traits: Iterable[str]) -> list[Change]:
    return [Change(t, label(before, t), _rank(before, t), _rank(after, t)) for t in traits]


def _rank(build: Build, trait: str) -> str:
    if build.ruleset.label(build.rules, trait) is None:
        rank = build.unknown.get(trait)
        return str(build.ruleset.format_rank(trait, rank)) if rank else "None"
    return build.ruleset.describe_rank(build, trait)


def funded(subject: Loaded, payer: Loaded, released: Amounts | None = None) -> Build:
    """The build to advance, with its payer's free points, and those of its own reservation."""
    return replace(subject.build, balances=payer.releasing(released or {}).balances)


def as_asked(request: AdvanceRequest, subject: Loaded, payer: Loaded) -> Build:
    """The build that a waiting advance is judged on: under the milestone that it was sent at."""
    build = funded(subject, payer, request.cost)
    if later := overtaking(request, build.ruleset.renewed_currency):
        return replace(build, past=replace(build.past, last_award=later.last_award))
    return build


def propose(build: Build, targets: Changes, flags: Mapping[str, bool]) -> Proposal:
    resolved = {flag.key: flags.get(flag.key, flag.default) for flag in build.ruleset.flags}
    quote = ledger.quote(build, targets, resolved) if targets else Quote()
    return Proposal(build, targets, resolved, quote)

"""Which later purchases an entry changed the price of, found by pricing them without it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rulesets.core.build import Amounts, Build, Rules
from rulesets.core.ledger import Receipt


@dataclass(frozen=True, slots=True)
class Later:
    """A standing entry that changed ranks. Only a purchase has the `flags` that priced it."""

    number: int
    receipt: Receipt
    rules: Rules
    flags: Mapping[str, bool] | None


@dataclass(frozen=True, slots=True)
class Repriced:
    """`labels` name the parts whose price differs, of `parts` in all. Prices are for the whole."""

    number: int
    labels: Sequence[str]
    parts: int
    paid: Amounts
    otherwise: Amounts


def repriced(build: Build, undone: Receipt, later: Sequence[Later]) -> Iterator[Repriced]:
    """`build` is today's. `later` runs newest first, and is peeled off it one entry at a time."""
    for entry in later:
        build = build.with_ranks((trait, before) for trait, before, _ in entry.receipt.ranks)
        if entry.flags is not None and (found := _compared(build, undone, entry)):
            yield found


def _compared(build: Build, undone: Receipt, entry: Later) -> Repriced | None:
    ruleset = build.ruleset
    if entry.rules is not build.rules:
        bare = replace(build, rules=entry.rules, traits={}, unknown={})
        build = bare.with_ranks(build.every_trait)
    changes = {trait: after for trait, _, after in entry.receipt.ranks}
    if any(ruleset.label(build.rules, trait) is None for trait in changes):
        return None
    held = build.every_trait
    without = build.with_ranks(
        (trait, before)
        for trait, before, after in undone.ranks
        if trait not in changes and held.get(trait, 0) == after
    )
    flags = {flag.key: flag.default for flag in ruleset.flags} | dict(entry.flags or {})
    with_it = ruleset.price(build, changes, flags)
    without_it = ruleset.price(without, changes, flags)
    paid = {currency: -amount for currency, amount in entry.receipt.amounts.items()}
    if without_it.paid in (with_it.paid, paid):
        return None
    otherwise = {line.trait: line.amount for line in without_it.lines}
    labels = [line.label for line in with_it.lines if otherwise.get(line.trait) != line.amount]
    return Repriced(entry.number, labels, len(with_it.lines), paid, without_it.paid)

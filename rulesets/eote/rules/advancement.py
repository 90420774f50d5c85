"""Spending XP in play."""

from collections.abc import Iterator

from rulesets.core import Build, Code, Problem, Quote
from rulesets.core.build import Changes
from rulesets.core.review import label
from rulesets.core.traits import split
from rulesets.eote.models.talents import Power, Specialization
from rulesets.eote.rules import obligation
from rulesets.eote.rules.prices import price_lines
from rulesets.eote.rules.stats import CharacterStats
from rulesets.eote.rules.traits import BASES, place_in, place_of

_WHY_NOT = {
    "attribute": "can be bought only at creation. In play, the Dedication talent raises it",
    "obligation": "changes at the table, on the sheet, and is not bought",
    "talent": "must be bought in a cell of a tree",
    "base": "is the GM's to set",
}


def price(build: Build, changes: Changes) -> Quote:
    lines = tuple(price_lines(build, changes))
    problems = list(_not_for_sale(build, changes))
    stats = CharacterStats(build)
    if any(line.amount for line in lines) and obligation.over_limit(stats):
        message = (
            f"The party's Obligation is {obligation.party_total(stats)}. Nobody may spend XP "
            f"until it is paid down to {stats.options.obligation_limit}."
        )
        problems.append(Problem(Code.NOT_ALLOWED, obligation.KIND, message))
    return Quote(lines, tuple(problems))


def _not_for_sale(build: Build, changes: Changes) -> Iterator[Problem]:
    for trait in changes:
        kind = split(trait).kind
        if kind in ("skill", "specialization", "motivation") or place_of(build.content, trait):
            continue
        why = _WHY_NOT.get(kind, "is chosen at creation, and cannot be bought later")
        yield Problem(Code.NOT_ALLOWED, trait, f"{label(build, trait)} {why}.")


def grantable(stats: CharacterStats) -> Iterator[str]:
    """The ids of all that a GM might grant."""
    content = stats.content
    kinds = ("attribute", "skill", "specialization", "talent", "obligation")
    yield from (entry.id for entry in content if entry.kind in kinds)
    yield from (f"base:{key}" for key in BASES)
    owners: list[Specialization | Power] = [*stats.specializations.values()]
    owners += content.of(Power).values()
    for owner in owners:
        yield from (place_in(content, owner, cell).id for cell in owner.tree.cells.values())

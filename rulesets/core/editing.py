"""The fields that every game's builder understands.

| Field | Value |
|---|---|
| `rank:<trait>` | the rank as an integer |
| `pick:<kind>` | the one trait of that kind to hold, or nothing |
| `add:<kind>` or `add:<kind>:<key>` | the rest of the id of a trait to hold at rank 1 |
| `set` | a JSON list of `[trait, rank]`, as `choices.offer` writes it |
| `note:<trait>` | the player's words on it |
| `opening:<currency>` | a veteran's opening points |
"""

import json
from dataclasses import replace

from rulesets.core.build import MAX_AMOUNT, Build, Changes
from rulesets.core.choices import Bench
from rulesets.core.errors import BadInput
from rulesets.core.text import integer, paragraphs
from rulesets.core.traits import MAX_RANK, MAX_TRAITS, normalised, split

NOTE_LENGTH = 2000


def standard_edit(bench: Bench, field: str, value: str) -> Build:
    build = bench.build
    verb, _, subject = field.partition(":")
    match verb:
        case "rank":
            return set_ranks(build, {subject: integer(value, 0, MAX_RANK, "A rank")})
        case "pick":
            return _pick(build, subject, value)
        case "add":
            if not value.strip() or value.strip().endswith(":"):
                raise BadInput("Type a name first.")
            trait = normalised(f"{subject}:{value}")
            return set_ranks(build, {trait: build.rank(trait) or 1})
        case "set":
            return set_ranks(build, _pairs(value))
        case "note":
            return build.with_note(normalised(subject), paragraphs(value, NOTE_LENGTH, "A note"))
        case "opening" if build.as_is and not build.in_play:
            currency = build.ruleset.currency(subject)
            amount = integer(value or "0", 0, MAX_AMOUNT, currency.name)
            return replace(build, balances={**build.balances, currency.key: amount})
    raise BadInput("That choice is not on this page any more. Reload to see the latest.")


def set_ranks(build: Build, changes: Changes) -> Build:
    """`Build.with_ranks` for ids from a form: a trait may be unknown only to be removed."""
    ranks = {normalised(trait): rank for trait, rank in changes.items()}
    for trait, rank in ranks.items():
        if rank and build.ruleset.label(build.rules, trait) is None:
            raise BadInput(f"These rules have no {trait}.")
    changed = build.with_ranks(ranks)
    if len(changed.traits) > MAX_TRAITS:
        raise BadInput(f"A character holds at most {MAX_TRAITS:,} traits.")
    return changed


def _pick(build: Build, kind: str, trait: str) -> Build:
    if trait and split(trait).kind != kind:
        raise BadInput(f"That is not a {kind}.")
    dropped = {str(held): 0 for held, _ in build.of_kind(kind)}
    return set_ranks(build, dropped | ({trait: 1} if trait else {}))


def _pairs(value: str) -> dict[str, int]:
    try:
        return {str(trait): integer(str(rank), 0, MAX_RANK) for trait, rank in json.loads(value)}
    except (ValueError, TypeError, RecursionError):
        raise BadInput("That button sent something unreadable. Reload the page.") from None

"""Stored rules revisions as the values that rulesets take."""

import json
from collections.abc import Iterable
from uuid import UUID

from characters.queries.revision_cache import REVISIONS
from rulesets.core import Build, Entry, Rules
from rulesets.core.homebrew import with_entries


def rules_of(revision_id: UUID) -> Rules:
    """A revision is never edited, so a process may keep what it has read."""
    return REVISIONS.get(revision_id).rules


def homebrew_used(build: Build, once_held: Iterable[str] = ()) -> list[Entry]:
    """The homebrew that a character names, all that this rests on, and edited stock entries."""
    rules, stock = build.rules, build.ruleset.stock
    named = [*build.every_trait, *once_held, *(item.key for item in build.gear)]
    text = " ".join(named) + json.dumps(dict(build.play), ensure_ascii=False)
    brewed = {(entry.kind, entry.key): entry for entry in rules.homebrew}
    wanted = [pair for pair in brewed if pair[1] in text or stock.find(*pair)]
    used = set(wanted)
    while wanted:
        needs = set(brewed[wanted.pop()].references()) & brewed.keys() - used
        used |= needs
        wanted += needs
    return [entry for pair, entry in brewed.items() if pair in used]


def with_brought(rules: Rules, newcomer: Build) -> Rules:
    """With the homebrew that a newcomer needs. Where both have an entry, these rules' stands.

    Homebrew that a GM could not have made here raises `BadInput`.
    """
    brought = [e for e in homebrew_used(newcomer) if not rules.content.find(e.kind, e.key)]
    if not brought:
        return rules
    return with_entries(rules, brought)

"""Stored rules revisions as the values that rulesets take."""

from functools import lru_cache
from uuid import UUID

from characters.models import RulesRevision
from rulesets import get_ruleset
from rulesets.core import Rules


@lru_cache(maxsize=256)
def rules_of(revision_id: UUID) -> Rules:
    """A revision is never edited, so a process may keep what it has read."""
    revision = RulesRevision.objects.get(pk=revision_id)
    ruleset = get_ruleset(revision.ruleset)
    brewed = revision.homebrew.order_by("id")
    homebrew = [ruleset.stock.parse(entry.kind, entry.data) for entry in brewed]
    return ruleset.rules(revision.options, homebrew, revision.banned)

"""The campaign's journal: its kinds of entry, and which entries each member may read."""

from django.db.models import QuerySet

from characters.access import CampaignAccess
from characters.models import JournalEntry
from rulesets.core import Ruleset
from rulesets.core.record import JournalKind

MAX_ENTRIES = 2000
NAME_LENGTH = 200
MAX_LISTED = 20

_COMMON = (
    JournalKind("place", "Place", "Places", "map-pin"),
    JournalKind("faction", "Faction", "Factions", "flag"),
    JournalKind("person", "Person", "People", "user"),
)


def kinds_of(game: Ruleset) -> dict[str, JournalKind]:
    return {kind.key: kind for kind in (*game.record.journal_kinds, *_COMMON)}


def readable(campaign_access: CampaignAccess) -> QuerySet[JournalEntry]:
    """The entries that this member may read."""
    entries = campaign_access.campaign.journal.all()
    return entries if campaign_access.is_gm else entries.filter(gm_only=False)

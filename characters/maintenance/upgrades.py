"""Bringing data from an earlier version into line, once the tables have been migrated.

Each step finds nothing to do the second time.
"""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F, Max, Q

from characters.models import Attendance, Character, LedgerEntry, Membership, Roll
from characters.operations.locks import lock_campaign, lock_characters
from characters.operations.stand_ins import leave_stand_ins


@dataclass
class _Departure:
    """One player's characters that left a campaign, and when they were last seen there."""

    campaign_id: UUID
    last_seen: datetime
    characters: set[UUID] = field(default_factory=set)


def finish_upgrade() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # these steps use today's models
    for departure in _departures():
        _keep_past(departure.campaign_id, departure.characters, departure.last_seen)
    _close_abandoned_campaigns()
    _renew_invitations()


def _departures() -> list[_Departure]:
    """Those that left no stand-ins, and so took a campaign's past along. The earliest is first."""
    found: dict[tuple[UUID, int | None], _Departure] = {}  # by campaign and player
    for model, campaign, time in (
        (LedgerEntry, "campaign", "created_at"),
        (Roll, "campaign", "created_at"),
        (Attendance, "game_session__campaign", "game_session__created_at"),
    ):
        rows = model._default_manager.filter(**{f"{campaign}__isnull": False})
        away = rows.filter(Q(character__campaign=None) | ~Q(character__campaign=F(campaign)))
        traces = away.values_list(campaign, "character", "character__owner").annotate(Max(time))
        for campaign_id, character_id, owner_id, seen in traces:
            departure = found.setdefault((campaign_id, owner_id), _Departure(campaign_id, seen))
            departure.characters.add(character_id)
            departure.last_seen = max(departure.last_seen, seen)
    for member in Membership.objects.exclude(left_at=None):
        theirs = found.get((member.campaign_id, member.user_id))
        if theirs and member.left_at:
            theirs.last_seen = max(theirs.last_seen, member.left_at)
    return sorted(found.values(), key=lambda departure: departure.last_seen)


@transaction.atomic
def _keep_past(campaign_id: UUID, ids: set[UUID], until: datetime) -> None:
    """Give a campaign stand-ins for these characters, as they were when they left it."""
    campaign = lock_campaign(campaign_id)
    characters = lock_characters(ids)
    if campaign.characters.filter(original__in=ids).exists():  # another server got there first
        return
    then = LedgerEntry.objects.filter(character__in=ids, created_at__lte=until)
    opened = then.filter(kind=LedgerEntry.Kind.CREATION).count() == len(ids)
    # A past that is woven into another campaign's cannot be cut out, and stays as it was.
    if opened and not then.exclude(campaign=None).exclude(campaign=campaign).exists():
        leave_stand_ins(campaign, characters.values(), until)


def _close_abandoned_campaigns() -> None:
    """Nobody is left to revoke the links of a campaign whose last account was deleted."""
    attended = Membership.objects.filter(left_at=None).values("campaign")
    abandoned = Character.objects.exclude(campaign=None).exclude(campaign__in=attended)
    abandoned.exclude(share_token=None).update(share_token=None)


def _renew_invitations() -> None:
    """The link on show must let in whoever was removed since it was made."""
    for member in Membership.objects.filter(removed=True).select_related("campaign"):
        live = member.campaign.invitations.filter(revoked_at=None)
        if live.exists() and not live.filter(created_at__gte=member.left_at).exists():
            member.campaign.invitations.create()

"""Bringing data from an earlier version into line, once the tables have been migrated.

Each step finds nothing to do the second time.
"""

from collections import defaultdict
from datetime import datetime
from uuid import UUID

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F, Max, Q

from characters.models import Attendance, Character, LedgerEntry, Membership, Roll
from characters.operations.locks import lock_campaign, lock_characters
from characters.operations.stand_ins import leave_stand_ins


def finish_upgrade() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # these steps use today's models
    for (campaign_id, _), (until, ids) in sorted(_departures().items(), key=lambda one: one[1][0]):
        _keep_past(campaign_id, ids, until)
    _close_abandoned_campaigns()
    _renew_invitations()


def _departures() -> dict[tuple[UUID, int | None], tuple[datetime, set[UUID]]]:
    """Characters that left and took a campaign's past along: when, by campaign and player."""
    traces: list[tuple[UUID, UUID, int | None, datetime]] = []
    for model, campaign, time in (
        (LedgerEntry, "campaign", "created_at"),
        (Roll, "campaign", "created_at"),
        (Attendance, "game_session__campaign", "game_session__created_at"),
    ):
        rows = model._default_manager.filter(**{f"{campaign}__isnull": False})
        away = rows.filter(Q(character__campaign=None) | ~Q(character__campaign=F(campaign)))
        traces += away.values_list(campaign, "character", "character__owner").annotate(Max(time))
    times: dict[tuple[UUID, int | None], list[datetime]] = defaultdict(list)
    groups: dict[tuple[UUID, int | None], set[UUID]] = defaultdict(set)
    for campaign_id, character_id, owner_id, last_seen in traces:
        times[campaign_id, owner_id].append(last_seen)
        groups[campaign_id, owner_id].add(character_id)
    for member in Membership.objects.exclude(left_at=None):
        if member.left_at and (member.campaign_id, member.user_id) in groups:
            times[member.campaign_id, member.user_id].append(member.left_at)
    return {group: (max(times[group]), ids) for group, ids in groups.items()}


@transaction.atomic
def _keep_past(campaign_id: UUID, ids: set[UUID], until: datetime) -> None:
    campaign, characters = lock_campaign(campaign_id), lock_characters(ids)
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

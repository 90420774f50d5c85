"""A campaign's front page: the party, the requests that wait, and what has happened lately."""

from typing import Any

from django.db.models import Exists, OuterRef

from characters.access import CampaignAccess
from characters.models import Character
from characters.presenters.approval_queue import approvable_together, cards_for, with_people
from characters.presenters.party import members, own_first, visible_characters
from characters.queries.advances import digest
from characters.queries.game_sessions import grid_of
from characters.queries.holders import stash_of
from characters.queries.ledger_history import LedgerRow, detailed, grouped
from characters.queries.roll_calls import waiting_on
from rulesets.core.text import counted, listed

RECENT_SESSIONS = 10
RECENT_ROWS = 6
ENTRIES_A_ROW = 8  # an award to the whole party is one row, but an entry for each character
MOST_CELLS = 120
PARTY_SHOWN = 12


class Overview:
    """`stamp` changes whenever something that the page shows may have."""

    def __init__(self, campaign_access: CampaignAccess) -> None:
        self.campaign_access = campaign_access
        self.campaign = campaign_access.campaign
        self.visible = visible_characters(campaign_access)
        self.waiting = self.campaign.requests.filter(status="pending")
        if not campaign_access.is_gm:
            self.waiting = self.waiting.filter(requested_by=campaign_access.user)
        self.waiting_ids = sorted(self.waiting.values_list("pk", flat=True))
        self.stamp = self._stamp()

    def _stamp(self) -> str:
        counters = [(one.pk, one.revision, one.play_counter) for one in self.visible]
        sessions = list(self.campaign.game_sessions.values_list("pk", "revision"))
        role = self.campaign_access.role
        counters.append((self.campaign.pk, 0, self.campaign.play_counter))
        return digest(counters, self.waiting_ids, self.campaign.rules_id, sessions, role)

    def context(self) -> dict[str, Any]:
        user = self.campaign_access.user
        is_gm = self.campaign_access.is_gm
        cards = cards_for(with_people(self.waiting)) if self.waiting_ids else []
        active = [one for one in self.visible if one.is_active]
        party = [one for one in active if one.kind != "npc"]
        drafts = [one for one in self.visible if one.is_draft and not one.deleted_at]
        return {
            "campaign_access": self.campaign_access,
            "party": members(own_first(party, user, PARTY_SHOWN)[:PARTY_SHOWN]),
            "party_size": len(party),
            "drafts": [draft for draft in drafts if draft.owner == user],
            "plays": any(is_gm or one.owner == user for one in active),
            "called": waiting_on(self.campaign, {one.pk for one in active if one.owner == user}),
            "cards": cards,
            "several": approvable_together(cards) if is_gm else [],
            "recent": self._recent(),
            "grid": grid_of(self.campaign_access, RECENT_SESSIONS, most_cells=MOST_CELLS),
            "newcomers": self._newcomers(active) if is_gm else [],
            "stash": self._stash() if party and self.campaign.game.has_gear else "",
            "stamp": self.stamp,
        }

    def _stash(self) -> str:
        """What is in it, in a few words."""
        stash = stash_of(self.campaign)
        amounts = {"item": sum(item.quantity for item in stash.gear), "credit": stash.credits}
        return listed([counted(many, noun) for noun, many in amounts.items() if many]) or "empty"

    def _recent(self) -> list[LedgerRow]:
        entries = self.campaign.entries.filter(character__in=self.visible)
        latest = entries.order_by("-created_at", "-id")[: RECENT_ROWS * ENTRIES_A_ROW]
        return grouped(detailed(latest))[:RECENT_ROWS]

    def _newcomers(self, active: list[Character]) -> list[Character]:
        """Players' characters that have had no award, in a campaign where others have."""
        awards = self.campaign.entries.filter(kind="award")
        has_award = Exists(awards.filter(character=OuterRef("pk")))
        unawarded = set(self.campaign.characters.exclude(has_award).values_list("pk", flat=True))
        players = [one for one in active if one.kind == Character.Kind.PLAYER]
        newcomers = [one for one in players if one.pk in unawarded]
        return newcomers if newcomers and awards.exists() else []

"""Whose rules a page is about: a campaign's, or those of a character outside any."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.urls import reverse

from characters import access
from characters.access import CampaignAccess, CharacterAccess, Need, Visitor
from characters.models import AdvanceRequest, Character, RulesRevision
from characters.operations.rules import ships_under
from characters.queries.lineage import revisions_up_to
from characters.queries.rules_revisions import rules_of
from rulesets.core import Rules

MOST_RESULTS = 30  # of a search of the rules
PAGES = ("rules", "rules-history", "rules-export", "rules-load", "homebrew", "homebrew-bans")


@dataclass(frozen=True)
class Rulebook:
    """`place` is the viewer's access to the campaign, or to the character."""

    place: CampaignAccess | CharacterAccess

    @property
    def owner(self) -> Any:
        """The campaign or the character."""
        if isinstance(self.place, CampaignAccess):
            return self.place.campaign
        return self.place.character

    @property
    def revision_id(self) -> UUID:
        revision: UUID = self.owner.rules_id
        return revision

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.revision_id)

    @property
    def edits(self) -> bool:
        if isinstance(self.place, CampaignAccess):
            return self.place.is_gm
        return self.place.approves

    def url(self, page: str, *args: str) -> str:
        prefix = "campaign" if isinstance(self.place, CampaignAccess) else "solo"
        return reverse(f"{prefix}-{page}", args=[self.owner.pk, *args])

    @cached_property
    def urls(self) -> dict[str, str]:
        return {page.replace("-", "_"): self.url(page) for page in PAGES}

    @property
    def context(self) -> dict[str, Any]:
        """What the frame around a rules page needs."""
        if isinstance(self.place, CampaignAccess):
            return {"book": self, "frame": "campaigns/rules.html", "campaign_access": self.place}
        frame = {"book": self, "frame": "characters/rules.html"}
        return frame | {"character_access": self.place, "character": self.place.character}

    def characters(self) -> QuerySet[Character]:
        if isinstance(self.place, CampaignAccess):
            bound = Q(campaign=self.owner)
        else:
            bound = Q(pk=self.owner.pk) | Q(pk__in=ships_under(self.owner))
        living = (Character.Status.DRAFT, Character.Status.ACTIVE)
        found = Character.objects.filter(bound, status__in=living, deleted_at=None)
        return found.select_related("campaign").order_by("created_at")

    def requests(self) -> QuerySet[AdvanceRequest]:
        if not isinstance(self.place, CampaignAccess):
            return AdvanceRequest.objects.none()
        return self.place.campaign.requests.filter(status=AdvanceRequest.Status.PENDING)

    def revisions(self) -> QuerySet[RulesRevision]:
        """This revision and all before it, the newest first."""
        return revisions_up_to(self.revision_id).defer("options", "banned")


def rulebook(visitor: Visitor, place: Mapping[str, UUID], *, edit: bool = False) -> Rulebook:
    """For the id that a URL holds. A character in a campaign leads to the campaign's rules."""
    if "campaign_id" in place:
        return Rulebook(access.to_campaign(visitor, place["campaign_id"], gm=edit))
    character_access = access.to_character(visitor, place["character_id"], Need.MANAGE)
    campaign_id = character_access.character.campaign_id
    if campaign_id:
        return Rulebook(access.to_campaign(visitor, campaign_id, gm=edit))
    return Rulebook(character_access)

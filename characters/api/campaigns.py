"""Campaigns."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from characters import access
from characters.access import CampaignAccess
from characters.api.requests import Asked, asked
from characters.api.schemas import Body, Listed, OpenWindow, listed
from characters.operations import campaigns
from characters.presenters.approval_queue import cards_for, with_people
from characters.queries.rules_revisions import rules_of
from rulesets import get_ruleset

router = Router(tags=["Campaigns"])


class Joined(BaseModel):
    id: UUID
    name: str
    ruleset: str
    role: str


class Party(Joined):
    options: dict[str, Any]
    characters: list[Listed]


def joined(campaign_access: CampaignAccess) -> Joined:
    campaign = campaign_access.campaign
    return Joined(
        id=campaign.pk, name=campaign.name, ruleset=campaign.ruleset, role=campaign_access.role
    )


@router.get("/campaigns", response=list[Joined], url_name="campaigns")
def list_campaigns(request: HttpRequest, window: Query[OpenWindow]) -> list[Joined]:
    """The campaigns that you are in, in the order that you joined them."""
    user = access.account(request.user)
    current = access.memberships(user).select_related("campaign").order_by("joined_at", "pk")
    return [
        joined(CampaignAccess(user, member.campaign, member.role)) for member in window.of(current)
    ]


class NewCampaign(Body):
    name: str = Field(pattern=r"\S", max_length=100)
    ruleset: str
    options: dict[str, Any] = Field(default_factory=dict)


@router.post("/campaigns", response={201: Joined}, url_name="campaigns")
def create_campaign(request: HttpRequest, body: NewCampaign) -> Any:
    """Start a campaign, with you as its GM."""
    user = access.account(request.user)
    rules = get_ruleset(body.ruleset).rules(body.options)
    return Status(201, joined(campaigns.create_campaign(user, body.name, rules)))


@router.get("/campaigns/{uuid:id}", response=Party, url_name="campaign")
def read_campaign(request: HttpRequest, id: UUID) -> Party:
    """Its house rules, and the characters that you may see."""
    campaign_access = access.to_campaign(request.user, id)
    campaign = campaign_access.campaign
    everyone = campaign.characters.filter(deleted_at=None, left_at=None).order_by("name")
    visible = [one for one in everyone if campaign_access.to_character(one).views]
    return Party(
        **dict(joined(campaign_access)),
        options=rules_of(campaign.rules_id).options.model_dump(mode="json"),
        characters=[listed(character) for character in visible],
    )


@router.get("/campaigns/{uuid:id}/requests", response=list[Asked], url_name="queue")
def read_queue(request: HttpRequest, id: UUID, window: Query[OpenWindow]) -> list[Asked]:
    """What waits for the GM, oldest first. A player sees only their own."""
    campaign_access = access.to_campaign(request.user, id)
    pending = campaign_access.campaign.requests.filter(status="pending")
    shown = pending if campaign_access.is_gm else pending.filter(requested_by=campaign_access.user)
    in_order = with_people(shown).order_by("created_at", "pk")
    return [asked(card) for card in cards_for(window.of(in_order))]

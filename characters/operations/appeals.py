"""Overruling a rule for one press. A GM just does so, and a player appeals to the GM."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse

from characters.access import CampaignAccess
from characters.models import Campaign, Character, Membership, Notice
from characters.models.encounter import Appeal, appeals_in
from characters.operations import play_keys
from characters.operations.ledger import client_key
from characters.operations.locks import lock_campaign, lock_membership
from characters.operations.sql import save_fields
from characters.queries.fights import NotHere, Venue
from rulesets.core import BadInput
from rulesets.core.overruling import Overruling, RuleRefusal
from rulesets.core.play import Params

OVERRULE = "overrule"  # a field of any press: the name of a rule to set aside
APPEAL = "appeal"  # a flag on any press: if a rule refuses it, ask the GM
GO_AHEAD = "go_ahead"  # a flag on the press that was allowed, which uses the leave up
ALLOW = "appeal-allow"
DENY = "appeal-deny"
WITHDRAW = "appeal-withdraw"
ACTIONS = frozenset({ALLOW, DENY, WITHDRAW})
MAX_PRESS = 8_000  # characters


@contextmanager
def overruling(venue: Venue, sheet: UUID | None, params: Params) -> Iterator[Overruling]:
    """What is overruled for a press on a `sheet`, or at the table.

    A leave that the GM gave a player there is used up by the first press that needs it.
    """
    named = frozenset(params.texts(OVERRULE))
    if venue.overrules:
        yield Overruling(named)
        return
    if named:
        raise BadInput("Only the GM can overrule a rule.")
    assert venue.campaign is not None
    if not _leave(venue.campaign, venue, sheet):
        yield Overruling()
        return
    with transaction.atomic():
        granted = Overruling(_leave(lock_campaign(venue.campaign.pk), venue, sheet))
        yield granted
        if granted.broken or params.flag(GO_AHEAD):
            campaign = lock_campaign(venue.campaign.pk)  # as the press has left it
            _replace(campaign, _own(campaign, venue, sheet), None)


def _own(campaign: Campaign, venue: Venue, sheet: UUID | None) -> Appeal | None:
    """A player has at most one appeal from each page."""
    place = (venue.user.pk, sheet)
    return next((one for one in appeals_in(campaign) if (one.user, one.sheet) == place), None)


def _leave(campaign: Campaign, venue: Venue, sheet: UUID | None) -> frozenset[str]:
    appeal = _own(campaign, venue, sheet)
    return frozenset(appeal.allowed if appeal else ())


def _locked(venue: Venue) -> CampaignAccess:
    if venue.campaign is None or venue.role is None:
        raise BadInput("This character is in no campaign, so there is no GM to ask.")
    return lock_membership(CampaignAccess(venue.user, venue.campaign, venue.role))


@transaction.atomic
def make(venue: Venue, sheet: Character | None, refusal: RuleRefusal, press: str, key: str) -> None:
    """Ask the GM to overrule what refused a press, in place of any earlier appeal from the page."""
    if len(press) > MAX_PRESS:
        raise BadInput("That is too long to keep for the GM, who can do it from your sheet.")
    campaign = _locked(venue).campaign
    asking = f"appeal-{client_key(key)}"[:64]  # the press itself may yet be made with its key
    if play_keys.was_used(campaign.pk, asking):
        return
    earlier = _own(campaign, venue, sheet.pk if sheet else None)
    appeal = Appeal(
        id=uuid4().hex,
        user=venue.user.pk,
        sheet=sheet.pk if sheet else None,
        name=str(sheet or _character_of(venue) or "A player"),
        breaches=refusal.breaches,
        press=press,
        allowed=earlier.allowed if earlier and earlier.press == press else (),
    )
    _replace(campaign, earlier, appeal)
    play_keys.remember(campaign.pk, asking)
    gms = campaign.memberships.filter(role=Membership.Role.GM, left_at=None)
    text = f"{appeal.name} asks you to overrule {appeal.rules}."
    for gm in gms:
        Notice.objects.create(user_id=gm.user_id, text=text, link=_link(campaign, appeal))


@transaction.atomic
def press(venue: Venue, name: str, params: Params, key: str = "") -> None:
    """Run one of `ACTIONS`. Sent again with the same key, it changes nothing."""
    key = client_key(key)
    campaign_access = _locked(venue)
    campaign = campaign_access.campaign
    if play_keys.was_used(campaign.pk, key):
        return
    appeal = next((one for one in appeals_in(campaign) if one.id == params.text("id")), None)
    if appeal is None:
        raise NotHere("That has been settled, withdrawn or overtaken by a new round.")
    is_withdrawn_by_asker = name == WITHDRAW and appeal.user == venue.user.pk
    if not (campaign_access.is_gm or is_withdrawn_by_asker):
        raise PermissionDenied
    answered = None if name == WITHDRAW else appeal.answered(allows=name == ALLOW)
    _replace(campaign, appeal, answered)
    play_keys.remember(campaign.pk, key)


def lapse(campaign_id: UUID) -> None:
    """As a round or an encounter starts or ends, what was asked for before no longer fits."""
    campaign = lock_campaign(campaign_id)
    for appeal in appeals_in(campaign):
        _replace(campaign, appeal, None)


def _character_of(venue: Venue) -> Character | None:
    """An appeal is stored, so it holds no account's name."""
    return venue.characters.filter(owner=venue.user, kind=Character.Kind.PLAYER).first()


def _link(campaign: Campaign, appeal: Appeal) -> str:
    return f"{reverse('campaign-table', args=[campaign.pk])}#appeal-{appeal.id}"


def _replace(campaign: Campaign, old: Appeal | None, new: Appeal | None) -> None:
    """An inbox holds an appeal only while it waits."""
    kept = [new if one == old else one for one in appeals_in(campaign)]
    if old is None:
        kept.append(new)
    else:
        members = campaign.memberships.values("user")
        Notice.objects.filter(user__in=members, link=_link(campaign, old)).delete()
    stored = [one.model_dump(mode="json") for one in kept if one]
    campaign.encounter = campaign.encounter | {"appeals": stored}
    campaign.play_counter += 1
    save_fields(campaign, "encounter", "play_counter")

"""What the pages of the stash and of the GM's loot share."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from characters import access
from characters.forms.base import refusals
from characters.forms.stash import SplitForm
from characters.middleware.presses import earlier_result, press_key
from characters.models import Transfer
from characters.operations import giving
from characters.presenters.long_lists import window_of
from characters.presenters.loot import ways_to_loot
from characters.presenters.stash import StashPage
from characters.queries import transfer_log
from characters.queries.fights import venue_of
from characters.views.replies import posted
from rulesets.core import BadInput
from rulesets.core.gear.moves import STASH


def stash_page(request: HttpRequest, campaign_id: UUID, *, gm: bool = False) -> StashPage:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=gm)
    if not campaign_access.campaign.game.has_gear:
        raise Http404
    return StashPage(campaign_access, window_of(request))


def drawn(request: HttpRequest, page: StashPage, template: str, /, **context: Any) -> HttpResponse:
    campaign = page.campaign_access.campaign
    shared = {
        "campaign_access": page.campaign_access,
        "campaign": campaign,
        "game": campaign.game,
        "why_url": reverse("stash-why", args=[campaign.pk]) + "?",
    }
    if page.campaign_access.is_gm:
        shared["ways"] = ways_to_loot(campaign, request.path)
    return render(request, template, shared | context)


def report(request: HttpRequest, page: StashPage, transfer: Transfer) -> None:
    """Tell the next page what was moved."""
    (seen,) = transfer_log.read(venue_of(page.campaign_access), [transfer])
    messages.success(request, seen.words)


def split_page(request: HttpRequest, page: StashPage, source: str, template: str) -> HttpResponse:
    """Split credits of the stash's, or new ones."""
    campaign = page.campaign_access.campaign
    if not campaign.game.has_credits:
        raise Http404
    held = page.stash.credits
    initial = {"total": held} if source == STASH and held else {}
    form = SplitForm(page.sharers, posted(request), with_stash=source != STASH, initial=initial)
    if form.is_valid():
        with refusals(form):
            if earlier_result(request):  # after Back, another sum may be meant as a correction
                raise BadInput(
                    "You have already split a sum from this form, and it stands. Send this again "
                    "to split it as well, or undo the first under Stash."
                )
            venue = venue_of(page.campaign_access)
            report(
                request, page, giving.split(venue, source, key=press_key(request), **form.details)
            )
            return redirect("campaign-stash", campaign.pk)
    return drawn(request, page, template, form=form, credits=held)

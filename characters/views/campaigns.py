"""A campaign's front: its party, its queue, and awards."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from characters import access
from characters.forms.base import refusals
from characters.forms.campaigns import CampaignForm, DeletionForm, SettingsForm
from characters.forms.ledger import PartyAwardForm
from characters.forms.loot_awards import AwardItemsForm
from characters.middleware.presses import press_key
from characters.models import User
from characters.operations import award_items, campaigns, data_set_use, leaving
from characters.presenters.campaign_overview import Overview
from characters.presenters.party import members, visible_characters
from characters.queries.builds import in_play
from characters.queries.data_sets import sets_of
from characters.queries.holders import stash_of
from characters.views.replies import nothing_new, posted, refuse_second_award
from rulesets import get_ruleset


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    memberships = []
    if isinstance(request.user, User):
        waiting = Count("campaign__requests", filter=Q(campaign__requests__status="pending"))
        joined = access.memberships(request.user).select_related("campaign")
        memberships = list(joined.annotate(waiting=waiting).order_by("campaign__name"))
    return render(request, "campaigns/list.html", {"tables": memberships})


def create(request: HttpRequest) -> HttpResponse:
    user = access.account(request.user)
    form = CampaignForm(posted(request))
    if form.is_valid():
        with refusals(form), transaction.atomic():
            data = form.cleaned_data
            rules = get_ruleset(data["ruleset"]).rules()
            created = campaigns.create_campaign(user, data["name"], rules, data["about"])
            if "without_data_sets" not in request.POST:
                for kept in data_set_use.start_campaign(created):
                    messages.success(request, f"It starts with your data set {kept}.")
            return redirect(created.campaign)
    sets = sets_of(user).filter(is_default=True)
    return render(request, "campaigns/new.html", {"form": form, "data_sets": sets})


@require_safe
def overview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The whole page, or for a poll only its live part, and only if that has changed."""
    page = Overview(access.to_campaign(request.user, campaign_id))
    if "seen" not in request.GET:
        return render(request, "campaigns/overview.html", page.context() | {"oob": False})
    if request.GET["seen"] == page.stamp:
        return nothing_new()
    return render(request, "campaigns/overview_live.html", page.context() | {"oob": True})


@require_safe
def roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id)
    visible = visible_characters(campaign_access)
    solo = campaign_access.user.characters.filter(
        campaign=None,
        ruleset=campaign_access.campaign.ruleset,
        deleted_at=None,
        status__in=["draft", "active"],
    )
    context = {
        "campaign_access": campaign_access,
        "members": members(c for c in visible if not (c.deleted_at or c.left_at)),
        "left": [c for c in visible if c.left_at and not c.deleted_at],
        "deleted": [c for c in visible if c.deleted_at and campaign_access.to_character(c).manages],
        "pregens": [c for c in visible if campaign_access.is_gm and c.awaits_player],
        "solo": solo.order_by("name"),
    }
    return render(request, "campaigns/characters.html", context)


def award(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    campaign = campaign_access.campaign
    party = list(in_play().filter(campaign=campaign, kind="player").order_by("name"))
    items = AwardItemsForm(campaign, party, posted(request))
    form = PartyAwardForm(campaign.game, party, posted(request), has_items=items.is_filled)
    if form.is_valid() and items.is_valid():
        with refusals(form):
            refuse_second_award(request)
            chosen = [UUID(one) for one in form.cleaned_data["characters"]]
            award_items.award_party(
                campaign_access,
                chosen,
                form.amounts,
                items=items.items_for(chosen),
                key=press_key(request),
                **form.details,
            )
            messages.success(request, "Awarded.")
            if items.remark:
                messages.warning(request, items.remark)
            return redirect(campaign)
    context = {"campaign_access": campaign_access, "form": form, "items": items, "party": party}
    return render(request, "campaigns/award.html", context)


def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    form = SettingsForm(campaign_access.campaign, posted(request))
    if form.is_valid():
        with refusals(form), transaction.atomic():
            data = form.cleaned_data
            campaigns.rename(campaign_access, data["name"], data["about"])
            campaigns.set_policy(
                campaign_access, data["policy"], data["policy_price"], data["policy_kinds"]
            )
            messages.success(request, "Saved.")
            return redirect("campaign-settings", campaign_id)
    context = {"campaign_access": campaign_access, "form": form}
    return render(request, "campaigns/settings.html", context)


def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    campaign = campaign_access.campaign
    form = DeletionForm(campaign, posted(request))
    if form.is_valid():
        with refusals(form):
            leaving.delete_campaign(campaign_access)
            messages.success(request, f"{campaign} is deleted. Its players keep their characters.")
            return redirect("campaigns")
    unowned = campaign.characters.filter(owner=None, left_at=None, deleted_at=None)
    context = {
        "campaign_access": campaign_access,
        "form": form,
        "unowned": unowned.order_by("name"),
        "stash": stash_of(campaign),
    }
    return render(request, "campaigns/delete.html", context)

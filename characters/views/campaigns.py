"""A campaign's front: its party, its queue, and awards."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from characters import access
from characters.access import CampaignAccess
from characters.forms.base import refusals
from characters.forms.campaigns import CampaignForm, DeletionForm, SettingsForm
from characters.forms.ledger import PartyAwardForm
from characters.middleware.presses import press_key
from characters.models import Character, User
from characters.operations import campaigns, leaving, ledger
from characters.presenters.approval_queue import cards_for, with_people
from characters.presenters.party import members, own_first
from characters.queries.advances import digest
from characters.queries.builds import in_play
from characters.queries.game_sessions import grid_of
from characters.queries.ledger_history import detailed, grouped
from characters.views.replies import nothing_new, posted, refuse_second_award
from characters.views.requests import several
from rulesets import get_ruleset

RECENT_SESSIONS, RECENT_ROWS = 10, 6
MOST_CELLS = 120
PARTY_SHOWN = 12


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    user, tables = request.user, []
    if isinstance(user, User):
        waiting = Count("campaign__requests", filter=Q(campaign__requests__status="pending"))
        joined = access.memberships(user).select_related("campaign").annotate(waiting=waiting)
        tables = list(joined.order_by("campaign__name"))
    return render(request, "campaigns/list.html", {"tables": tables})


def create(request: HttpRequest) -> HttpResponse:
    user, form = access.account(request.user), CampaignForm(posted(request))
    if form.is_valid():
        with refusals(form):
            data = form.cleaned_data
            rules = get_ruleset(data["ruleset"]).rules()
            return redirect(
                campaigns.create_campaign(user, data["name"], rules, data["about"]).campaign
            )
    return render(request, "campaigns/new.html", {"form": form})


def visible_characters(campaign_access: CampaignAccess) -> list[Character]:
    everyone = campaign_access.campaign.characters.select_related("owner").order_by("name", "pk")
    return [character for character in everyone if campaign_access.to_character(character).views]


def _newcomers(campaign_access: CampaignAccess, visible: list[Character]) -> list[Character]:
    """Characters that have had no award, at a table where others have."""
    if not campaign_access.is_gm:
        return []
    awards = campaign_access.campaign.entries.filter(kind="award")
    theirs = Exists(awards.filter(character=OuterRef("pk")))
    unawarded = set(
        campaign_access.campaign.characters.exclude(theirs).values_list("pk", flat=True)
    )
    party = (c for c in visible if c.is_active and c.kind == Character.Kind.PLAYER)
    newcomers = [character for character in party if character.pk in unawarded]
    return newcomers if newcomers and awards.exists() else []


@require_safe
def overview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id)
    campaign, visible = campaign_access.campaign, visible_characters(campaign_access)
    waiting = campaign.requests.filter(status="pending")
    if not campaign_access.is_gm:
        waiting = waiting.filter(requested_by=campaign_access.user)
    pending = sorted(waiting.values_list("pk", flat=True))
    counters = [(c.pk, c.revision, c.play_counter) for c in visible]
    sessions = list(campaign.game_sessions.values_list("pk", "revision"))
    stamp = digest(counters, pending, campaign.rules_id, sessions, campaign_access.role)
    if request.GET.get("seen") == stamp:
        return nothing_new()
    entries = campaign.entries.filter(character__in=visible).order_by("-created_at", "-id")
    cards = cards_for(with_people(waiting)) if pending else []
    party = [c for c in visible if c.is_active and c.kind != "npc"]
    context = {
        "campaign_access": campaign_access,
        "party": members(own_first(party, campaign_access.user, PARTY_SHOWN)[:PARTY_SHOWN]),
        "party_size": len(party),
        "drafts": [
            c
            for c in visible
            if c.is_draft and not c.deleted_at and c.owner == campaign_access.user
        ],
        "plays": any(
            c.is_active and (campaign_access.is_gm or c.owner == campaign_access.user)
            for c in visible
        ),
        "cards": cards,
        "several": several(cards) if campaign_access.is_gm else [],
        "recent": grouped(detailed(entries[: RECENT_ROWS * 8]))[:RECENT_ROWS],
        "grid": grid_of(campaign_access, RECENT_SESSIONS, most_cells=MOST_CELLS),
        "newcomers": _newcomers(campaign_access, visible),
        "stamp": stamp,
        "oob": "seen" in request.GET,
    }
    template = "campaigns/overview_live.html" if context["oob"] else "campaigns/overview.html"
    return render(request, template, context)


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
    party = in_play().filter(campaign=campaign_access.campaign, kind="player").order_by("name")
    form = PartyAwardForm(campaign_access.campaign.game, party, posted(request))
    if form.is_valid():
        with refusals(form):
            refuse_second_award(request)
            chosen = map(UUID, form.cleaned_data["characters"])
            ledger.award_party(
                campaign_access, chosen, form.amounts, key=press_key(request), **form.details
            )
            messages.success(request, "Awarded.")
            return redirect(campaign_access.campaign)
    return render(
        request,
        "campaigns/award.html",
        {"campaign_access": campaign_access, "form": form, "party": party},
    )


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
    return render(
        request, "campaigns/settings.html", {"campaign_access": campaign_access, "form": form}
    )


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
    }
    return render(request, "campaigns/delete.html", context)

"""The campaign's timeline, and bringing a newcomer level with it."""

from collections import Counter
from collections.abc import Mapping
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from characters import access
from characters.access import Need
from characters.forms.base import refusals
from characters.forms.ledger import CatchUpForm
from characters.middleware.presses import press_key
from characters.models import Character
from characters.operations import catching_up
from characters.presenters.party import visible_characters
from characters.presenters.points_chart import award_labels, awarded, chart_of
from characters.presenters.timeline import events
from characters.queries.game_sessions import cast_of
from characters.queries.ledger_history import entries_of, page_of
from characters.views.replies import posted, refuse_second_award

PER_PAGE = 60


@require_safe
def timeline(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id)
    campaign = campaign_access.campaign
    cast = [c for c in visible_characters(campaign_access) if not c.is_draft]
    only = _named(cast, request.GET.get("character"))
    entries = entries_of(only) if only else campaign.entries.all()
    entries = entries.filter(character__in=cast).order_by("-created_at", "-id")
    page = page_of(entries, PER_PAGE, request.GET.get("page"))
    party = [only] if only else [c for c in cast if c.kind == Character.Kind.PLAYER]
    context = {
        "campaign_access": campaign_access,
        "cast": cast,
        "only": only,
        "page": page,
        "events": events(campaign, page, only),
        "points": chart_of(campaign.game, party, None if only else campaign),
    }
    return render(request, "campaigns/timeline.html", context)


def catch_up(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """It proposes the gap to one of the others: the GM's choice, or else the middle one in play."""
    character_access = access.to_character(request.user, character_id, Need.APPROVE)
    character = character_access.character
    campaign = character.campaign
    if campaign is None or character.left_at or character.kind != Character.Kind.PLAYER:
        raise Http404
    others = list(cast_of(campaign).filter(campaign=campaign).exclude(pk=character_id))
    given = awarded(campaign.game, [character, *others])
    labels = award_labels(campaign.game)
    like = _named(others, request.GET.get("like")) or _middle(others, given)
    gap = given[like.pk] - given[character.pk] if like else Counter()
    form = CatchUpForm(labels, posted(request), initial=dict(gap))
    if form.is_valid():
        with refusals(form):
            refuse_second_award(request)
            catching_up.catch_up(character_access, form.wanted, press_key(request))
            messages.success(request, f"Awarded to {character}.")
            return redirect("history", character_id)
    context = {
        "character": character,
        "form": form,
        "labels": labels.values(),
        "like": like,
        "rows": [(c, [given[c.pk][key] for key in labels]) for c in (character, *others)],
    }
    return render(request, "campaigns/catch_up.html", context)


def _named(characters: list[Character], written_id: str | None) -> Character | None:
    return next((one for one in characters if str(one.pk) == written_id), None)


def _middle(characters: list[Character], given: Mapping[UUID, Counter[str]]) -> Character | None:
    """The one with the median of awards, among those in play if any are."""
    playing = [one for one in characters if one.is_active] or characters
    ranked = sorted(playing, key=lambda one: given[one.pk].total())
    return ranked[len(ranked) // 2] if ranked else None

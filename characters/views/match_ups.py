"""Match-ups, for GMs: a page of their own, or with `part` a piece for another page to fetch."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from characters import access
from characters.access import CampaignAccess
from characters.presenters.match_ups import Grid
from characters.queries.fights import load_fight, venue_of
from rulesets.core.encounter import Fight
from rulesets.core.match_ups import rehearsal

PARTS = {"grid": "prepare/grid.html", "brief": "prepare/grid_brief.html"}


def _draw(
    request: HttpRequest, campaign_access: CampaignAccess, fight: Fight, **context: Any
) -> HttpResponse:
    asked = request.GET
    context["campaign_access"] = campaign_access
    context["grid"] = Grid(fight, asked.get("party", ""), asked.get("enemies", ""))
    return render(request, PARTS.get(asked.get("part", ""), "prepare/match_ups.html"), context)


@require_safe
def at_table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    fight = load_fight(venue_of(campaign_access)).fight
    return _draw(request, campaign_access, fight, saved=None)


@require_safe
def prepared(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    saved = get_object_or_404(campaign_access.campaign.saved_encounters, pk=encounter_id)
    fight = rehearsal(load_fight(venue_of(campaign_access)).fight, saved.squads)
    return _draw(request, campaign_access, fight, saved=saved)

"""The table: the party, the encounter and the roll log, kept current."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.access import CampaignAccess, Need
from characters.forms.actions import posted_params
from characters.models import PlayEvent
from characters.operations import play
from characters.operations.encounter import move, undo_move
from characters.presenters.gm_screen import Screen
from characters.presenters.sheet import drawer_for
from characters.views.replies import action_key, is_htmx, nothing_new, notice
from rulesets.core import BadInput
from rulesets.core.play import Params


def _screen(request: HttpRequest, campaign_access: CampaignAccess) -> Screen:
    asked = request.GET
    return Screen(
        campaign_access,
        skill=asked.get("skill", ""),
        party_page=asked.get("party", ""),
        best_page=asked.get("best", ""),
        opened=asked.getlist("open"),
    )


def _url(name: str, campaign_id: UUID, view: Mapping[str, object]) -> str:
    return f"{reverse(name, args=[campaign_id])}?{urlencode(view, doseq=True)}"


def _view(screen: Screen) -> dict[str, object]:
    """What the screen is showing, which its polls and actions carry along."""
    pages = {"party": screen.party_page.number, "best": screen.best_page.number}
    view: dict[str, object] = {"skill": screen.skill, "open": screen.opened}
    return view | {name: page for name, page in pages.items() if page > 1}


def _pager_url(screen: Screen, part: str) -> str:
    """What a pager's links start with: the view, less that part's page and the folds."""
    view = _view(screen) | {"show": part}
    view.pop(part, None)
    view.pop("open")
    return _url("campaign-table", screen.campaign.pk, view)


def _context(screen: Screen) -> dict[str, Any]:
    campaign = screen.campaign
    view = _view(screen)
    return {
        "campaign_access": screen.campaign_access,
        "game": campaign.game,
        "screen": screen,
        "page_url": _url("campaign-table", campaign.pk, view),
        "pager_urls": {part: _pager_url(screen, part) for part in ("party", "best")},
        "act_url": _url("table-act", campaign.pk, view),
        "panel_template": f"rulesets/{campaign.ruleset}/encounter.html",
    }


def _open_part(request: HttpRequest, screen: Screen) -> str:
    """The part that a phone shows first."""
    asked = request.GET.get("show", "")
    if asked in ("party", "best", "encounter"):
        return asked
    return "encounter" if screen.encounter.round else "party"


@require_safe
def screen(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    shown = _screen(request, access.to_campaign(request.user, campaign_id))
    if "seen" not in request.GET:
        context = _context(shown) | {"open_part": _open_part(request, shown)}
        return render(request, "table/page.html", context)
    if request.GET["seen"] == shown.stamp:
        return nothing_new()
    return render(request, "table/patch.html", _context(shown) | {"oob": True})


def _perform(campaign_access: CampaignAccess, params: Params, key: str) -> PlayEvent | None:
    """A move of the table's own or, where a `character` is named, an action on that sheet."""
    name = params.text("action")
    if "character" in params:
        try:
            character_id = UUID(params.text("character"))
        except ValueError:
            raise Http404 from None
        character_access = access.to_character(campaign_access.user, character_id, Need.EDIT)
        if character_access.character.campaign_id != campaign_access.campaign.pk:
            raise Http404
        return play.act(character_access, name, params, key).event
    if name == "undo-move":
        undo_move(campaign_access, params.number("move", 0, 10**12 - 1), key)
    else:
        move(campaign_access, name, params, key)
    return None


@require_POST
def act(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id)
    try:
        params = posted_params(request.POST)
        event = _perform(campaign_access, params, action_key(request, params))
    except BadInput as error:
        if is_htmx(request):
            return notice(request, error, 422)
        messages.error(request, str(error))
        event = None
    if not is_htmx(request):
        return redirect(_url("campaign-table", campaign_id, {"skill": ""} | request.GET.dict()))
    campaign_access.campaign.refresh_from_db()
    context = _context(_screen(request, campaign_access)) | {"oob": True, "event": event}
    if event and event.roll:
        context["drawer"] = drawer_for(event.roll, None)
    response = render(request, "table/patch.html", context)
    if "drawer" in context:
        response["X-Rolled"] = "1"
    return response


@require_safe
def roll(request: HttpRequest, campaign_id: UUID, roll_id: UUID) -> HttpResponse:
    """A roll's dice, to look at. Amending it is done from its sheet or its permalink."""
    campaign_access = access.to_campaign(request.user, campaign_id)
    rolls = access.visible_rolls(campaign_access.user).select_related("character", "actor")
    found = get_object_or_404(rolls, pk=roll_id, campaign=campaign_id)
    if not is_htmx(request):
        return redirect(found)
    context = {"game": campaign_access.campaign.game, "drawer": drawer_for(found, None)}
    return render(request, "sheet/drawer.html", context)

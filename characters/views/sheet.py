"""The sheet in play: its tabs, its actions and its rolls."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.access import CampaignAccess, CharacterAccess, Need
from characters.forms.actions import posted_params
from characters.models import AdvanceRequest, Roll
from characters.operations import attacks, encounter, play
from characters.presenters.long_lists import asked_of, window_of
from characters.presenters.sheet import LOG, SheetPage, drawer_for, sheet_stamp
from characters.queries.fights import venue_of
from characters.views.replies import action_key, is_htmx, nothing_new, notice
from rulesets.core import BadInput
from rulesets.core.play import Params

AIM = "aim."  # starts the names of the target and the options, in a sheet's address


def _aimed(request: HttpRequest) -> Params:
    asked = asked_of(request).dict().items()
    return Params({n.removeprefix(AIM): str(text)[:100] for n, text in asked if n.startswith(AIM)})


def _addresses(page: SheetPage) -> dict[str, Any]:
    character_id = page.character.pk
    tab_url = reverse("tab", args=[character_id, page.tab.key])
    return {
        "tab_url": tab_url,
        "act_url": f"{tab_url}act/",
        "why_url": f"{reverse('why', args=[character_id])}?tab={page.tab.key}&",
    }


def _drawer_context(character_access: CharacterAccess, tab: str, roll: Roll) -> dict[str, Any]:
    """The drawer without the sheet around it, for someone who may amend the roll."""
    page = SheetPage(character_access, tab)
    return _addresses(page) | {
        "character_access": character_access,
        "character": page.character,
        "game": page.character.game,
        "playing": True,
        "scene": page.scene,
        "drawer": drawer_for(roll, page.scene),
    }


def _sheet_context(
    request: HttpRequest, character_access: CharacterAccess, tab: str
) -> dict[str, Any]:
    tiles = QueryDict(request.headers.get("X-Tiles", "")[:2000]).getlist("tile")
    page = SheetPage(character_access, tab, window_of(request), _aimed(request), tiles)
    context = page.context() | _addresses(page)
    if character_access.edits and page.tab is page.tabs[0]:
        waiting = Q(status=AdvanceRequest.Status.PENDING)
        answered = Q(unread=True, requested_by=character_access.user)
        requests = page.character.requests.filter(waiting | answered)
        context["requests"] = requests.order_by("created_at")
    return context


@require_safe
def sheet(request: HttpRequest, character_id: UUID, tab: str = "") -> HttpResponse:
    """The whole page, or for a poll only its live part, and only if that has changed."""
    character_access = access.to_character(request.user, character_id)
    character = character_access.character
    if character.is_draft:
        return redirect("build", character_id)
    if "seen" not in request.GET:
        return render(request, "sheet/page.html", _sheet_context(request, character_access, tab))
    if request.GET["seen"] == sheet_stamp(character):
        return nothing_new()
    return _patch(request, character_access, tab)


def _patch(
    request: HttpRequest, character_access: CharacterAccess, tab: str, roll: Roll | None = None
) -> HttpResponse:
    """The live part of the page, and the drawer if there is a roll to show."""
    context = _sheet_context(request, character_access, tab)
    context["oob"] = True
    if roll:
        context["drawer"] = drawer_for(roll, context["scene"])
    return render(request, "sheet/patch.html", context)


@require_POST
def act(request: HttpRequest, character_id: UUID, tab: str) -> HttpResponse:
    character_access = access.to_character(request.user, character_id, Need.EDIT)
    params = posted_params(request.POST)
    try:
        name = params.text("action")
        if name in attacks.ACTIONS:
            key = action_key(request, params)
            logged = attacks.press(venue_of(character_access), name, params, key)
            events = character_access.character.events.filter(attack=logged).order_by("-id")
            event = events.exclude(roll=None).first() or events.first()
            acted = play.Acted(access.to_character(request.user, character_id), event)
        elif name == "done":
            _end_turn(character_access, params, action_key(request, params))
            acted = play.Acted(access.to_character(request.user, character_id), None)
        elif name == "undo-last":
            acted = play.undo_action(character_access, params.number("event", 0, 10**12 - 1))
        else:
            acted = play.act(character_access, name, params, action_key(request, params))
    except BadInput as error:
        if is_htmx(request):
            return notice(request, error, 422)
        messages.error(request, str(error))
        return redirect("tab", character_id, tab)
    if is_htmx(request):
        return _after_action(request, acted, tab)
    event = acted.event
    if event and event.roll and not event.undone_at:
        return redirect(event.roll)
    return redirect("tab", character_id, tab)


def _end_turn(character_access: CharacterAccess, params: Params, key: str) -> None:
    campaign = character_access.character.campaign
    if campaign is None or character_access.role is None:
        raise BadInput("This character is in no fight. Reload the page.")
    campaign_access = CampaignAccess(character_access.user, campaign, character_access.role)
    encounter.move(campaign_access, "done", params, key)


def _after_action(request: HttpRequest, acted: play.Acted, tab: str) -> HttpResponse:
    """What an action changed on a live page. static/js/play.js reads the headers."""
    character_access = acted.character_access
    event = acted.event
    if event and event.undone_at:
        response = _patch(request, character_access, tab)
        response["X-Undone"] = "1"
        return response
    if not (event and event.roll):
        return _patch(request, character_access, tab)
    if event.undoable or tab == LOG.key:
        response = _patch(request, character_access, tab, event.roll)
    else:  # the roll changed nothing on the sheet, so only the drawer is new
        context = _drawer_context(character_access, tab, event.roll)
        response = render(request, "sheet/drawer.html", context)
    response["X-Rolled"] = "1"
    return response


@require_safe
def roll(request: HttpRequest, roll_id: UUID) -> HttpResponse:
    user = access.someone(request.user)
    rolls = access.visible_rolls(user).select_related("character__campaign", "actor")
    found: Roll = get_object_or_404(rolls, pk=roll_id)
    character = found.character
    character_access = CharacterAccess(user, character, access.role_in(user, character.campaign_id))
    context: dict[str, Any] = {
        "character": character,
        "character_access": character_access,
        "game": character.game,
        "playing": False,
    }
    if character_access.edits and character.is_active:
        context = _sheet_context(request, character_access, request.GET.get("tab", ""))
    context["drawer"] = drawer_for(found, context.get("scene"))
    return render(request, "sheet/drawer.html" if is_htmx(request) else "sheet/roll.html", context)

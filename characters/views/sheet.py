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
from characters.access import CharacterAccess, Need
from characters.middleware.presses import press_key
from characters.models import AdvanceRequest, Roll
from characters.operations import play
from characters.presenters.long_lists import window_of
from characters.presenters.sheet import LOG, SheetPage, drawer_for, sheet_stamp
from characters.views.replies import is_htmx, nothing_new, notice
from rulesets.core import BadInput
from rulesets.core.lists import WHOLE, Window
from rulesets.core.play import Params


def _addresses(sheet: SheetPage) -> dict[str, Any]:
    pk, tab = sheet.character_access.character.pk, sheet.tab.key
    tab_url, why_url = reverse("tab", args=[pk, tab]), f"{reverse('why', args=[pk])}?tab={tab}&"
    return {"tab_url": tab_url, "act_url": f"{tab_url}act/", "why_url": why_url}


def _drawer_context(character_access: CharacterAccess, tab: str, roll: Roll) -> dict[str, Any]:
    """For someone who may amend the roll."""
    sheet, character = SheetPage(character_access, tab), character_access.character
    who = {
        "character_access": character_access,
        "character": character,
        "game": character.game,
        "playing": True,
    }
    return who | _addresses(sheet) | {"scene": sheet.scene, "drawer": drawer_for(roll, sheet.scene)}


def sheet_context(
    character_access: CharacterAccess, tab: str, window: Window = WHOLE
) -> dict[str, Any]:
    sheet, character = SheetPage(character_access, tab, window), character_access.character
    context = sheet.context() | _addresses(sheet)
    if character_access.edits and sheet.tab is sheet.tabs[0]:
        open_requests = Q(status=AdvanceRequest.Status.PENDING) | Q(
            unread=True, requested_by=character_access.user
        )
        context["requests"] = character.requests.filter(open_requests).order_by("created_at")
    return context


@require_safe
def sheet(request: HttpRequest, character_id: UUID, tab: str = "") -> HttpResponse:
    character_access = access.to_character(request.user, character_id)
    if character_access.character.is_draft:
        return redirect("build", character_id)
    if "seen" not in request.GET:
        return render(
            request, "sheet/page.html", sheet_context(character_access, tab, window_of(request))
        )
    if request.GET["seen"] == sheet_stamp(character_access.character):
        return nothing_new()
    return render(
        request,
        "sheet/patch.html",
        sheet_context(character_access, tab, window_of(request)) | {"oob": True},
    )


def posted_params(data: QueryDict) -> Params:
    """A lone button carries its fields in `do`, written as a query string."""
    return Params(dict(data.lists()) | dict(QueryDict(data.get("do", "")).lists()))


def action_key(request: HttpRequest) -> str:
    """A script gives each press a key. Without one, all the buttons of a page share the page's."""
    if is_htmx(request):
        return posted_params(request.POST).text("key")
    return press_key(request)


@require_POST
def act(request: HttpRequest, character_id: UUID, tab: str) -> HttpResponse:
    character_access, params = (
        access.to_character(request.user, character_id, Need.EDIT),
        posted_params(request.POST),
    )
    try:
        name = params.text("action")
        if name == "undo-last":
            acted = play.undo_action(character_access, params.number("event", 0, 10**12 - 1))
        else:
            acted = play.act(character_access, name, params, action_key(request))
    except BadInput as error:
        if is_htmx(request):
            return notice(request, error, 422)
        messages.error(request, str(error))
        return redirect("tab", character_id, tab)
    event = acted.event
    roll = event.roll if event and not event.undone_at else None
    if not is_htmx(request):
        return redirect(roll) if roll else redirect("tab", character_id, tab)
    if roll and event and not event.undoable and tab != LOG.key:  # only the drawer is new
        response = render(
            request, "sheet/drawer.html", _drawer_context(acted.character_access, tab, roll)
        )
    else:
        context: dict[str, Any] = sheet_context(acted.character_access, tab, window_of(request)) | {
            "oob": True
        }
        if roll:
            context["drawer"] = drawer_for(roll, context["scene"])
        response = render(request, "sheet/patch.html", context)
    if event and (roll or event.undone_at):
        response["X-Rolled" if roll else "X-Undone"] = "1"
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
    }
    if character_access.edits and character.is_active:
        context = sheet_context(character_access, request.GET.get("tab", ""), window_of(request))
    context["drawer"] = drawer_for(found, context.get("scene"))
    return render(request, "sheet/drawer.html" if is_htmx(request) else "sheet/roll.html", context)

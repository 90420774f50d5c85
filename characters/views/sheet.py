"""The sheet in play: its tabs, its actions, its rolls and its attacks."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.access import CampaignAccess, CharacterAccess, Need
from characters.forms.actions import posted_params
from characters.models import LoggedAttack, PlayEvent, Roll
from characters.models.sql import open_requests
from characters.operations import appeals, attacks, encounter, giving, play, roll_calls
from characters.presenters.gear_tab import GEAR, Opened
from characters.presenters.long_lists import asked_of, window_of
from characters.presenters.sheet import LOG, SheetPage, sheet_stamp
from characters.queries.fights import venue_of
from characters.views.refusals import appeal_if_asked, refused
from characters.views.replies import action_key, is_htmx, nothing_new
from rulesets.core import BadInput
from rulesets.core.build import MAX_AMOUNT
from rulesets.core.gear import MAX_QUANTITY
from rulesets.core.gear.moves import OUTSIDE
from rulesets.core.overruling import Overruling, RuleRefusal
from rulesets.core.play import Params

AIM = "aim."  # starts the names of the target and the options, in a sheet's address
NOT_AIM = ("csrfmiddlewaretoken", "key", "action", "attacker", "aim")  # the form's other fields
GIVE = "gear-give"
TAKE = "gear-take"
HANDING_OVER = (GIVE, TAKE)
Context = dict[str, Any]
Made = play.Acted | LoggedAttack | PlayEvent | None  # by a press


def _page(request: HttpRequest, character_access: CharacterAccess, tab: str) -> SheetPage:
    asked = asked_of(request).dict()
    aimed = {n.removeprefix(AIM): str(asked[n])[:100] for n in asked if n.startswith(AIM)}
    tiles = _shown(request, "X-Tiles").getlist("tile")
    opened = Opened.asked_for(asked)
    return SheetPage(character_access, tab, window_of(request), Params(aimed), tiles, opened=opened)


def _staying(request: HttpRequest, tab: str) -> str:
    """The query that keeps what is open on the Gear tab, through a press with no scripts."""
    if tab != GEAR.key:
        return ""
    query = Opened.asked_for(asked_of(request).dict()).query(window_of(request))
    return f"?{query}" if query else ""


def _way_back(request: HttpRequest, character_id: UUID, tab: str) -> str:
    address = reverse("tab", args=[character_id, tab])
    if query := _staying(request, tab):
        address += query + Opened.asked_for(asked_of(request).dict()).fragment
    return address


def _shown(request: HttpRequest, header: str) -> QueryDict:
    """What an open page says that it shows, so that a reply keeps to it."""
    return QueryDict(request.headers.get(header, "")[:2000])


def _attack_id(query: QueryDict) -> int:
    written = query.get("attack", "")
    return int(written) if written.isascii() and written.isdigit() and len(written) <= 12 else 0


def _addresses(page: SheetPage) -> Context:
    character_id = page.character.pk
    tab_url = reverse("tab", args=[character_id, page.tab.key])
    return {
        "tab_url": tab_url,
        "act_url": f"{tab_url}act/",
        "why_url": f"{reverse('why', args=[character_id])}?tab={page.tab.key}&",
    }


def _sheet_context(request: HttpRequest, page: SheetPage) -> Context:
    context = page.context() | _addresses(page)
    context["act_url"] += _staying(request, page.tab.key)
    character_access = page.character_access
    if character_access.edits and page.tab is page.tabs[0] and page.goings_on.has_requests:
        requests = open_requests(page.character, character_access.user.pk)
        context["requests"] = requests
        context["waiting_requests"] = [asked for asked in requests if asked.is_pending]
    return context


def _drawer_alone(request: HttpRequest, page: SheetPage, drawer: Context) -> HttpResponse:
    """For a live page, its drawer. Otherwise a page that holds nothing else."""
    context = drawer | {
        "character_access": page.character_access,
        "character": page.character,
        "game": page.character.game,
        "playing": page.playing,
        "tab_url": page.character.get_absolute_url(),
    }
    if page.playing:
        context |= _addresses(page) | {"scene": page.scene, "tab": page.tab}
    return render(request, "sheet/drawer.html" if is_htmx(request) else "sheet/roll.html", context)


@require_safe
def sheet(request: HttpRequest, character_id: UUID, tab: str = "") -> HttpResponse:
    """The whole page; for a poll only its live part, if that has changed; or one `attack`."""
    character_access = access.to_character(request.user, character_id)
    character = character_access.character
    if character.is_draft:
        return redirect("build", character_id)
    if request.GET.get("seen") == sheet_stamp(character):
        return nothing_new()
    page = _page(request, character_access, tab)
    if "seen" in request.GET:
        return _patch(request, page)
    if "attack" not in request.GET:
        return render(request, "sheet/page.html", _sheet_context(request, page))
    if drawer := page.attack_drawer(_attack_id(request.GET)):
        return _drawer_alone(request, page, drawer)
    raise Http404


def _patch(request: HttpRequest, page: SheetPage, drawer: Context | None = None) -> HttpResponse:
    """The live part of the page, with a new `drawer` or else the attack that is open in it."""
    shown = _shown(request, "X-Drawer")
    if drawer is None and _attack_id(shown):
        drawer = page.attack_drawer(_attack_id(shown), shown.get("roll", ""))
    context = _sheet_context(request, page) | (drawer or {}) | {"oob": True}
    return render(request, "sheet/patch.html", context)


@require_POST
def act(request: HttpRequest, character_id: UUID, tab: str) -> HttpResponse:
    character_access = access.to_character(request.user, character_id, Need.EDIT)
    params = posted_params(request.POST)
    try:
        name = params.text("action")
        then = params.text("go")
        if name == "fight-attack" and "aim" in params:
            return _aim_again(request, character_access, tab)
        made = _perform_or_appeal(request, character_access, params)
    except BadInput as error:
        back = _way_back(request, character_id, tab)
        return refused(request, venue_of(character_access), error, back)
    if isinstance(made, play.Acted):
        if then:
            return _go(request, SheetPage(made.character_access, then))
        page = replace(_page(request, made.character_access, tab), known=made.unchanged)
        return _after_action(request, page, made.event)
    page = _page_afresh(request, character_id, tab)
    if isinstance(made, LoggedAttack):
        return _after_attack(request, page, name, made.pk)
    if made is None:  # an appeal waits at the foot of the sheet, which the drawer would cover
        return _show_tab(request, page, close_drawer=appeals.APPEAL in params)
    return _after_action(request, page, made, redraw=True)


def _perform_or_appeal(
    request: HttpRequest, character_access: CharacterAccess, params: Params
) -> Made:
    venue = venue_of(character_access)
    character = character_access.character
    try:
        with appeals.overruling(venue, character.pk, params) as overruling:
            made = _perform(character_access, params, action_key(request, params), overruling)
    except RuleRefusal as refusal:
        appeal_if_asked(request, venue, character, refusal)
        return None
    if overruling.rules and isinstance(made, play.Acted):  # an appeal may have been used up since
        return play.Acted(access.to_character(request.user, character.pk), made.event)
    return made


def _perform(
    character_access: CharacterAccess, params: Params, key: str, overruling: Overruling
) -> Made:
    name = params.text("action")
    venue = venue_of(character_access)
    if name in attacks.ACTIONS:
        return attacks.press(venue, name, params, key, overruling=overruling)
    if name == roll_calls.ROLL:
        return roll_calls.press(venue, name, params, key, overruling=overruling).event
    if name in appeals.ACTIONS:
        appeals.press(venue, name, params, key)
        return None
    if name == "done":
        _end_turn(character_access, params, key, overruling)
        return None
    if name in HANDING_OVER:
        _hand_over(character_access, params, key)
        return None
    if name == "undo-last":
        return play.undo_action(character_access, params.number("event", 0, 10**12 - 1))
    return play.act(character_access, name, params, key, overruling=overruling)


def _page_afresh(request: HttpRequest, character_id: UUID, tab: str) -> SheetPage:
    return _page(request, access.to_character(request.user, character_id), tab)


def _aim_again(request: HttpRequest, character_access: CharacterAccess, tab: str) -> HttpResponse:
    """With no scripts, this is how the target and the options reach the address."""
    chosen = request.POST.dict().items()
    query = urlencode({AIM + name: text for name, text in chosen if name not in NOT_AIM})
    return redirect(f"{reverse('tab', args=[character_access.character.pk, tab])}?{query}")


def _hand_over(character_access: CharacterAccess, params: Params, key: str) -> None:
    """Give an item or credits to a `target`, or take them from a `source`."""
    sheet_id = character_access.character.pk
    source = target = str(sheet_id)
    if params.text("action") == GIVE:
        target = params.text("target")
    else:
        source = params.text("source")
    if source == OUTSIDE:
        raise BadInput("Choose where to take it from.")
    giving.give(
        venue_of(character_access),
        source,
        target,
        item=params.text("item"),
        quantity=params.number("quantity", 1, MAX_QUANTITY, 1),
        credits=params.number("credits", 0, MAX_AMOUNT, 0),
        key=key,
        sheet=sheet_id,
    )


def _end_turn(
    character_access: CharacterAccess, params: Params, key: str, overruling: Overruling
) -> None:
    campaign = character_access.character.campaign
    if campaign is None or character_access.role is None:
        raise BadInput("This character is in no fight. Reload the page.")
    campaign_access = CampaignAccess(character_access.user, campaign, character_access.role)
    encounter.move(campaign_access, "done", params, key, overruling=overruling)


# Replies to actions. static/js/play.js reads their headers.


def _show_tab(request: HttpRequest, page: SheetPage, *, close_drawer: bool = False) -> HttpResponse:
    if not is_htmx(request):
        return redirect(_way_back(request, page.character.pk, page.tab.key))
    response = _patch(request, page)
    if close_drawer:
        response["X-Undone"] = "1"
    return response


def _go(request: HttpRequest, page: SheetPage) -> HttpResponse:
    """On to the tab that an action has set up."""
    address = _addresses(page)["tab_url"]
    return HttpResponse(headers={"X-Go": address}) if is_htmx(request) else redirect(address)


def _after_attack(request: HttpRequest, page: SheetPage, name: str, attack_id: int) -> HttpResponse:
    if name in (attacks.UNDO, "fight-drop"):
        return _show_tab(request, page, close_drawer=True)
    if not is_htmx(request):
        return redirect(f"{_addresses(page)['tab_url']}?attack={attack_id}")
    response = _patch(request, page, page.attack_drawer(attack_id))
    response["X-Rolled"] = "1"
    return response


def _after_action(
    request: HttpRequest, page: SheetPage, event: PlayEvent | None, *, redraw: bool = False
) -> HttpResponse:
    if event and event.undone_at:
        return _show_tab(request, page, close_drawer=True)
    if not (event and event.roll):
        return _show_tab(request, page)
    if not is_htmx(request):
        return redirect(event.roll)
    drawer = page.roll_drawer(event.roll, event)
    if redraw or event.undoable or page.tab is LOG:
        response = _patch(request, page, drawer)
    else:  # the roll changed nothing on the sheet, so only the drawer is new
        response = _drawer_alone(request, page, drawer)
    response["X-Rolled"] = "1"
    return response


@require_safe
def roll(request: HttpRequest, roll_id: UUID) -> HttpResponse:
    user = access.someone(request.user)
    rolls = access.visible_rolls(user).select_related("character__campaign", "actor")
    found: Roll = get_object_or_404(rolls, pk=roll_id)
    character = found.character
    character_access = CharacterAccess(user, character, access.role_in(user, character.campaign_id))
    page = _page(request, character_access, request.GET.get("tab", ""))
    made_by = found.events.order_by("id").first()
    return _drawer_alone(request, page, page.roll_drawer(found, made_by))

"""The table: the fight and its log, kept current, and what its buttons do."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.access import CampaignAccess, Need
from characters.forms.actions import posted_params
from characters.models import LoggedAttack, Roll
from characters.operations import appeals, attacks, encounter, roll_calls
from characters.presenters.sheet import drawer_for
from characters.queries.fights import venue_of
from characters.views.refusals import appeal_if_asked, refused
from characters.views.replies import action_key, chosen_id, is_htmx, nothing_new
from characters.views.table_replies import Table
from rulesets.core import BadInput
from rulesets.core.overruling import Overruling, RuleRefusal
from rulesets.core.play import Params

# The other presses in an attack end it, and the log says how.
SHOW_THE_ATTACK = ("fight-attack", "fight-hit", "fight-answer")


@require_safe
def screen(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    table = Table(request, campaign_id)
    if "seen" not in request.GET:
        return table.page()
    if table.is_seen:
        return nothing_new()
    return table.patch()


def _perform(
    campaign_access: CampaignAccess, params: Params, key: str, overruling: Overruling
) -> LoggedAttack | Roll | None:
    """A press in an attack, a move of the table's own, or an action on a `character`'s sheet."""
    name = params.text("action")
    venue = venue_of(campaign_access)
    if name in attacks.ACTIONS:
        return attacks.press(venue, name, params, key, overruling=overruling)
    if name in roll_calls.ACTIONS:
        event = roll_calls.press(venue, name, params, key, overruling=overruling).event
        return event.roll if event else None
    if "character" in params:
        character_id = chosen_id(params.text("character"))
        character_access = access.to_character(campaign_access.user, character_id, Need.EDIT)
        if character_access.character.campaign_id != campaign_access.campaign.pk:
            raise Http404
        return encounter.act_on_sheet(character_access, name, params, key, overruling=overruling)
    if name in appeals.ACTIONS:
        appeals.press(venue, name, params, key)
    elif name == "undo-move":
        encounter.undo_move(campaign_access, params.number("move", 0, 10**12 - 1), key)
    else:
        encounter.move(campaign_access, name, params, key, overruling=overruling)
    return None


def _perform_or_appeal(
    request: HttpRequest, campaign_access: CampaignAccess, params: Params
) -> LoggedAttack | Roll | None:
    venue = venue_of(campaign_access)
    try:
        with appeals.overruling(venue, None, params) as overruling:
            return _perform(campaign_access, params, action_key(request, params), overruling)
    except RuleRefusal as refusal:
        appeal_if_asked(request, venue, None, refusal)
        return None


@require_POST
def act(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id)
    back = f"{reverse('campaign-table', args=[campaign_id])}?{request.GET.urlencode()}"
    try:
        params = posted_params(request.POST)
        made = _perform_or_appeal(request, campaign_access, params)
    except BadInput as error:
        return refused(request, venue_of(campaign_access), error, back)
    if is_htmx(request):
        return _after(Table(request, campaign_id), params, made)
    if isinstance(made, LoggedAttack) and params.text("action") in SHOW_THE_ATTACK:
        return redirect("table-attack", campaign_id, made.pk)
    return redirect(back)


def _after(table: Table, params: Params, made: LoggedAttack | Roll | None) -> HttpResponse:
    """A move from a dialog puts it away. static/js/play.js opens the drawer for `X-Rolled`."""
    if made is None:
        return table.patch(close=any(name in params for name in ("close", "foe", "character")))
    if isinstance(made, Roll):
        response = table.patch({"drawer": drawer_for(made, None)})
    else:
        response = table.patch(table.attack_context(made))
    if isinstance(made, Roll) or params.text("action") in SHOW_THE_ATTACK:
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

"""The reply to a refused press on a sheet or at the table. If a rule refused it, that offers a way
on: a GM overrules the rule, and a player asks the GM to.
"""

from urllib.parse import quote

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.forms.actions import posted_params, posted_press
from characters.models import Character
from characters.operations import appeals
from characters.queries.fights import Venue
from characters.views.replies import action_key, is_htmx, notice
from rulesets.core import BadInput
from rulesets.core.errors import BadField
from rulesets.core.overruling import RuleRefusal

FLAGS = (appeals.APPEAL, appeals.GO_AHEAD)


def appeal_if_asked(
    request: HttpRequest, venue: Venue, sheet: Character | None, refusal: RuleRefusal
) -> None:
    """Put the press to the GM if it came from Ask the GM, and otherwise let the refusal stand."""
    params = posted_params(request.POST)
    if venue.overrules or not params.flag(appeals.APPEAL):
        raise refusal
    press = posted_press(request.POST, without=FLAGS).urlencode()
    appeals.make(venue, sheet, refusal, press, action_key(request, params))


def refused(request: HttpRequest, venue: Venue, error: BadInput, back: str) -> HttpResponse:
    again = _again(request, venue, error) if isinstance(error, RuleRefusal) else ""
    if not is_htmx(request):
        messages.error(request, str(error), extra_tags=again)
        return redirect(back)
    response = notice(request, error, 422, again)
    if again:
        response["X-Rule"] = "1"  # so static/js/play.js does not blame the real dice
    if isinstance(error, BadField):
        response["X-Field"] = quote(error.field)
    return response


def _again(request: HttpRequest, venue: Venue, refusal: RuleRefusal) -> str:
    """The same press as a query, with what takes it past the rule."""
    press = posted_press(request.POST, without=FLAGS)
    if venue.overrules:
        for breach in refusal.breaches:
            press.appendlist(appeals.OVERRULE, breach.rule)
    else:
        press[appeals.APPEAL] = "1"
    query = press.urlencode()
    return query if len(query) <= appeals.MAX_PRESS else ""

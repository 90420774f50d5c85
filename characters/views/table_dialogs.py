"""What the table fetches when it is asked for: attacks, a row's menu and working, and tools."""

from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from characters.forms.actions import posted_params
from characters.forms.stat_lines import lists_at_table
from characters.presenters.aim import aim_of, hit_fields, setting_of
from characters.presenters.library import at_table
from characters.presenters.roll_calls import call_form
from characters.presenters.table_menu import menu_of
from characters.presenters.table_rows import PER_PAGE, Member, Row
from characters.queries.attacks import may_see
from characters.views.replies import is_htmx
from characters.views.table_replies import Table, table_dialog
from rulesets.core import BadInput


def _asked_for(table: Table) -> tuple[Member, Row] | None:
    return table.roster.find(table.request.GET.get("who", ""))


def _gone(table: Table, reason: str = "That one has left the table.") -> HttpResponse:
    return table.dialog("table/gone.html", {"reason": reason})


@table_dialog()
def aim(table: Table) -> HttpResponse:
    found = _asked_for(table)
    if found is None:
        return _gone(table)
    member, row = found
    if not member.is_played:
        raise PermissionDenied
    try:
        chosen = aim_of(table.screen.whole_fight.fight, row.key, posted_params(table.request.GET))
    except BadInput as error:
        return _gone(table, str(error))
    return table.dialog("table/aim.html", {"aim": chosen, "whose": urlencode({"who": row.key})})


@table_dialog(gm=True)
def hit(table: Table) -> HttpResponse:
    found = _asked_for(table)
    if found is None:
        return _gone(table)
    member, row = found
    context: dict[str, Any] = {"member": member, "row": row, "menu": menu_of(member, row)}
    if table.screen.has_attacks:
        try:
            fields = hit_fields(table.screen.whole_fight.fight, row.key)
        except BadInput as error:
            return _gone(table, str(error))
        context["settings"] = [setting_of(one) for one in fields]
    return table.dialog("table/hit.html", context)


@table_dialog()
def menu(table: Table) -> HttpResponse:
    found = _asked_for(table)
    if found is None:
        return _gone(table)
    member, row = found
    shown = menu_of(member, row)
    lists = lists_at_table(shown.line.kind, shown.line.foe) if shown.line else []
    context = {"member": member, "row": row, "menu": shown, "lists": lists}
    return table.dialog("table/menu.html", context)


@table_dialog()
def why(table: Table) -> HttpResponse:
    """The working of a row's `figure`, counted from 0."""
    found = _asked_for(table)
    figures = {str(place): one for place, one in enumerate(found[1].figures)} if found else {}
    value = figures.get(table.request.GET.get("figure", ""))
    if value is None:
        raise Http404
    template = "components/why.html" if is_htmx(table.request) else "table/why.html"
    return table.dialog(template, {"value": value})


@table_dialog()
def attack(table: Table, attack_id: int) -> HttpResponse:
    logged = get_object_or_404(table.screen.venue.attacks, pk=attack_id)
    if not may_see(table.screen.whole_fight, logged.attack):
        raise Http404
    return table.dialog("table/attack.html", table.attack_context(logged))


@table_dialog()
def best(table: Table) -> HttpResponse:
    screen = table.screen
    asked = table.request.GET
    skill = asked.get("skill", "")
    if skill not in screen.skills:
        skill = next(iter(screen.skills), "")
    ranking = Paginator(screen.best_at(skill), PER_PAGE).get_page(asked.get("page"))
    return table.dialog("table/best.html", {"skill": skill, "best": ranking})


@table_dialog()
def order(table: Table) -> HttpResponse:
    return table.dialog("table/initiative.html", {})


@table_dialog(gm=True)
def add(table: Table) -> HttpResponse:
    prepared = at_table(table.screen.campaign_access)
    kinds = [(kind, lists_at_table(kind)) for kind in table.screen.kinds]
    return table.dialog("table/add.html", {"prepared": prepared, "kinds": kinds})


@table_dialog(gm=True)
def call(table: Table) -> HttpResponse:
    if table.screen.campaign.game.rolls is None:
        raise Http404
    return table.dialog("calls/dialog.html", {"call_form": call_form(table.screen.whole_fight)})

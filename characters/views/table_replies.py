"""Replies that draw the table, for every view that acts on it or opens one of its dialogs.

A link with `data-drawer` opens a dialog, whose view is a `@table_dialog` that returns
`table.dialog(...)`; `table_dialogs.py` has examples. A view that changes something answers a live
page with `Table(request, campaign_id).patch()`, having moved `Campaign.play_counter` on so that
other pages notice. To give something a place on the page, see templates/table/live.html.
"""

from collections.abc import Callable, Mapping
from functools import cached_property, wraps
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access
from characters.models import LoggedAttack
from characters.presenters.attacks import attack_card
from characters.presenters.gm_screen import Screen, moment_of, readings_at
from characters.presenters.long_lists import asked_of
from characters.presenters.table_log import Log, rolls_in
from characters.presenters.table_rows import Roster
from characters.views.replies import is_htmx, nothing_new


class Table:
    """One request's view of the table. Make it after writing, as it reads the campaign afresh."""

    def __init__(self, request: HttpRequest, campaign_id: UUID, *, gm: bool = False) -> None:
        self.request = request
        moment = moment_of(campaign_id, access.someone(request.user).pk)
        if moment is None:
            raise Http404
        self.stamp = moment.page
        self._moment = moment
        self._campaign_id = campaign_id
        self._gm = gm

    @property
    def is_seen(self) -> bool:
        """Whether this is a poll from a page that is up to date."""
        return self.request.GET.get("seen") == self.stamp

    @cached_property
    def screen(self) -> Screen:
        request = self.request
        campaign_access = access.to_campaign(request.user, self._campaign_id, gm=self._gm)
        if request.GET.get("seen") == "" or not is_htmx(request):
            return Screen(campaign_access)
        readings = readings_at(self._campaign_id, self._moment.table)
        return Screen(campaign_access, request.META.get("HTTP_X_PARTS", ""), readings)

    @cached_property
    def roster(self) -> Roster:
        page = self.request.GET.get("party") or asked_of(self.request).get("party", "")
        return Roster(self.screen, page)

    def _context(self) -> dict[str, Any]:
        screen = self.screen
        campaign = screen.campaign
        table_url = reverse("campaign-table", args=[campaign.pk])
        number = self.roster.page.number if self.roster.asked_page else 1
        query = f"party={number}" if number > 1 else ""
        return {
            "campaign_access": screen.campaign_access,
            "game": campaign.game,
            "screen": screen,
            "stamp": self.stamp,
            "roster": self.roster,
            "log": Log(screen),
            "table_url": table_url,
            "page_url": f"{table_url}?{query}",
            "act_url": f"{table_url}act/?{query}",
            "panel_template": f"rulesets/{campaign.ruleset}/encounter.html",
        }

    def page(self) -> HttpResponse:
        return render(self.request, "table/page.html", self._context())

    def patch(self, shown: Mapping[str, Any] | None = None, *, close: bool = False) -> HttpResponse:
        """The parts that the page lacks. `shown` fills the drawer, and `close` puts it away."""
        context = self._context() | {"oob": True, **(shown or {})}
        response = render(self.request, "table/patch.html", context)
        if close:
            response["X-Undone"] = "1"  # which static/js/play.js closes the drawer for
        return response

    def dialog(self, template: str, context: Mapping[str, Any]) -> HttpResponse:
        """A template that extends table/dialog.html. Without a script, it opens over the page."""
        query = self.request.GET.copy()
        query.pop("seen", None)
        address = f"{self.request.path}?{query.urlencode()}"
        shown = self._context() | {"dialog": template, "dialog_url": address, **context}
        if is_htmx(self.request):
            return render(self.request, template, shown | {"oob": True})
        return render(self.request, "table/page.html", shown)

    def attack_context(self, logged: LoggedAttack) -> dict[str, Any]:
        """For the dialog of an attack that the viewer may see."""
        at = self.screen.whole_fight
        address = reverse("table-attack", args=[self._campaign_id, logged.pk])
        return {
            "dialog": "table/attack.html",
            "dialog_url": f"{address}?",
            "card": attack_card(at, logged),
            "rolls": rolls_in(at, logged),
        }


def table_dialog(
    *, gm: bool = False
) -> Callable[[Callable[..., HttpResponse]], Callable[..., HttpResponse]]:
    """Makes a view of a function that takes a `Table`. An open dialog polls it."""

    def decorate(draw: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @require_safe
        @wraps(draw)
        def view(request: HttpRequest, campaign_id: UUID, **more: object) -> HttpResponse:
            table = Table(request, campaign_id, gm=gm)
            if table.is_seen:
                return nothing_new()
            return draw(table, **more)

        return view

    return decorate

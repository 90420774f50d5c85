"""The party's stash: seeing it, taking and selling from it, and undoing what was moved."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters.forms.base import refusals
from characters.forms.stash import SaleForm, TakeCreditsForm, TakeForm
from characters.middleware.presses import press_key
from characters.operations import giving, transfers
from characters.presenters.stash import StashPage
from characters.queries import transfer_log
from characters.queries.fights import venue_of
from characters.views.replies import back, flashing, form_page, is_htmx, nothing_new, posted
from characters.views.stash_pages import drawn, report, split_page, stash_page
from rulesets.core.build import ITEM_NAME_LENGTH
from rulesets.core.gear.catalogue import wares_under
from rulesets.core.gear.moves import STASH

MOVES_A_PAGE = 40


@require_safe
def page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The whole page, or for a poll only its live part, and only if that has changed."""
    shown = stash_page(request, campaign_id)
    if "seen" not in request.GET or not is_htmx(request):
        return drawn(request, shown, "stash/page.html", **shown.context())
    if request.GET["seen"] == shown.stamp:
        return nothing_new()
    return drawn(request, shown, "stash/live.html", oob=True, **shown.context())


@form_page
def item(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """One thing in the stash, and the ways in which it can leave."""
    shown = stash_page(request, campaign_id)
    venue = venue_of(shown.campaign_access)
    name = request.GET.get("name", "")[:ITEM_NAME_LENGTH]
    way = request.POST.get("do", "take")
    key = press_key(request)
    take = TakeForm(shown.targets(), posted(request) if way == "take" else None)
    sale = SaleForm(None if way == "take" else posted(request), sells=way != "drop")
    if take.is_valid():
        with refusals(take, "quantity"):
            report(
                request, shown, giving.give(venue, STASH, item=name, key=key, **take.cleaned_data)
            )
            return redirect("campaign-stash", campaign_id)
    if sale.is_valid():
        with refusals(sale, "quantity"):
            quantity = sale.cleaned_data["quantity"]
            sold = giving.sell_from_stash(venue, name, quantity, sale.price_each, key=key)
            report(request, shown, sold)
            return redirect("campaign-stash", campaign_id)
    held = shown.find(name)
    if held is None:
        return _gone(request, shown, name)
    ware = wares_under(shown.nobody.rules).get(held.key)
    context = {"card": shown.card_of(held), "ware": ware, "take": take, "sale": sale}
    return drawn(request, shown, "stash/item.html", can_take=bool(shown.takers), **context)


def _gone(request: HttpRequest, shown: StashPage, name: str) -> HttpResponse:
    campaign = shown.campaign_access.campaign
    if latest := name and transfer_log.last_taking(campaign, name):
        messages.error(request, f"The party’s stash has no {name} left. {latest}")
    else:
        messages.error(request, "That is not in the party’s stash.")
    return redirect("campaign-stash", campaign.pk)


@form_page
def credits(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    shown = stash_page(request, campaign_id)
    if not shown.campaign_access.campaign.game.has_credits:
        raise Http404
    form = TakeCreditsForm(shown.targets(), posted(request))
    if form.is_valid():
        with refusals(form, "credits"):
            venue = venue_of(shown.campaign_access)
            taken = giving.give(venue, STASH, key=press_key(request), **form.cleaned_data)
            report(request, shown, taken)
            return redirect("campaign-stash", campaign_id)
    context = {"form": form, "credits": shown.stash.credits, "can_take": bool(shown.takers)}
    return drawn(request, shown, "stash/credits.html", **context)


@form_page
def split(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return split_page(request, stash_page(request, campaign_id), STASH, "stash/split.html")


@require_safe
def why(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    shown = stash_page(request, campaign_id)
    value = shown.explain(request.GET.get("value", ""))
    if value is None:
        raise Http404
    template = "components/why.html" if is_htmx(request) else "stash/why.html"
    return drawn(request, shown, template, value=value)


@require_safe
def moves(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    shown = stash_page(request, campaign_id)
    venue = venue_of(shown.campaign_access)
    visible = transfer_log.visible_transfers(venue).select_related("actor")
    listed = Paginator(visible, MOVES_A_PAGE).get_page(request.GET.get("page"))
    read = transfer_log.read(venue, listed)
    return drawn(request, shown, "stash/moves.html", page=listed, moves=read)


@require_POST
def undo(request: HttpRequest, campaign_id: UUID, transfer_id: UUID) -> HttpResponse:
    venue = venue_of(stash_page(request, campaign_id).campaign_access)
    transfer = get_object_or_404(transfer_log.visible_transfers(venue), pk=transfer_id)
    (seen,) = transfer_log.read(venue, [transfer])
    if seen.undone:
        messages.info(request, "That was already undone, so nothing has changed.")
    else:
        with flashing(request, f"Undone: {seen.words}"):
            transfers.undo(venue, transfer_id)
    return back(request, reverse("campaign-stash", args=[campaign_id]))

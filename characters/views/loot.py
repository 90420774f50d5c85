"""A GM hands out loot: from the catalogue, with numbers of its own, from the fallen, or credits."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.forms.base import refusals
from characters.forms.loot import FallenForm, OwnItemForm, WareForm
from characters.middleware.presses import press_key
from characters.operations import giving, looting
from characters.operations.giving import Loot
from characters.presenters.builder_cards import anchor
from characters.presenters.long_lists import query_of
from characters.presenters.loot import FallenPage, summary
from characters.queries import transfer_log
from characters.queries.advances import digest
from characters.queries.fallen import bodies
from characters.queries.fights import venue_of
from characters.views.replies import form_page, is_htmx, nothing_new, posted
from characters.views.stash_pages import drawn, report, split_page, stash_page
from rulesets.core.gear.catalogue import listed_item, wares
from rulesets.core.gear.moves import OUTSIDE
from rulesets.core.gear.shop import shop


def _again(request: HttpRequest, target: str, place: str = "") -> HttpResponse:
    """Back to the same page, with the same search and the same one to hand things to."""
    query = request.GET.copy()
    query["to"] = target
    return redirect(f"{request.path}?{query.urlencode()}{place}")


def _initial(request: HttpRequest) -> dict[str, str]:
    return {"target": request.GET.get("to", "")}


@form_page
def catalogue(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """For a poll or a search, only the list is drawn."""
    page = stash_page(request, campaign_id, gm=True)
    stamp = digest(page.campaign_access.campaign.rules_id, query_of(page.window))
    is_poll = "seen" in request.GET and is_htmx(request)
    if is_poll and request.GET["seen"] == stamp:
        return nothing_new()
    if not wares(page.nobody):
        return redirect("loot-item", campaign_id)
    context = {"shop": shop(page.nobody, page.window, None), "stamp": stamp}
    if is_poll:
        return drawn(request, page, "stash/loot_wares.html", oob=True, **context)
    form = WareForm(page.targets(with_stash=True), posted(request), initial=_initial(request))
    if form.is_valid():
        with refusals(form):
            data = form.cleaned_data
            item = listed_item(page.nobody.rules, data["ware"])
            loot = Loot(data["target"], [item.but(quantity=data["quantity"], price=0)])
            venue = venue_of(page.campaign_access)
            report(request, page, giving.hand_out(venue, [loot], key=press_key(request)))
            return _again(request, loot.target, f"#ware-{anchor(item.key)}")
    return drawn(request, page, "stash/loot.html", form=form, **context)


@form_page
def own_item(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    page = stash_page(request, campaign_id, gm=True)
    targets = page.targets(with_stash=True)
    form = OwnItemForm(targets, page.nobody.rules, posted(request), window=page.window)
    form.initial.update(_initial(request))
    if form.is_valid():
        with refusals(form):
            loot = Loot(form.cleaned_data["target"], [form.item])
            venue = venue_of(page.campaign_access)
            report(request, page, giving.hand_out(venue, [loot], key=press_key(request)))
            return _again(request, loot.target)
    return drawn(request, page, "stash/loot_item.html", form=form)


@form_page
def fallen(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    page = stash_page(request, campaign_id, gm=True)
    campaign = page.campaign_access.campaign
    everyone = bodies(campaign, page.stash)
    shown = FallenPage(everyone, request.GET.get("who", ""), request.GET.get("fight", ""))
    # The encounter may have ended since the form was drawn, so a press may name any of them.
    named = {name.split(":")[1] for name in request.POST if ":" in name}
    listed = [body for body in everyone if body.foe.id in named] or shown.bodies
    form = FallenForm(
        listed,
        page.targets(with_stash=True),
        posted(request),
        has_credits=campaign.game.has_credits,
        initial=_initial(request),
    )
    if form.is_valid():
        with refusals(form):
            target = form.cleaned_data["target"]
            made = looting.loot(page.campaign_access, form.hauls, target, key=press_key(request))
            messages.success(request, summary(made, page.place_of(target)))
            return _again(request, target)
    rows = [
        (
            body,
            [(one, page.card_of(one.item)) for one in form.spoils_of(body)],
            form.credits_of(body),
        )
        for body in listed
    ]
    takings = [transfer for body in listed for transfer in body.takings]
    takings.sort(key=lambda transfer: transfer.created_at, reverse=True)
    context = {
        "form": form,
        "fallen": shown,
        "rows": rows,
        "is_picked_clean": len(form.fields) == 1,
        "can_strip": any(body.down and (body.items or body.credits) for body in listed),
        "moves": transfer_log.read(venue_of(page.campaign_access), takings),
        "why_url": "",
    }
    return drawn(request, page, "stash/loot_fallen.html", **context)


@form_page
def credits(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    page = stash_page(request, campaign_id, gm=True)
    return split_page(request, page, OUTSIDE, "stash/loot_credits.html")

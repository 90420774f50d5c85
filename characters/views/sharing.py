"""Choosing who reads a sheet, and the sheet behind a read-only link."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters import access
from characters.access import Need
from characters.models import Character, Portrait
from characters.operations.sharing import set_link, set_visibility
from characters.presenters.links import link_to
from characters.presenters.long_lists import window_of
from characters.presenters.rulebook import MOST_RESULTS
from characters.presenters.shared_sheet import search_the_book, shared_sheet
from characters.views.replies import flashing, is_htmx
from rulesets.core import BadInput
from rulesets.core.articles import MAX_QUERY
from rulesets.core.gear.shop import explain_gear
from rulesets.core.review import values_on_demand


def sharing(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_character(request.user, character_id, Need.MANAGE)
    if request.method == "POST":
        link = request.POST.get("link")
        with flashing(request, "The link no longer works." if link == "revoke" else "Saved."):
            if link:
                set_link(character_access, wanted=link == "make")
            else:
                set_visibility(character_access, request.POST.get("visibility", ""))
        return redirect("sharing", character_id)
    character = character_access.character
    token = character.share_token
    context = {
        "character": character,
        # An NPC is always hidden from the party, and the party's own ship never is.
        "hideable": character.campaign and (character.owner_id or character.awaits_player),
        "choices": Character.Visibility.choices,
        "link": token and link_to(request, reverse("shared-sheet", args=[token])),
    }
    return render(request, "characters/sharing.html", context)


@require_safe
@never_cache
def sheet(request: HttpRequest, token: str, tab: str = "") -> HttpResponse:
    shared = shared_sheet(token, tab)
    shared.window = window_of(request)
    why_url = f"{reverse('shared-why', args=[token])}?"
    context = shared.context() | {"token": token, "why_url": why_url}
    return render(request, "characters/shared.html", context)


@require_safe
@never_cache
def why(request: HttpRequest, token: str) -> HttpResponse:
    """The working alone. The trail behind it names people, so it stays with the campaign."""
    shared = shared_sheet(token)
    wanted = request.GET.get("value", "")
    build = shared.scene.build
    try:
        value = explain_gear(build, wanted) or build.ruleset.play.explain(shared.scene, wanted)
        value = value or values_on_demand(build).get(wanted)
    except BadInput:
        raise Http404 from None
    if value is None:
        raise Http404
    context = {"character": shared.character, "value": value, "token": token}
    template = "components/why.html" if is_htmx(request) else "characters/shared_why.html"
    return render(request, template, context)


@require_safe
@never_cache
def search(request: HttpRequest, token: str) -> HttpResponse:
    character = shared_sheet(token).character
    query = request.GET.get("q", "")[:MAX_QUERY].strip()
    found = search_the_book(character.game, query)
    context = {
        "character": character,
        "token": token,
        "by_link": True,
        "query": query,
        "found": found[:MOST_RESULTS],
        "count": len(found),
    }
    template = "rules/results.html" if is_htmx(request) else "characters/shared_search.html"
    return render(request, template, context)


@require_safe
@never_cache
def portrait(request: HttpRequest, token: str) -> HttpResponse:
    image = get_object_or_404(Portrait, character=shared_sheet(token).character).image
    return HttpResponse(bytes(image), "image/jpeg")

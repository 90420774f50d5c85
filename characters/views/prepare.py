"""The Prepare tab, for GMs: saved encounters beside the library of adversaries."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters import access
from characters.access import CampaignAccess
from characters.forms.base import refusals
from characters.forms.prepare import FIND, EncounterForm, NewEncounterForm
from characters.middleware.presses import earlier_result, press_key
from characters.models import SavedEncounter
from characters.models.encounter import tabletop_of
from characters.operations import saved_encounters
from characters.operations.encounter import move
from characters.presenters.library import adversary_card, roll_call, squad_card
from characters.presenters.long_lists import window_of
from characters.queries.library import Library, encounters_of
from characters.views.replies import flashing, form_page, posted
from rulesets.core import BadInput
from rulesets.core.articles import MAX_QUERY
from rulesets.core.play import Params
from rulesets.core.text import listed

PER_PAGE = 20


def _is_running(campaign_access: CampaignAccess) -> bool:
    return bool(tabletop_of(campaign_access.campaign).encounter.round)


@form_page
def overview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    form = NewEncounterForm(posted(request))
    if form.is_valid():
        with refusals(form, "name"):
            plan = saved_encounters.Plan(form.cleaned_data["name"])
            saved = saved_encounters.add(campaign_access, plan)
            return redirect("saved-encounter", campaign_id, saved.pk)
    library = Library(campaign_access)
    query = request.GET.get("q", "")[:MAX_QUERY]
    page = Paginator(library.search(query), PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "campaign_access": campaign_access,
        "form": form,
        "is_running": _is_running(campaign_access),
        "encounters": [(one, roll_call(library, one)) for one in encounters_of(campaign_access)],
        "library": library,
        "query": query,
        "page": page,
        "entries": [adversary_card(entry) for entry in page],
    }
    return render(request, "prepare/overview.html", context)


@form_page
def encounter(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    saved = get_object_or_404(campaign_access.campaign.saved_encounters, pk=encounter_id)
    library = Library(campaign_access)
    form = EncounterForm(library, saved, window_of(request), posted(request))
    pressed = request.POST.get("do")
    if form.is_valid() and pressed != FIND:
        with form.saving():
            if pressed == "add" and not form.cleaned_data["adversary"]:
                raise BadInput("Choose an adversary or an NPC to add.")
            stamp = form.cleaned_data["stamp"]
            saved_encounters.rewrite(campaign_access, saved.pk, form.plan, stamp)
            if pressed == "start":
                saved.refresh_from_db()
                return _start(request, campaign_access, saved)
            messages.success(request, "Saved.")
            return redirect(request.path + ("#adding" if pressed == "add" else ""))
    context = {
        "campaign_access": campaign_access,
        "saved": saved,
        "form": form,
        "is_running": _is_running(campaign_access),
        "rows": [(squad_card(library, squad), *fields) for squad, *fields in form.rows],
    }
    return render(request, "prepare/encounter.html", context)


def _start(
    request: HttpRequest, campaign_access: CampaignAccess, saved: SavedEncounter
) -> HttpResponse:
    table = reverse("campaign-table", args=[saved.campaign_id])
    # After Back the page offers reinforcements, so the middleware takes it for another press.
    if earlier_result(request) == table:
        again = "To send it in again, reload the page that you sent it from."
        messages.warning(request, f"You had already sent {saved.name} to the table. {again}")
        return redirect(table)
    params = Params({"encounter": str(saved.pk), "joining": request.POST.get("joining", "")})
    try:
        move(campaign_access, "start-saved", params, press_key(request))
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("saved-encounter", saved.campaign_id, saved.pk)
    library = Library(campaign_access)
    cards = [squad_card(library, squad) for squad in saved.squads]
    if gone := [card.name for card in cards if card.gone]:
        messages.warning(request, f"Left out, as no longer in play: {listed(gone)}.")
    return redirect(table)


@require_POST
def start(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    saved = campaign_access.campaign.saved_encounters.filter(pk=encounter_id).first()
    if saved is None:
        messages.error(request, "That encounter has been deleted.")
        return redirect("campaign-prepare", campaign_id)
    return _start(request, campaign_access, saved)


@require_POST
def delete(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    with flashing(request, "The encounter is deleted."):
        saved_encounters.delete(campaign_access, encounter_id)
    return redirect("campaign-prepare", campaign_id)

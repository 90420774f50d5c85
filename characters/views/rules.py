"""House rules, for a campaign or a character outside any."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters import access
from characters.access import Need
from characters.forms.base import refusals
from characters.forms.rules import RulesForm
from characters.operations import rules
from characters.rules import rules_of
from characters.views.replies import posted

SAVED = "House rules saved. Nothing already owned or paid has changed."


def campaign_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    table = access.table(request.user, campaign_id, gm=request.method == "POST")
    revision = table.campaign.rules_id
    form = RulesForm(rules_of(revision), posted(request), initial={"seen": revision})
    if form.is_valid():
        with refusals(form):
            data = form.cleaned_data
            rules.revise_campaign(table, form.rules, data["reason"], data["seen"])
            messages.success(request, SAVED)
            return redirect("campaign-rules", campaign_id)
    return render(request, "campaigns/rules.html", {"table": table, "form": form})


def solo_rules(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat = access.seat(request.user, character_id, Need.MANAGE)
    character = seat.character
    if character.campaign_id:
        return redirect("campaign-rules", character.campaign_id)
    form = RulesForm(
        rules_of(character.rules_id), posted(request), initial={"seen": character.rules_id}
    )
    if form.is_valid():
        with refusals(form):
            rules.revise_solo(
                seat, form.rules, form.cleaned_data["reason"], form.cleaned_data["seen"]
            )
            messages.success(request, SAVED)
            return redirect(character)
    return render(request, "characters/rules.html", {"character": character, "form": form})

"""A GM's own adversaries: making, changing and deleting them, and their file."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.exchange.library_file import MAX_BYTES, read_library, write_library
from characters.forms.base import refusals
from characters.forms.prepare import LibraryFileForm
from characters.forms.stat_lines import StatLineForm
from characters.operations import adversaries
from characters.operations.game_sessions import Overtaken
from characters.queries.library import Library
from characters.views.replies import download, form_page, is_htmx, notice, posted
from rulesets.core import BadInput
from rulesets.core.text import counted


@form_page
def create(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    """`copy` names the adversary that the form starts from."""
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    library = Library(campaign_access)
    if kind not in library.kinds:
        raise Http404
    alike = {one.foe.id: one.foe for one in library.entries if one.foe.kind == kind}
    form = StatLineForm(
        library.kinds[kind], alike.get(request.GET.get("copy", "")), posted(request)
    )
    if form.is_valid():
        with refusals(form, "name"):
            adversaries.create(campaign_access, form.foe)
            messages.success(request, f"{form.foe.name} is in your library.")
            return redirect("campaign-prepare", campaign_id)
    context = {"campaign_access": campaign_access, "form": form, "adversary": None}
    return render(request, "prepare/adversary.html", context)


@form_page
def edit(request: HttpRequest, campaign_id: UUID, adversary_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    own = campaign_access.user.adversaries.filter(ruleset=campaign_access.campaign.ruleset)
    adversary = get_object_or_404(own, pk=adversary_id)
    kind = Library(campaign_access).kinds.get(adversary.foe.kind)
    if kind is None:
        raise Http404
    data = request.POST.copy() if request.method == "POST" else None
    form = StatLineForm(kind, adversary.foe, data, initial={"stamp": adversary.revision})
    if data and form.is_valid():
        try:
            adversaries.rewrite(campaign_access, adversary_id, form.foe, form.cleaned_data["stamp"])
        except BadInput as error:
            form.add_error(None, str(error))
            if isinstance(error, Overtaken):  # it warns once
                data["stamp"] = error.stamp
        else:
            messages.success(request, f"{form.foe.name} is saved.")
            return redirect("campaign-prepare", campaign_id)
    context = {"campaign_access": campaign_access, "form": form, "adversary": adversary}
    return render(request, "prepare/adversary.html", context)


@require_POST
def delete(request: HttpRequest, campaign_id: UUID, adversary_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    adversaries.delete(campaign_access.user, adversary_id)
    messages.success(request, "It is not in your library any more.")
    return redirect("campaign-prepare", campaign_id)


@require_POST
def keep(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Put an enemy at the table into the library."""
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    try:
        name, is_new = adversaries.keep(campaign_access, request.POST.get("foe", ""))
    except BadInput as error:
        if is_htmx(request):
            return notice(request, error, 422)
        messages.error(request, str(error))
        return redirect("campaign-table", campaign_id)
    news = f"{name} is in your library {'now' if is_new else 'already'}."
    if is_htmx(request):
        return render(request, "prepare/kept.html", {"news": news})
    messages.success(request, news)
    return redirect("campaign-table", campaign_id)


@require_safe
def export(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    ruleset = campaign_access.campaign.ruleset
    written = write_library(campaign_access.user, ruleset)
    return download(written, ruleset, "adversaries.json", "application/json")


@form_page
def load(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    form = LibraryFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals(form, "file"):
            data = form.cleaned_data["file"].read(MAX_BYTES + 1)
            foes = read_library(data, campaign_access.campaign.game)
            added = len(adversaries.add(campaign_access, foes))
            news = f"Added {counted(added, 'adversary', 'adversaries')}."
            if added < len(foes):
                news += f" You had {len(foes) - added} already."
            messages.success(request, news)
            return redirect("campaign-prepare", campaign_id)
    return render(request, "prepare/load.html", {"campaign_access": campaign_access, "form": form})

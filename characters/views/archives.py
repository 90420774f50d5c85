"""A whole campaign, out as an archive and in again."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from characters import access
from characters.archive.file import MAX_BYTES, pack, read_archive
from characters.archive.writing import export_campaign
from characters.forms.archives import ArchiveForm
from characters.forms.base import refusals
from characters.operations import archives, rates
from characters.presses import press_key
from characters.views.replies import address_of, download, flashing, posted

ARCHIVES = rates.Limit("campaign archives", 30, 60)


@require_safe
def export(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = access.table(request.user, campaign_id, gm=True).campaign
    rates.count(ARCHIVES, address_of(request))
    with flashing(request):
        packed = pack(export_campaign(campaign.pk))
        return download(packed, campaign.name, "campaign.json.gz", "application/gzip")
    return redirect("campaign-settings", campaign.pk)


@require_http_methods(["GET", "HEAD", "POST"])
def bring_in(request: HttpRequest) -> HttpResponse:
    user, form = access.account(request.user), ArchiveForm(posted(request), request.FILES or None)
    if form.is_valid():
        rates.count(ARCHIVES, address_of(request))
        with refusals(form, "file"):
            archive = read_archive(form.cleaned_data["file"].read(MAX_BYTES + 1))
            campaign = archives.import_campaign(user, archive, press_key(request))
            told = "Use Hand over to give each character to its player."
            messages.success(request, f"{campaign} is imported, and you are its GM. {told}")
            return redirect("campaign-characters", campaign.pk)
    return render(request, "campaigns/import.html", {"form": form})

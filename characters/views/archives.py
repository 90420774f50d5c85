"""A whole campaign, out as an archive and in again, and all that an account holds."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from characters import access
from characters.forms.archives import ArchiveForm
from characters.forms.base import refusals
from characters.jobs import waiting
from characters.middleware.presses import press_key
from characters.models import Job
from characters.operations import rate_limits
from characters.operations.jobs import start_job
from characters.operations.ledger import client_key
from characters.views.replies import address_of, file_of, flashing, form_page, in_background, posted

ARCHIVES = rate_limits.Limit("campaign archives", 30, 60)
ACCOUNT_EXPORTS = rate_limits.Limit("account exports", 30, 60)


@form_page
def export(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    rate_limits.count(ARCHIVES, address_of(request))
    came_from = reverse("campaign-settings", args=[campaign_id])
    with flashing(request):
        job = start_job(
            Job.Kind.CAMPAIGN_EXPORT,
            campaign_access.user,
            title=f"Exporting {campaign_access.campaign}",
            came_from=came_from,
            arguments={"campaign": str(campaign_id)},
        )
        return _page_or_file(request, job)
    return redirect(came_from)


@form_page
def export_account(request: HttpRequest) -> HttpResponseBase:
    user = access.someone(request.user)
    rate_limits.count(ACCOUNT_EXPORTS, address_of(request))
    came_from = reverse("home" if user.is_guest else "account")
    with flashing(request):
        job = start_job(
            Job.Kind.ACCOUNT_EXPORT, user, title="Exporting your account", came_from=came_from
        )
        return _page_or_file(request, job)
    return redirect(came_from)


def _page_or_file(request: HttpRequest, job: Job) -> HttpResponseBase:
    """Our pages send a form, and a program's GET waits for the file."""
    if request.method == "POST":
        return redirect(job)
    return file_of(waiting.finished(job))


@form_page
def bring_in(request: HttpRequest) -> HttpResponse:
    user = access.account(request.user)
    form = ArchiveForm(posted(request), request.FILES or None)
    if form.is_valid():
        rate_limits.count(ARCHIVES, address_of(request))
        with refusals(form, "file"):
            job = start_job(
                Job.Kind.CAMPAIGN_IMPORT,
                user,
                title=f"Importing {form.cleaned_data['file'].name}",
                came_from=request.path,
                arguments={"key": client_key(press_key(request))},
                upload=form.cleaned_data["file"],
            )
            if in_background(request):
                return redirect(job)
            outcome = waiting.finished(job).outcome
            messages.success(request, outcome["message"])
            return redirect(outcome["link"])
    return render(request, "campaigns/import.html", {"form": form})

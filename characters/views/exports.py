"""Taking a character elsewhere: as a file, as forum text, or on paper."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access
from characters.access import CampaignAccess
from characters.exchange.character_file import as_bytes, export_character
from characters.exchange.printing.pdf import check_count, laid_out
from characters.exchange.printing.stored import printable_sheets, printables
from characters.forms.base import refusals
from characters.forms.printing import PartyPrintForm, PrintForm
from characters.jobs import waiting
from characters.models import Job, SecretNote
from characters.operations import rate_limits
from characters.operations.jobs import start_job
from characters.views.replies import address_of, download, file_of, flashing, form_page, posted
from rulesets.core.file import CharacterFile
from rulesets.core.forum import STYLES, sheet_text


@require_safe
def page(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_character(request.user, character_id)
    (sheet,) = printables([character_access], secrets=True)
    context = {
        "character_access": character_access,
        "character": character_access.character,
        "form": PrintForm(has_secrets=bool(sheet.secret)),
        "warning": laid_out([sheet]).warning,
        "texts": [(style, name, sheet_text(sheet.build, style)) for style, name in STYLES.items()],
    }
    return render(request, "characters/export.html", context)


@require_safe
def character_pdf(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_character(request.user, character_id)
    rate_limits.count(rate_limits.PRINTS, address_of(request))
    title = str(character_access.character)
    with flashing(request):
        wanted = PrintForm(request.GET).wanted()
        printout = laid_out(printables([character_access], secrets=wanted["secrets"]))
        document = printout.pdf(title, wanted["paper"] or "a4", marks=not wanted["blank"])
        return download(document, title, "pdf", "application/pdf")
    return redirect("export", character_id)


@form_page
def party_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id)
    accesses = printable_sheets(campaign_access)
    managed = [one.character for one in accesses if one.manages]
    has_secrets = SecretNote.objects.filter(character__in=managed).exclude(text="").exists()
    form = PartyPrintForm(accesses, posted(request), has_secrets=has_secrets)
    if form.is_valid():
        with refusals(form, "sheet"):
            return redirect(_start_printing(request, campaign_access, form))
    context = {"campaign_access": campaign_access, "accesses": accesses, "form": form}
    return render(request, "campaigns/print.html", context)


@require_safe
def party_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    campaign_access = access.to_campaign(request.user, campaign_id)
    with flashing(request):
        form = PartyPrintForm(printable_sheets(campaign_access), request.GET)
        job = _start_printing(request, campaign_access, form)
        return file_of(waiting.finished(job))
    return redirect("campaign-print", campaign_id)


def _start_printing(
    request: HttpRequest, campaign_access: CampaignAccess, form: PartyPrintForm
) -> Job:
    rate_limits.count(rate_limits.PRINTS, address_of(request))
    wanted = form.wanted()
    accesses = form.chosen()
    check_count(len(accesses))
    return start_job(
        Job.Kind.PARTY_PDF,
        campaign_access.user,
        title=f"Printing the party of {campaign_access.campaign}",
        came_from=reverse("campaign-print", args=[campaign_access.campaign.pk]),
        arguments={
            "campaign": str(campaign_access.campaign.pk),
            "sheets": [str(one.character.pk) for one in accesses],
            "paper": wanted["paper"] or "a4",
            "marks": not wanted["blank"],
            "secrets": wanted.get("secrets", False),
        },
    )


@require_safe
def character_file(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_character(request.user, character_id)
    document = export_character(character_access.character, secrets=character_access.manages)
    return download(as_bytes(document), str(character_access.character), "json", "application/json")


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    document = dialect | CharacterFile.model_json_schema()
    return JsonResponse(document, json_dumps_params={"indent": 1})

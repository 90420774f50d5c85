"""Taking a character elsewhere: as a file, as forum text, or on paper."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from characters import access
from characters.access import Table
from characters.exchange.character_file import as_bytes, export_character
from characters.exchange.printing.pdf import check_count, laid_out
from characters.exchange.printing.stored import party_seats, printables
from characters.forms.base import refusals
from characters.forms.printing import PartyPrintForm, PrintForm
from characters.jobs import waiting
from characters.models import Job, SecretNote
from characters.operations import rate_limits
from characters.operations.jobs import start_job
from characters.views.jobs import file_of
from characters.views.replies import address_of, download, flashing, posted
from rulesets.core.file import CharacterFile
from rulesets.core.forum import STYLES, sheet_text


@require_safe
def page(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat = access.seat(request.user, character_id)
    (sheet,) = printables([seat], secrets=True)
    context = {
        "seat": seat,
        "character": seat.character,
        "form": PrintForm(has_secrets=bool(sheet.secret)),
        "warning": laid_out([sheet]).warning,
        "texts": [(style, name, sheet_text(sheet.build, style)) for style, name in STYLES.items()],
    }
    return render(request, "characters/export.html", context)


@require_safe
def character_pdf(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat = access.seat(request.user, character_id)
    rate_limits.count(rate_limits.PRINTS, address_of(request))
    title = str(seat.character)
    with flashing(request):
        wanted = PrintForm(request.GET).wanted()
        printout = laid_out(printables([seat], secrets=wanted["secrets"]))
        document = printout.pdf(title, wanted["paper"] or "a4", marks=not wanted["blank"])
        return download(document, title, "pdf", "application/pdf")
    return redirect("export", character_id)


@require_http_methods(["GET", "HEAD", "POST"])
def party_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    table = access.table(request.user, campaign_id)
    seats = party_seats(table)
    managed = [seat.character for seat in seats if seat.manages]
    has_secrets = SecretNote.objects.filter(character__in=managed).exclude(text="").exists()
    form = PartyPrintForm(seats, posted(request), has_secrets=has_secrets)
    if form.is_valid():
        with refusals(form, "sheet"):
            return redirect(_start_printing(request, table, form))
    return render(request, "campaigns/print.html", {"table": table, "seats": seats, "form": form})


@require_safe
def party_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    table = access.table(request.user, campaign_id)
    with flashing(request):
        job = _start_printing(request, table, PartyPrintForm(party_seats(table), request.GET))
        return file_of(waiting.finished(job))
    return redirect("campaign-print", campaign_id)


def _start_printing(request: HttpRequest, table: Table, form: PartyPrintForm) -> Job:
    rate_limits.count(rate_limits.PRINTS, address_of(request))
    wanted = form.wanted()
    seats = form.chosen()
    check_count(len(seats))
    return start_job(
        Job.Kind.PARTY_PDF,
        table.user,
        title=f"Printing the party of {table.campaign}",
        came_from=reverse("campaign-print", args=[table.campaign.pk]),
        arguments={
            "campaign": str(table.campaign.pk),
            "sheets": [str(seat.character.pk) for seat in seats],
            "paper": wanted["paper"] or "a4",
            "marks": not wanted["blank"],
            "secrets": wanted.get("secrets", False),
        },
    )


@require_safe
def character_file(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat = access.seat(request.user, character_id)
    document = export_character(seat.character, secrets=seat.manages)
    return download(as_bytes(document), str(seat.character), "json", "application/json")


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return JsonResponse(
        dialect | CharacterFile.model_json_schema(), json_dumps_params={"indent": 1}
    )

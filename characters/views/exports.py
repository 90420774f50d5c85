"""Taking a character elsewhere: as a file, as forum text, or on paper."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from characters import access
from characters.access import Seat
from characters.exporting import as_bytes, export_character
from characters.forms.printing import PartyPrintForm, PrintForm
from characters.operations import rates
from characters.printing.pdf import MAX_SHEETS, laid_out
from characters.printing.stored import party_seats, printables
from characters.views.replies import address_of, download
from rulesets.core import BadInput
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
    rates.count(rates.PRINTS, address_of(request))
    try:
        return _pdf(PrintForm(request.GET), [seat], str(seat.character))
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("export", character_id)


@require_safe
def party_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    table = access.table(request.user, campaign_id)
    seats = party_seats(table)
    sheets = printables(seats, secrets=True)
    context = {
        "table": table,
        "seats": seats,
        "form": PartyPrintForm(seats, has_secrets=any(sheet.secret for sheet in sheets)),
        "warning": laid_out(sheets[:MAX_SHEETS]).warning,
    }
    return render(request, "campaigns/print.html", context)


@require_safe
def party_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    table = access.table(request.user, campaign_id)
    rates.count(rates.PRINTS, address_of(request))
    form = PartyPrintForm(party_seats(table), request.GET)
    try:
        return _pdf(form, form.chosen(), str(table.campaign))
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("campaign-print", campaign_id)


def _pdf(form: PrintForm, seats: list[Seat], title: str) -> HttpResponse:
    wanted = form.wanted()
    printout = laid_out(printables(seats, secrets=wanted["secrets"]))
    document = printout.pdf(title, wanted["paper"] or "a4", marks=not wanted["blank"])
    return download(document, title, "pdf", "application/pdf")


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

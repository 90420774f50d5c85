"""Taking a character elsewhere: as a file, as forum text, or on paper."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.exporting import as_bytes, export_character
from characters.views.replies import download
from rulesets.core.file import CharacterFile


@require_safe
def page(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat = access.seat(request.user, character_id)
    return render(request, "characters/export.html", {"seat": seat, "character": seat.character})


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

"""The page that edits one item, or makes a new one."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access
from characters.access import Need
from characters.views.replies import form_page


@form_page
def item(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_character(request.user, character_id, Need.EDIT)
    return redirect(character_access.character)

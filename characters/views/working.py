"""Why this number: a value's working, and the ledger entries behind it."""

from dataclasses import replace
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.access import CharacterAccess, Need
from characters.presenters.builder_bench import (
    difficulty_of,
    payer_of,
    payers_for,
    stored_basket,
    stored_draft,
)
from characters.presenters.gear_nearby import Nearby
from characters.presenters.long_lists import window_of
from characters.presenters.purchase_history import sources, trail_of
from characters.presenters.sheet import SheetPage
from characters.views.replies import is_htmx
from rulesets.core import BadInput, Build, Value
from rulesets.core.gear.cards import GearValue
from rulesets.core.gear.shop import explain_gear
from rulesets.core.review import values_on_demand


@require_safe
def why(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_character(request.user, character_id)
    character = character_access.character
    wanted = request.GET.get("value", "").replace("\x00", "")
    try:
        if request.GET.get("mode") == "advance" or character.is_draft:
            character_access.require(Need.EDIT)
            build, value = _in_the_builder(request, character_access, wanted)
        else:
            build, value = _on_the_sheet(request, character_access, wanted)
    except BadInput:
        raise Http404 from None
    value = value or values_on_demand(build).get(wanted)
    if value is None:
        raise Http404
    trail = []
    # A trail follows the names in a working, and an item's name may sound like a skill's.
    if not (character.is_draft or isinstance(value, GearValue)):
        trail = trail_of(character, {wanted, *sources(build, value)})
    context = {"character": character, "value": value, "trail": trail}
    return render(request, "components/why.html" if is_htmx(request) else "pages/why.html", context)


def _in_the_builder(
    request: HttpRequest, character_access: CharacterAccess, wanted: str
) -> tuple[Build, Value | None]:
    """The value in the draft, or with the basket bought."""
    character = character_access.character
    if character.is_draft:
        bench = stored_draft(character)
    else:
        bench, _ = stored_basket(character, payer_of(request, payers_for(character_access)))
    difficulty = difficulty_of(request, character.game)
    bench = replace(bench, difficulty=difficulty, window=window_of(request))
    value = explain_gear(bench.build, wanted) or character.game.explain(bench, wanted)
    return bench.build, value


def _on_the_sheet(
    request: HttpRequest, character_access: CharacterAccess, wanted: str
) -> tuple[Build, Value | None]:
    """The value as it stands in play, wounds and all."""
    page = SheetPage(character_access, request.GET.get("tab", ""))
    scene = page.scene
    value = explain_gear(scene.build, wanted)
    if value is None and page.shows_gear and character_access.edits:
        value = Nearby(character_access, scene.build).explain(wanted)
    return scene.build, value or scene.build.ruleset.play.explain(scene, wanted)

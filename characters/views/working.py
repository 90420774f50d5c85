"""Why this number: a value's working, and the ledger entries behind it."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.access import Need
from characters.presenters.purchase_history import sources, trail_of
from characters.presenters.sheet import SheetPage
from characters.views.builder import BuilderView
from characters.views.replies import is_htmx
from rulesets.core import BadInput
from rulesets.core.review import values_on_demand


@require_safe
def why(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_character(request.user, character_id)
    character, game = character_access.character, character_access.character.game
    wanted, mode = request.GET.get("value", "").replace("\x00", ""), request.GET.get("mode")
    try:
        if mode == "advance" or character.is_draft:
            character_access.require(Need.EDIT)
            bench = (
                BuilderView(request, character_access, "", advancing=not character.is_draft)
                .stored()[0]
                .bench
            )
            build, value = bench.build, game.explain(bench, wanted)
        else:
            scene = SheetPage(character_access, request.GET.get("tab", "")).scene
            build, value = scene.build, game.play.explain(scene, wanted)
    except BadInput:
        raise Http404 from None
    value = value or values_on_demand(build).get(wanted)
    if value is None:
        raise Http404
    trail = [] if character.is_draft else trail_of(character, {wanted, *sources(build, value)})
    context = {"character": character, "value": value, "trail": trail}
    return render(request, "components/why.html" if is_htmx(request) else "pages/why.html", context)

"""The party's stash."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import access
from characters.queries.holders import stash_of


@require_safe
def page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id)
    context = {"campaign_access": campaign_access, "stash": stash_of(campaign_access.campaign)}
    return render(request, "stash/page.html", context)

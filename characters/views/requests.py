"""Sending requests, deciding them, and the inbox that tells each side."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.access import Need
from characters.middleware.presses import press_key
from characters.models import AdvanceRequest
from characters.operations import approvals, jobs, notices, requests
from characters.presenters.approval_queue import (
    RequestCard,
    cards_for,
    to_decide,
    waiting_count,
    with_people,
)
from characters.presenters.builder import REVIEW
from characters.views.builder import BuilderView, payer_of, payers_for
from characters.views.replies import back, flashing, nothing_new
from rulesets.core import BadInput
from rulesets.core.text import counted, integer

MOST_AT_ONCE = 100


def _report(request: HttpRequest, sent: AdvanceRequest) -> None:
    if sent.is_pending:
        messages.success(request, "Sent to the GM.")
    elif sent.status == AdvanceRequest.Status.RETURNED:
        messages.error(request, f"Not approved, and sent back to the player. {sent.answer}")
    else:
        messages.success(request, f"{sent.get_status_display()}: {sent.character}.")


@require_POST
def submit(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Send a draft, or an active character's basket."""
    character_access, data = (
        access.to_character(request.user, character_id, Need.EDIT),
        request.POST,
    )
    note, ask, advancing = data.get("note", ""), "ask_waiver" in data, "stamp" in data
    try:
        if advancing:
            payer, key = payer_of(request, payers_for(character_access)), press_key(request)
            sent = requests.send_basket(
                character_access,
                payer,
                note=note,
                key=key,
                stamp=data["stamp"] or "none",
                ask_waiver=ask,
            )
        else:
            sent = requests.submit_draft(character_access, note, ask_waiver=ask)
    except BadInput as error:
        bench = BuilderView(
            request, character_access, REVIEW, advancing=not character_access.character.is_draft
        )
        return bench.page(note=note, refusal=str(error))
    _report(request, sent)
    if sent.is_pending and not advancing:
        return redirect("build-step", character_id, REVIEW)
    return redirect(character_access.character)


@require_POST
def bring(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access = access.to_campaign(request.user, campaign_id)
    try:
        character_access = access.to_character(
            campaign_access.user, UUID(request.POST.get("character", "")), Need.MANAGE
        )
    except ValueError:
        messages.error(request, "Choose a character to bring.")
        return redirect(campaign_access.campaign)
    with flashing(request):
        if sent := requests.bring(character_access, campaign_access):
            _report(request, sent)
    return redirect(character_access.character)


@require_safe
def show(request: HttpRequest, request_id: UUID) -> HttpResponse:
    return _page(request, request_id)


def _page(request: HttpRequest, request_id: UUID, **extra: str) -> HttpResponse:
    _, character_access, decides = access.request_for(request.user, request_id)
    (card,) = cards_for(with_people(AdvanceRequest.objects.filter(pk=request_id)))
    if not (decides or card.request.is_own(character_access.user)):
        card.request.note = card.request.answer = ""
    context = {"card": card, "character_access": character_access, "decides": decides, **extra}
    return render(request, "requests/request.html", context)


def _deciding(request: HttpRequest, request_id: UUID) -> access.CampaignAccess:
    asked, character_access, decides = access.request_for(request.user, request_id)
    if not (decides and asked.campaign):
        raise PermissionDenied
    return access.to_campaign(character_access.user, asked.campaign.pk, gm=True)


@require_POST
def decide(request: HttpRequest, request_id: UUID) -> HttpResponse:
    campaign_access, data = _deciding(request, request_id), request.POST
    answer = data.get("answer", "")
    try:
        if data.get("decision") == "approve":
            stamp, waive = data.get("stamp", ""), data.getlist("waive")
            decided = approvals.approve(
                campaign_access, request_id, stamp, waive=waive, answer=answer
            )
        else:
            decided = approvals.decline(campaign_access, request_id, answer)
    except BadInput as error:
        return _page(request, request_id, answer=answer, refusal=str(error))
    _report(request, decided)
    return back(request, campaign_access.campaign.get_absolute_url())


def _chosen(request: HttpRequest) -> dict[UUID, str]:
    """Requests with their stamps: those ticked, or all that the button named."""
    written = request.POST.get("all", "").split() or request.POST.getlist("chosen")
    if not 0 < len(written) <= MOST_AT_ONCE:
        raise BadInput(f"Tick from 1 to {MOST_AT_ONCE} requests to approve.")
    try:
        return {UUID(pk): stamp for pk, stamp in (text.split(":") for text in written)}
    except ValueError:
        raise BadInput("Those are not requests. Reload the page.") from None


@require_POST
def approve_several(request: HttpRequest) -> HttpResponse:
    """Each is judged alone, oldest first, so one that has gone stale holds up no other."""
    access.someone(request.user)
    approved = 0
    with flashing(request):
        chosen = _chosen(request)
        for pk, campaign_access in [(pk, _deciding(request, pk)) for pk in chosen]:
            with flashing(request):
                answer = request.POST.get(f"answer-{pk}", "")
                decided = approvals.approve(campaign_access, pk, chosen[pk], answer=answer)
                if decided.status != AdvanceRequest.Status.APPROVED:
                    raise BadInput(f"{decided.character}: sent back. {decided.answer}")
                approved += 1
    if approved:
        messages.success(request, f"Approved {counted(approved, 'request')}.")
    return back(request, reverse("inbox"))


def several(cards: Iterable[RequestCard]) -> list[RequestCard]:
    """Those that can be approved together, as they ask nothing more of the GM."""
    checked = (card for card in cards if not card.is_unchecked)
    plain = [card for card in checked if not (card.moved or card.problems)][:MOST_AT_ONCE]
    return plain if len(plain) > 1 else []


def _own(request: HttpRequest, request_id: UUID) -> access.CharacterAccess:
    character_access = access.request_for(request.user, request_id)[1]
    character_access.require(Need.EDIT)
    return character_access


@require_POST
def withdraw(request: HttpRequest, request_id: UUID) -> HttpResponse:
    character_access = _own(request, request_id)
    with flashing(request, "Withdrawn. Any points that it reserved are free again."):
        requests.withdraw(character_access, request_id)
    return back(request, character_access.character.get_absolute_url())


@require_POST
def reopen(request: HttpRequest, request_id: UUID) -> HttpResponse:
    character_access = _own(request, request_id)
    with flashing(request):
        requests.reopen(character_access, request_id)
    return redirect("advance-step", character_access.character.pk, REVIEW)


@require_POST
def read(request: HttpRequest, request_id: UUID | None = None) -> HttpResponse:
    user = _own(request, request_id).user if request_id else access.someone(request.user)
    requests.mark_read(user, request_id)
    return back(request, reverse("inbox"))


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    user = access.someone(request.user)
    with flashing(request):
        notices.dismiss(user, integer(request.POST.get("up_to", ""), 0, 10**15))
    return redirect("inbox")


@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    user = access.someone(request.user)
    own = with_people(user.requests.filter(character__deleted_at=None))
    cards = cards_for(with_people(AdvanceRequest.objects.filter(to_decide(user))))
    context = {
        "news": list(user.notices.order_by("-pk")),
        "jobs": jobs.jobs_of(user).defer("outcome"),
        "cards": cards,
        "several": several(cards),
        "answers": with_people(user.requests.filter(unread=True)),
        "sent": own.filter(status=AdvanceRequest.Status.PENDING),
    }
    return render(request, "requests/inbox.html", context)


@require_safe
def count(request: HttpRequest) -> HttpResponse:
    number = waiting_count(access.someone(request.user))
    if str(number) == request.GET.get("seen"):
        return nothing_new()
    return render(request, "components/inbox_link.html", {"count": number, "oob": True})

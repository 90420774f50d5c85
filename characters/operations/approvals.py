"""Deciding: approving, declining, or sending a request back."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters.access import CampaignAccess
from characters.models import AdvanceRequest, Character, LedgerEntry, PlayEvent, User
from characters.models.ledger import NOTE_LENGTH
from characters.operations import mail
from characters.operations.character_rows import touch
from characters.operations.ledger import open_ledger, post, post_waivers
from characters.operations.locks import lock_as_gm, lock_characters
from characters.operations.rejoining import resume
from characters.operations.rules import record_rules
from characters.queries.advances import Proposal, as_asked, digest, propose, waiver_name, waiving
from characters.queries.builds import load, load_many
from characters.queries.renewals import overtaking
from characters.queries.rules_revisions import rules_of, with_brought
from rulesets.core import BadInput, Problem, ledger
from rulesets.core.review import label, review
from rulesets.core.text import paragraphs

Kind, Status = AdvanceRequest.Kind, AdvanceRequest.Status


def ships_with(character: Character) -> QuerySet[Character]:
    """The ships that join a campaign along with their pilot."""
    ships = character.ships.filter(campaign=None, deleted_at=None, owner=character.owner_id)
    return ships.order_by("pk")


def stamp_of(request: AdvanceRequest) -> str:
    """Names what a GM is shown. An advance never changes; a character still can."""
    if request.kind == Kind.ADVANCE:
        return digest(request.pk)
    rules_id = request.campaign.rules_id if request.campaign else None
    ships = ships_with(request.character) if request.kind == Kind.ARRIVAL else ()
    brought = [(ship.pk, ship.revision) for ship in ships]
    return digest(request.pk, request.character.revision, rules_id, brought)


def moved(request: AdvanceRequest, proposal: Proposal) -> str:
    """Why an advance is no longer the one that was asked for, or nothing."""
    build = proposal.build
    for trait, start, _ in request.changes:
        if build.rank(trait) != start:
            return f"{label(build, trait)} has changed since this was sent."
    if proposal.quote.lines and proposal.quote.paid != request.cost:
        now = [f"{n:,} {build.ruleset.currency(c).unit}" for c, n in proposal.quote.paid.items()]
        return f"The price has changed since this was sent. It is now {', '.join(now) or 'free'}."
    return ""


def close(request: AdvanceRequest, status: str, actor: User | None, answer: str = "") -> None:
    request.status, request.decided_by, request.decided_at = status, actor, timezone.now()
    request.answer = paragraphs(answer, NOTE_LENGTH, "The note")
    request.unread = actor is not None and actor.pk != request.requested_by_id
    request.save(update_fields=["status", "decided_by", "decided_at", "answer", "unread"])
    mail.tell_of_answer(request)


def _lock(campaign_access: CampaignAccess, request_id: UUID) -> AdvanceRequest:
    campaign = lock_as_gm(campaign_access)
    seen = campaign.requests.get(pk=request_id)
    ships = ships_with(seen.character) if seen.kind == Kind.ARRIVAL else ()
    locked = lock_characters([seen.character_id, seen.payer_id, *(ship.pk for ship in ships)])
    request = campaign.requests.get(pk=request_id)
    request.character, request.payer = locked[seen.character_id], locked[seen.payer_id]
    return request


def _settled(request: AdvanceRequest, wanted: str) -> bool:
    """Deciding the same way twice is harmless; deciding differently is too late."""
    if request.status not in (Status.PENDING, wanted):
        raise BadInput(f"This request was already {request.get_status_display().lower()}.")
    return not request.is_pending


@transaction.atomic
def approve(
    campaign_access: CampaignAccess,
    request_id: UUID,
    stamp: str,
    *,
    waive: Collection[str] = (),
    answer: str = "",
) -> AdvanceRequest:
    """Approve what `stamp` names. If its price or legality has moved, it goes back instead."""
    request = _lock(campaign_access, request_id)
    if not _settled(request, Status.APPROVED):
        if stamp != stamp_of(request):
            raise BadInput(f"{request.character} has changed since you looked. Check it again.")
        settle(request, campaign_access.user, waive=waive, answer=answer)
    return request


@transaction.atomic
def decline(campaign_access: CampaignAccess, request_id: UUID, answer: str) -> AdvanceRequest:
    request = _lock(campaign_access, request_id)
    if not _settled(request, Status.DECLINED):
        if not answer.strip():
            raise BadInput("Add a note, so that the player knows why.")
        close(request, Status.DECLINED, campaign_access.user, answer)
        touch(request.payer)
    return request


def settle(
    request: AdvanceRequest, actor: User | None, *, waive: Collection[str] = (), answer: str = ""
) -> None:
    """Judge a pending request again and carry it out. The caller holds the locks."""
    if request.kind == Kind.ADVANCE:
        objection = _advance(request, actor, waive)
    elif request.kind == Kind.CREATION:
        objection = _create(request, actor, waive)
    else:
        objection = _admit(request, actor)
    if objection:
        close(request, Status.RETURNED, actor, f"{objection} {answer}"[:NOTE_LENGTH])
        touch(request.payer)
    else:
        close(request, Status.APPROVED, actor, answer)


def _objection(
    request: AdvanceRequest, problems: Collection[Problem], waive: Collection[str]
) -> str:
    """Problems that arose after sending return a request. Those it came with need a decision."""
    left = [p for p in problems if not (p.waivable and waiver_name(p) in waive)]
    if fresh := [p for p in left if waiver_name(p) not in request.quote.get("problems", ())]:
        return " ".join(problem.message for problem in fresh)
    if left:
        raise BadInput(f"Waive this problem, or decline the request: {left[0].message}")
    return ""


def _create(request: AdvanceRequest, actor: User | None, waive: Collection[str]) -> str:
    character = request.character
    draft = load(character).build
    problems = review(draft).problems
    if objection := _objection(request, problems, waive):
        return objection
    open_ledger(character, draft, actor=actor, request=request)
    post_waivers(character, draft, problems, actor=actor)
    return ""


def _admit(request: AdvanceRequest, actor: User | None) -> str:
    """The character comes in with any homebrew that it needs, and with its ships."""
    character, campaign = request.character, request.campaign
    assert campaign is not None
    if character.campaign_id:
        return f"{character} has joined another campaign."
    ships = lock_characters(ship.pk for ship in ships_with(character))
    # Undoing what was done before would hand back points that the GM never saw.
    PlayEvent.objects.filter(character__in=[character.pk, *ships]).update(undoable=False)
    resume(campaign, [character, *ships.values()])
    theirs = rules = rules_of(campaign.rules_id)
    for loaded in load_many([character, *ships.values()]).values():
        rules = with_brought(rules, loaded.build)
        touch(loaded.character, campaign=campaign)
    if rules is not theirs:
        reason = f"Homebrew that came with {character}."
        campaign.rules = record_rules(rules, actor, campaign.rules, reason)
        campaign.save(update_fields=["rules"])
    return ""


def _advance(request: AdvanceRequest, actor: User | None, waive: Collection[str]) -> str:
    character: Character = request.character
    loaded = load_many([request.payer, character], pace=True)
    build = as_asked(request, loaded[character.pk], loaded[request.payer_id])
    proposal = propose(build, request.targets, request.flags)
    problems = proposal.quote.problems
    if objection := moved(request, proposal) or _objection(request, problems, waive):
        return objection
    if problems:
        proposal = propose(waiving(build, problems), request.targets, request.flags)
        if proposal.quote.problems or proposal.quote.paid != request.cost:
            return " ".join(p.message for p in proposal.quote.problems or problems)
    post_waivers(character, build, problems, actor=actor)
    record = proposal.record()
    receipt = ledger.receipt_for(build, request.targets, request.cost)
    details = {
        "lines": record["lines"],
        "training_days": record["training_days"],
        "flags": request.flags,
    }
    renewed = build.ruleset.renewed_currency
    if renewed and (later := overtaking(request, renewed)):
        # It uses the earlier milestone's change, and leaves the later one's alone.
        details |= {"counts_at": later.place, "used": request.cost[renewed.key]}
        receipt = ledger.unrenewed(build, receipt)
    post(
        character,
        build,
        receipt,
        LedgerEntry.Kind.ADVANCE,
        payer=request.payer,
        actor=actor,
        request=request,
        reason=request.note,
        details=details,
    )
    return ""

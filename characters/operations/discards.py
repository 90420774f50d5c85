"""Erasing a `Discard`'s rows in short transactions. It may stop after any one, and start again."""

from collections.abc import Collection, Iterator
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, ProtectedError, QuerySet
from django.utils import timezone

from characters.models import (
    AdvanceRequest,
    Attendance,
    Campaign,
    Character,
    Discard,
    GameSession,
    GearLine,
    Homebrew,
    JournalEntry,
    LedgerEntry,
    LedgerLine,
    LoggedAttack,
    PlayEvent,
    Roll,
    RollCall,
    RulesRevision,
    Transfer,
    User,
)
from characters.operations.short_transactions import ShortTransactions

BATCH = 500
MOST_IN_A_REQUEST = 2_000  # rows


def put_away(characters: Collection[UUID], revisions: Collection[UUID] = ()) -> Discard:
    """Put characters out of everybody's reach. The caller holds their locks."""
    Character.objects.filter(parent__in=characters).update(parent=None)
    Character.objects.filter(pk__in=characters).update(
        owner=None, campaign=None, original=None, share_token=None, claim_token=None
    )
    AdvanceRequest.objects.filter(character__in=characters, unread=True).update(unread=False)
    others = PlayEvent.objects.exclude(character__in=characters)
    others.filter(roll__character__in=characters).update(roll=None)
    others.filter(entry__character__in=characters).update(entry=None)
    return Discard.objects.create(
        characters=[str(pk) for pk in characters], revisions=[str(pk) for pk in revisions]
    )


def erase_some(discard: Discard) -> None:
    """Erase as much as a request has time for. A worker erases the rest."""
    erase(discard, MOST_IN_A_REQUEST)


def erase(discard: Discard, most: int | None = None) -> None:
    """Erase a discard's rows, and then the discard. With `most`, stop after about so many rows."""
    held = Discard.objects.filter(pk=discard.pk)
    held.update(is_importing=False, due_at=timezone.now())  # which stops an import that still runs
    current = held.first()
    if current is None:
        return
    steps = _steps(current)
    transactions = ShortTransactions()
    erased = 0
    while most is None or erased < most:
        with transactions.atomic():
            if not held.select_for_update().exists():  # somebody else has finished it
                return
            count = next(steps, None)
            if count is None:
                held.delete()
                return
        erased += count


def erase_due() -> None:
    """One stretch of erasing, for a worker that has nothing else to do."""
    if discard := Discard.objects.filter(due_at__lte=timezone.now()).order_by("due_at").first():
        erase(discard, 10 * MOST_IN_A_REQUEST)


def _steps(discard: Discard) -> Iterator[int]:
    """Each step erases some rows that nothing rests on, and gives how many."""
    cast = discard.characters
    yield from _in_batches(Transfer.objects.filter(campaign=None, entries__character__in=cast))
    for model in (PlayEvent, Roll, LedgerLine, GearLine):
        yield from _in_batches(model.objects.filter(character__in=cast))
    # An undo goes before what it undid.
    yield from _in_batches(LedgerEntry.objects.filter(character__in=cast).order_by("-id"))
    yield from _in_batches(AdvanceRequest.objects.filter(character__in=cast))
    yield from _in_batches(Attendance.objects.filter(character__in=cast))
    yield from _in_batches(Character.objects.filter(pk__in=cast), size=10)
    if discard.campaign:
        yield from _in_batches(LoggedAttack.objects.filter(campaign=discard.campaign))
        yield from _in_batches(Transfer.objects.filter(campaign=discard.campaign))
        yield from _in_batches(RollCall.objects.filter(campaign=discard.campaign))
        yield from _in_batches(JournalEntry.objects.filter(campaign=discard.campaign))
        yield from _in_batches(GameSession.objects.filter(campaign=discard.campaign))
        yield from _in_batches(Campaign.objects.filter(pk=discard.campaign))
    yield from _unused_rules(discard.revisions)
    for start in range(0, len(discard.homebrew), BATCH):
        ids = discard.homebrew[start : start + BATCH]
        yield from _in_batches(Homebrew.objects.filter(pk__in=ids))
    yield from _in_batches(User.objects.filter(pk__in=discard.people), size=10)


def _in_batches(rows: QuerySet[Any], size: int = BATCH) -> Iterator[int]:
    while ids := list(rows.values_list("pk", flat=True)[:size]):
        count, _ = rows.model.objects.filter(pk__in=ids).delete()
        yield count


def _unused_rules(ids: list[str]) -> Iterator[int]:
    """Erase revisions from the latest back. Any that is still followed or built upon is spared."""
    listed = RulesRevision.homebrew.through.objects.filter(homebrew=OuterRef("pk"))
    for revision in RulesRevision.objects.filter(pk__in=ids).only("pk").order_by("-number"):
        homebrew_ids = list(revision.homebrew.values_list("pk", flat=True))
        try:
            count, _ = revision.delete()
        except ProtectedError:
            yield 1
            continue
        unlisted, _ = Homebrew.objects.filter(~Exists(listed), pk__in=homebrew_ids).delete()
        yield count + unlisted

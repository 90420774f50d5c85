"""Undoing an entry of a character's history, with whatever must go with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from characters.access import CharacterAccess, Need
from characters.models import (
    AdvanceRequest,
    Character,
    LedgerEntry,
    PlayEvent,
)
from characters.models.ledger import NOTE_LENGTH
from characters.models.play import Place, read_changes
from characters.operations import notices
from characters.operations.ledger import post_reversal, receipt_of
from characters.operations.locks import (
    lock_with_others,
)
from characters.queries.builds import load, load_many
from characters.queries.undo_effects import Undone, kept_prices
from rulesets.core import BadInput
from rulesets.core.text import paragraphs

Kind = LedgerEntry.Kind


def undo(character_access: CharacterAccess, sequence: int, *, reason: str = "") -> LedgerEntry:
    """Reverse an entry, for what was paid. Undoing it again changes nothing."""
    return undo_and_report(character_access, sequence, reason=reason).reversal


@transaction.atomic
def undo_and_report(
    character_access: CharacterAccess, sequence: int, *, reason: str = ""
) -> Undone:
    """Reverse an entry and the corrections that followed it: all of them, or none."""
    seen = character_access.character
    entry = seen.entries.filter(sequence=sequence).first()
    if entry is None:
        raise BadInput(f"{seen} has no entry {sequence}.")
    _, payer_id = receipt_of(entry)
    character_access, locked = lock_with_others(character_access, Need.APPROVE, [payer_id])
    character = character_access.character
    actor = character_access.user
    if done := LedgerEntry.objects.filter(reverses=entry).first():
        return Undone(done, already=True)
    _require_undoable(character_access, entry, locked[payer_id])

    def reverse(one: LedgerEntry, why: str) -> LedgerEntry:
        loaded = load_many(locked.values())
        return post_reversal(one, loaded[character.pk], loaded[payer_id], reason=why, actor=actor)

    others = [reverse(later, f"Undone with entry {sequence}.") for later in _corrections(entry)]
    kept = kept_prices(entry, load(character).build)
    reason = paragraphs(reason, NOTE_LENGTH, "The reason")
    remark = kept.remark(room=NOTE_LENGTH - len(reason) - len(" · "))
    reason = " · ".join(part for part in (reason, remark) if part)
    undone = Undone(reverse(entry, reason), others, kept)
    # Its approval is no longer news, and its undoing is.
    AdvanceRequest.objects.filter(entry=entry).update(unread=False)
    news = [f"{actor} undid entry {sequence} of {character}.", *undone.effects(done=True)]
    notices.tell_of_character(character, actor, " ".join(news))
    return undone


@contextmanager
def rehearsing_undo(character_access: CharacterAccess, sequence: int) -> Iterator[Undone]:
    """Undo an entry and roll that back afterwards, so that a forecast is never a guess."""
    with transaction.atomic():
        yield undo_and_report(character_access, sequence)
        transaction.set_rollback(True)


def _require_undoable(
    character_access: CharacterAccess, entry: LedgerEntry, payer: Character
) -> None:
    is_elsewhere = payer.campaign_id != character_access.character.campaign_id
    payer_access = CharacterAccess(character_access.user, payer, character_access.role)
    if is_elsewhere or not payer_access.approves:
        raise BadInput(
            f"{payer} paid for this and is now elsewhere, so it cannot be undone. "
            "Change the trait with a grant instead."
        )
    if entry.kind == Kind.GEAR:
        raise BadInput("Gear changed hands for this. Undo it under Gear, or give it back.")
    events = PlayEvent.objects.filter(entry=entry, undone_at=None)
    for stored in events.values_list("changes", flat=True):
        if any(change.place is Place.GEAR for change in read_changes(stored)):
            raise BadInput(
                "Gear changed hands for this. Undo it on the sheet, or sell or buy it back."
            )


def _corrections(entry: LedgerEntry) -> list[LedgerEntry]:
    """The later awards for the same game session that have not been undone, newest first."""
    if entry.game_session_id:
        same_session = Q(game_session=entry.game_session_id)
    elif key := entry.details.get("game_session_key"):  # of a campaign that it has left
        same_session = Q(details__game_session_key=key)
    else:
        return []
    awards = entry.character.entries.filter(same_session, kind=Kind.AWARD)
    return list(awards.filter(sequence__gt=entry.sequence, reversal=None).order_by("-sequence"))

"""What every kind of play action stores: its roll and its points, and how those are taken back."""

from collections.abc import Collection
from dataclasses import asdict, replace
from datetime import timedelta
from random import SystemRandom
from uuid import UUID

from django.db.models import F
from django.utils import timezone

from characters.access import CharacterAccess
from characters.models import Character, LedgerEntry, LoggedAttack, PlayEvent, Roll, User
from characters.models.ledger import NOTE_LENGTH
from characters.models.play import read_changes
from characters.operations import play_changes
from characters.operations.ledger import post, post_reversal
from characters.operations.play_changes import Everyone
from rulesets.core import BadInput, Build, ledger
from rulesets.core.ledger import Receipt
from rulesets.core.play import Outcome, Rolled

DICE = SystemRandom()


def labelled(rolled: Rolled, label: str) -> Rolled:
    if label and label not in rolled.label:
        return replace(rolled, label=f"{label} ({rolled.label})")
    return rolled


def log_roll(character_access: CharacterAccess, rolled: Rolled, *, is_secret: bool) -> Roll:
    character = character_access.character
    return Roll.objects.create(
        character=character,
        campaign=character.campaign,
        actor=character_access.user,
        gm_only=is_secret or character.kind == Character.Kind.NPC,
        **asdict(rolled),
    )


def post_to_ledger(
    character_access: CharacterAccess, build: Build, outcome: Outcome, *, is_secret: bool
) -> LedgerEntry | None:
    """An entry for the points and ranks that an action moved, or for what it says of gear."""
    amounts = ledger.transfer(build, outcome.amounts).amounts
    for key, amount in amounts.items():
        currency = build.ruleset.currency(key)
        if amount > 0 and not (currency.pocket or character_access.approves):
            raise BadInput(f"Only the GM can give {currency.name}.")
    ranks = ledger.grant(build, outcome.ranks).ranks if outcome.ranks else ()
    if amounts or ranks:
        kind = LedgerEntry.Kind.SPEND
    elif outcome.for_history:
        kind = LedgerEntry.Kind.GEAR
    else:
        return None
    return post(
        character_access.character,
        build,
        Receipt(amounts, ranks),
        kind,
        actor=character_access.user,
        reason=_ledger_reason(outcome, is_secret=is_secret)[:NOTE_LENGTH],
    )


def _ledger_reason(outcome: Outcome, *, is_secret: bool) -> str:
    if is_secret:  # the whole party reads the ledger
        return "On a GM-only roll."
    if outcome.roll and not outcome.note:
        return outcome.roll.label
    return outcome.note


def close_undo(characters: Collection[UUID]) -> None:
    """Make final all that these characters have done, and the attacks that they had a part in."""
    events = PlayEvent.objects.filter(character__in=characters, undoable=True)
    attacks = LoggedAttack.objects.filter(pk__in=events.exclude(attack=None).values("attack"))
    # Open tables draw an attack again when its time changes. The present would make it news.
    attacks.update(presses=[], updated_at=F("updated_at") + timedelta(milliseconds=1))
    events.update(undoable=False)


def reverse(event: PlayEvent, everyone: Everyone, user: User) -> None:
    """Take back an event's changes and points, and strike it from the log."""
    loaded = everyone[event.character_id]
    if event.entry:
        post_reversal(event.entry, subject=loaded, payer=loaded, actor=user)
    play_changes.revert_changes(loaded.character, everyone, read_changes(event.changes))
    event.undone_at = timezone.now()
    event.undoable = False
    event.save(update_fields=["undone_at", "undoable"])

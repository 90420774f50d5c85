"""Keys that an operation has stored with no record of their call, as the first release did.

Each check compares a call with what its key did, and raises `KeyReused` unless they agree. The
operation then finds the key and gives its earlier result.
"""

from collections.abc import Mapping

from characters.access import CharacterAccess
from characters.api.keys import KeyReused
from characters.models import Character, LedgerEntry
from characters.models.ledger import NOTE_LENGTH
from characters.operations import play_keys
from characters.operations.ledger import receipt_of
from rulesets.core.build import Amounts, Changes
from rulesets.core.text import paragraphs

Kind = LedgerEntry.Kind


def _require(agrees: bool) -> None:
    if not agrees:
        raise KeyReused


def _earlier_entry(
    character_access: CharacterAccess, key: str, kind: str, reason: str
) -> LedgerEntry | None:
    entry = character_access.character.entries.filter(key=key).first()
    if entry:
        _require(entry.kind == kind and entry.actor_id == character_access.user.pk)
        _require(entry.reason == paragraphs(reason, NOTE_LENGTH, "The reason"))
    return entry


def check_award(
    character_access: CharacterAccess,
    key: str,
    amounts: Amounts,
    milestone: str,
    *,
    bonus: bool,
    reason: str,
) -> None:
    if entry := _earlier_entry(character_access, key, Kind.AWARD, reason):
        _require(entry.name == milestone and entry.ends_session != bonus)
        given = receipt_of(entry)[0].amounts
        _require(all(given.get(currency, 0) == amount for currency, amount in amounts.items()))
        # A milestone adds amounts of its own.
        _require(bool(milestone) or given.keys() <= amounts.keys())


def check_grant(character_access: CharacterAccess, key: str, changes: Changes, reason: str) -> None:
    if entry := _earlier_entry(character_access, key, Kind.GRANT, reason):
        _require({trait: after for trait, _, after in receipt_of(entry)[0].ranks} == changes)


def check_spend(character_access: CharacterAccess, key: str, amounts: Amounts, reason: str) -> None:
    if entry := _earlier_entry(character_access, key, Kind.SPEND, reason):
        spent = {currency: -amount for currency, amount in receipt_of(entry)[0].amounts.items()}
        _require(spent == amounts)


def check_request(
    character_access: CharacterAccess,
    key: str,
    changes: Changes,
    *,
    flags: Mapping[str, bool],
    payer: Character,
    note: str,
) -> None:
    if request := character_access.character.requests.filter(key=key).first():
        _require(request.requested_by_id == character_access.user.pk)
        _require(request.payer_id == payer.pk)
        _require(request.targets == changes)
        _require(request.note == paragraphs(note, NOTE_LENGTH, "The note"))
        for flag in character_access.character.game.flags:
            _require(request.flags.get(flag.key, flag.default) == flags.get(flag.key, flag.default))


def check_action(character_access: CharacterAccess, key: str) -> None:
    """An event does not hold its action's fields, so no call can be shown to be the same one."""
    if event := character_access.character.events.filter(key=key).first():
        raise KeyReused(f"an action that took effect on {event.created_at:%Y-%m-%d at %H:%M} UTC")
    _require(not play_keys.was_used(character_access.character.pk, key))

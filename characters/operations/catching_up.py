"""The award that brings a replacement or a late joiner level with the party."""

from collections.abc import Mapping

from django.db import transaction

from characters.access import CharacterAccess, Need
from characters.operations.ledger import client_key, post_award
from characters.operations.locks import lock_character, require_active
from characters.queries.advances import digest
from characters.queries.builds import load
from rulesets.core import BadInput

MOST_NAMED = 100
REASON = "Catching up with the party."


@transaction.atomic
def catch_up(character_access: CharacterAccess, wanted: Mapping[str, int], key: str = "") -> None:
    """`wanted` holds an amount by currency, or a count by named award. It ends no game session."""
    character, key = lock_character(character_access, Need.APPROVE)[0].character, client_key(key)
    if character.entries.filter(key=digest(key, 0)).exists():
        return
    require_active(character)
    if not any(wanted.values()) or min(wanted.values()) < 0:
        raise BadInput("Enter what to give, as 1 or more.")
    awards: list[tuple[Mapping[str, int], str]] = [(wanted, "")]
    if character.game.named_awards:
        if sum(wanted.values()) > MOST_NAMED:
            raise BadInput(f"Give at most {MOST_NAMED} at a time.")
        awards = [({}, name) for name, count in wanted.items() for _ in range(count)]
    fields = {"reason": REASON, "actor": character_access.user, "details": {"catch_up": True}}
    for number, (amounts, name) in enumerate(awards):
        post_award(load(character), amounts, name, digest(key, number), bonus=True, **fields)

"""The award that brings a replacement or a late joiner level with the party."""

from collections.abc import Mapping

from django.db import transaction

from characters.access import CharacterAccess, Need
from characters.models.ledger import EntryDetails
from characters.operations.ledger import client_key, post_award
from characters.operations.locks import lock_character, require_active
from characters.queries.advances import digest
from characters.queries.builds import load
from characters.queries.game_sessions import Award
from rulesets.core import BadInput, Ruleset

MOST_NAMED = 100
REASON = "Catching up with the party."


@transaction.atomic
def catch_up(character_access: CharacterAccess, wanted: Mapping[str, int], key: str = "") -> None:
    """`wanted` holds an amount by currency, or a count by named award. It ends no game session."""
    character = lock_character(character_access, Need.APPROVE).character
    key = client_key(key)
    if character.entries.filter(key=digest(key, 0)).exists():
        return
    require_active(character)
    if not any(wanted.values()) or min(wanted.values()) < 0:
        raise BadInput("Enter what to give, as 1 or more.")
    for number, award in enumerate(_awards(character.game, wanted)):
        post_award(
            load(character),
            award.amounts,
            award.name,
            key=digest(key, number),
            bonus=True,
            reason=REASON,
            actor=character_access.user,
            details=EntryDetails(catch_up=True),
        )


def _awards(game: Ruleset, wanted: Mapping[str, int]) -> list[Award]:
    """Points come as one award, and named awards one by one."""
    if not game.named_awards:
        return [Award(wanted)]
    if sum(wanted.values()) > MOST_NAMED:
        raise BadInput(f"Give at most {MOST_NAMED} at a time.")
    awards = []
    for name, count in wanted.items():
        awards += [Award(name=name) for _ in range(count)]
    return awards

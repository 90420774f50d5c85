"""Items that come with an award: given with its points or not at all, and taken back with them.

Each character's items are a transfer of their own, so that one can go back without the others.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction

from characters.access import CampaignAccess, CharacterAccess, Need
from characters.models import GameSession, LedgerEntry, Transfer
from characters.operations import ledger, transfers
from characters.operations.giving import Loot, hand_out
from characters.operations.ledger import client_key
from characters.operations.locks import lock_character
from characters.queries.advances import digest
from characters.queries.fights import Venue, venue_of
from characters.queries.game_sessions import standing_awards, standing_items
from characters.queries.transfer_log import AWARD
from characters.queries.undo_effects import Returned, Stayed, returned_by
from rulesets.core import BadInput, Item
from rulesets.core.build import Amounts
from rulesets.core.text import listed

Items = Mapping[UUID, Sequence[Item]]  # by character


@transaction.atomic
def award(
    character_access: CharacterAccess,
    amounts: Amounts,
    name: str,
    items: Sequence[Item],
    *,
    key: str = "",
    **how: Any,
) -> LedgerEntry:
    """As `ledger.award`. With nothing but items, the entry that it returns is theirs."""
    character_access = lock_character(character_access, Need.APPROVE)
    key = client_key(key)
    awards = []
    if amounts or name:
        awards.append(ledger.award(character_access, amounts, name, key=key, **how))
    theirs = {character_access.character.pk: items}
    given = _give(venue_of(character_access), theirs, awards, key, how.get("reason", ""))
    return awards[0] if awards else given[0].entries.get()


@transaction.atomic
def award_party(
    campaign_access: CampaignAccess,
    character_ids: Iterable[UUID],
    amounts: Amounts,
    name: str,
    items: Items,
    *,
    key: str = "",
    **how: Any,
) -> None:
    """As `ledger.award_party`. It may be of nothing but items."""
    key = client_key(key)
    awards = []
    if amounts or name:
        awards = ledger.award_party(campaign_access, character_ids, amounts, name, key=key, **how)
    _give(venue_of(campaign_access), items, awards, key, how.get("reason", ""))


def _give(
    venue: Venue, items: Items, awards: Sequence[LedgerEntry], key: str, reason: str
) -> list[Transfer]:
    """A transfer's origin names the award that it came with. Without one, it keeps the reason."""
    origins = {entry.character_id: _origin(entry) for entry in awards}
    return [
        hand_out(
            venue,
            [Loot(str(who), items[who])],
            key=digest(key, who),
            origin=origins.get(who, AWARD),
            reason="" if awards else reason[: transfers.REASON_LENGTH],
        )
        for who in sorted(items)
        if items[who]
    ]


def _origin(entry: LedgerEntry) -> str:
    return f"{AWARD}{entry.sequence}"


def give_for_session(venue: Venue, session: GameSession, items: Items) -> None:
    """Give those of the items that a game session has not. The caller locks the campaign."""
    if not items:
        return
    given: Counter[tuple[str, str]] = Counter()
    for transfer in Transfer.objects.filter(entries__in=standing_items(session)):
        for move in transfer.moves:
            if move.item:
                given[move.target, move.item.name] += move.item.quantity
    for who in sorted(items):
        due = []
        for item in items[who]:
            had = min(given[str(who), item.name], item.quantity)
            given[str(who), item.name] -= had
            if had < item.quantity:
                due.append(item.but(quantity=item.quantity - had))
        if due:
            hand_out(venue, [Loot(str(who), due)], origin=AWARD, game_session=session)


def take_back(venue: Venue, undone: LedgerEntry) -> list[Returned | Stayed]:
    """The items of an award that has just been undone. A game session's go with its last one."""
    if undone.kind != LedgerEntry.Kind.AWARD:
        return []
    session = undone.game_session
    if session is None:
        entries = LedgerEntry.objects.filter(transfer__origin=_origin(undone), reversal=None)
    elif standing_awards(session).filter(character=undone.character_id).exists():
        return []
    else:
        entries = standing_items(session)
    theirs = entries.filter(character=undone.character_id)
    return _take_back(venue, theirs, f"Undone with entry {undone.sequence}.")


def take_back_all(venue: Venue, session: GameSession, reason: str) -> list[Returned | Stayed]:
    """The items of a game session that is being deleted."""
    return _take_back(venue, standing_items(session), reason)


def _take_back(
    venue: Venue, entries: Iterable[LedgerEntry], reason: str
) -> list[Returned | Stayed]:
    """A medpac that has been used does not stand in the way of taking the points back."""
    found: list[Returned | Stayed] = []
    for entry in reversed(list(entries)):
        assert entry.transfer is not None
        try:
            found += returned_by(transfers.undo(venue, entry.transfer.pk, reason=reason))
        except BadInput as error:
            goods = listed([move.goods for move in entry.transfer.moves])
            found.append(Stayed(goods, str(entry.character), str(error)))
    return found

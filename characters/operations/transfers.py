"""Things changing hands, each time as one `Transfer` that every side's history shows.

`giving.py` decides who may move what. Here they are moved, and moved back.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from characters.access import CharacterAccess, role_in
from characters.models import Character, GameSession, LedgerEntry, PlayEvent, Stash, Transfer
from characters.models.ledger import NOTE_LENGTH, EntryDetails
from characters.models.play import TRANSFER
from characters.operations import notices
from characters.operations.character_rows import store, update
from characters.operations.ledger import client_key, post
from characters.operations.locks import lock_campaign, lock_characters
from characters.operations.sql import save_fields
from characters.queries.builds import Loaded, load_many
from characters.queries.fights import Venue
from characters.queries.holders import character_ids, holders_of, stash_of, transfers_at
from characters.queries.transfer_log import last_recorded, why_not_undone
from rulesets.core import BadInput
from rulesets.core.gear import CREDITS, stacks
from rulesets.core.gear.moves import STASH, Holder, Move, move_back, told
from rulesets.core.ledger import Receipt
from rulesets.core.text import line

REASON_LENGTH = 200
GONE = "Someone in this is no longer here. Reload the page."
GONE_SINCE = "Someone who had a part in that is no longer here, so it cannot be undone."

Teller = Callable[[Sequence[Move], dict[str, Holder]], str]


@dataclass(frozen=True)
class Sides:
    """The holders of one transfer, locked and read afresh. `venue` has the user's role now."""

    venue: Venue
    everyone: Mapping[str, Loaded]
    stash: Stash | None
    holders: dict[str, Holder]

    def access_to(self, holder_id: str) -> CharacterAccess:
        venue = self.venue
        return CharacterAccess(venue.user, self.everyone[holder_id].character, venue.role)


def lock_sides(venue: Venue, holder_ids: Iterable[str], gone: str = GONE) -> Sides:
    """Lock the campaign and these holders. Refuse any that the venue does not have."""
    wanted = set(holder_ids)
    try:
        ids = character_ids(wanted)
    except ValueError:
        raise BadInput("Choose who it is for.") from None
    stash = None
    if venue.campaign:
        campaign = lock_campaign(venue.campaign.pk)
        venue = replace(venue, campaign=campaign, role=role_in(venue.user, campaign.pk))
        if STASH in wanted:
            stash = stash_of(campaign)
    elif STASH in wanted:
        raise BadInput("Only a campaign has a stash.")
    locked = lock_characters(ids)
    if len(locked) < len(ids) or not all(_is_at(venue, one) for one in locked.values()):
        raise BadInput(gone)
    everyone = {str(pk): loaded for pk, loaded in load_many(locked.values()).items()}
    sides = Sides(venue, everyone, stash, holders_of(everyone.values(), stash))
    if not wanted <= sides.holders.keys():  # an id that is spelt some other way
        raise BadInput("Choose who it is for.")
    return sides


def _is_at(venue: Venue, character: Character) -> bool:
    if character.is_draft or character.deleted_at or character.left_at:
        return False
    if venue.campaign:
        return character.campaign_id == venue.campaign.pk
    return not character.campaign_id and venue.pilot_id in (character.pk, character.parent_id)


@transaction.atomic
def carry_out(
    venue: Venue,
    holder_ids: Iterable[str],
    make_moves: Callable[[Sides], list[Move]],
    *,
    key: str = "",
    reason: str = "",
    origin: str = "",
    sheet: UUID | None = None,
    game_session: GameSession | None = None,
    tell: Teller = told,
) -> Transfer:
    """Lock the holders, let `make_moves` move things between them, and store what it did.

    Sent again with the same key, it changes nothing. The `sheet` that it was pressed on gets an
    Undo for it. `tell` puts moves into words.
    """
    key = client_key(key)
    sides = lock_sides(venue, holder_ids)
    venue = sides.venue
    if done := transfers_at(venue).filter(actor=venue.user, key=key).first():
        return done
    moves = make_moves(sides)
    if not moves:
        raise BadInput("Choose an item or some credits first.")
    reason = line(reason, REASON_LENGTH, "The reason")
    transfer = Transfer.objects.create(
        campaign=venue.campaign,
        actor=venue.user,
        key=key,
        stored_moves=[move.model_dump(mode="json") for move in moves],
        note=_with_reason(tell(moves, sides.holders), reason),
        origin=origin,
        has_stash=any(STASH in (move.source, move.target) for move in moves),
    )
    for holder_id, loaded in sides.everyone.items():
        theirs = [move for move in moves if holder_id in (move.source, move.target)]
        if theirs:
            note = _with_reason(tell(theirs, sides.holders), reason)
            links = {"transfer": transfer, "game_session": game_session}
            entry = _post(sides, holder_id, LedgerEntry.Kind.GEAR, note, **links)
            _log(entry, note, undoable=loaded.character.pk == sheet)
    _finish(sides)
    return transfer


def _with_reason(sentences: str, reason: str) -> str:
    return f"{sentences} {reason}".strip()


def _post(sides: Sides, holder_id: str, kind: str, note: str, **fields: object) -> LedgerEntry:
    """Write one character's side: its gear, its play state, and the entry with its credits."""
    character = sides.everyone[holder_id].character
    before = sides.everyone[holder_id].build
    holder = sides.holders[holder_id]
    assert holder.build is not None
    store(character, before, replace(before, gear=holder.gear))
    update(character, play=dict(holder.build.play), play_counter=character.play_counter + 1)
    gained = holder.credits - before.balances.get(CREDITS, 0)
    return post(
        character,
        before,
        Receipt({CREDITS: gained} if gained else {}),
        kind,
        payer=None,
        key="",
        reason=note[:NOTE_LENGTH],
        actor=sides.venue.user,
        details=EntryDetails(items=stacks.count_changes(before.gear, holder.gear)),
        **fields,
    )


def _log(entry: LedgerEntry, note: str, *, undoable: bool) -> None:
    assert entry.actor is not None
    PlayEvent.objects.create(
        character=entry.character,
        actor=entry.actor,
        key=entry.key,
        action=TRANSFER,
        note=note,
        undoable=undoable,
        entry=entry,
    )


def _finish(sides: Sides) -> None:
    """Write the stash, and let open pages know."""
    if stash := sides.stash:
        holder = sides.holders[STASH]
        stash.items = [item.model_dump(mode="json") for item in holder.gear]
        stash.credits = holder.credits
        stash.save()
    if campaign := sides.venue.campaign:
        campaign.play_counter += 1
        save_fields(campaign, "play_counter")


@transaction.atomic
def undo(venue: Venue, transfer_id: UUID, *, reason: str = "") -> Transfer:
    """Move it all back, or nothing if any of it has gone on. A repeat changes nothing."""
    seen = transfers_at(venue).filter(pk=transfer_id).first()
    if seen is None:
        raise BadInput("That did not happen here, so it cannot be undone here.")
    if seen.undone_at:
        return seen
    moves = seen.moves
    holder_ids = {side for move in moves for side in (move.source, move.target)}
    sides = lock_sides(venue, holder_ids, GONE_SINCE)
    transfer = Transfer.objects.get(pk=transfer_id)
    if transfer.undone_at:
        return transfer
    entries = {str(entry.character_id): entry for entry in transfer.entries.all()}
    if entries.keys() != sides.everyone.keys():  # it left, and came back as a newcomer
        raise BadInput(GONE_SINCE)
    characters = {pk: loaded.character for pk, loaded in sides.everyone.items()}
    if refusal := why_not_undone(sides.venue, transfer, characters, last_recorded(sides.venue)):
        raise BadInput(refusal)
    for move in reversed(moves):
        move_back(move, sides.holders[move.source], sides.holders[move.target])
    for holder_id, entry in entries.items():
        _post(sides, holder_id, LedgerEntry.Kind.REVERSAL, reason, reverses=entry)
    now = timezone.now()
    PlayEvent.objects.filter(entry__transfer=transfer).update(undone_at=now, undoable=False)
    transfer.undone_at = now
    transfer.save(update_fields=["undone_at"])
    _finish(sides)
    _tell_of_undo(sides, transfer, entries)
    return transfer


def _tell_of_undo(sides: Sides, transfer: Transfer, entries: Mapping[str, LedgerEntry]) -> None:
    """Nobody finds a thing gone, or what they did undone, without a word."""
    user = sides.venue.user
    campaign = sides.venue.campaign
    if campaign is None:
        return
    told_of = set()
    for holder_id, entry in entries.items():
        character = sides.everyone[holder_id].character
        if character.owner and (character.owner, entry.reason) not in told_of:
            told_of.add((character.owner, entry.reason))
            text = f"{user} undid this: {entry.reason}"
            notices.tell([character.owner], user, campaign, text, character.get_absolute_url())
    owners = {owner for owner, _ in told_of}
    is_of_the_stash = all(STASH in (move.source, move.target) for move in transfer.moves)
    if is_of_the_stash and transfer.actor not in owners and role_in(transfer.actor, campaign.pk):
        link = reverse("campaign-stash", args=[campaign.pk])
        notices.tell([transfer.actor], user, campaign, f"{user} undid this: {transfer.note}", link)

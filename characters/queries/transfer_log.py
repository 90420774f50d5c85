"""Reading transfers: which of them a person may know of, in what words, and who may undo them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from characters.access import CharacterAccess
from characters.models import Campaign, Character, LedgerEntry, Transfer
from characters.queries.fights import Venue
from characters.queries.holders import STASH_NAME, transfers_at
from rulesets.core.gear.moves import OUTSIDE, STASH, Holder, Move, told
from rulesets.core.gear.stacks import unnumbered

AWARD = "award:"  # starts the origin of items that came with an award
LOOKED_BACK = 30  # transfers that are searched for whoever emptied the stash


def is_of_award(transfer: Transfer | None) -> bool:
    return transfer is not None and transfer.origin.startswith(AWARD)


@dataclass(frozen=True)
class Seen:
    """A transfer as one reader may know it: without the moves that are none of their business."""

    transfer: Transfer
    moves: Sequence[Move]
    words: str
    may_undo: bool

    @property
    def undone(self) -> bool:
        return self.transfer.undone_at is not None


def _access(venue: Venue, character: Character) -> CharacterAccess:
    return CharacterAccess(venue.user, character, venue.role)


def visible_transfers(venue: Venue) -> QuerySet[Transfer]:
    """Those that involve the stash or a sheet that the user may read, the newest first."""
    transfers = transfers_at(venue)
    if venue.is_gm or venue.campaign is None:
        return transfers
    cast = venue.campaign.characters.defer("story", "play")
    readable = [one.pk for one in cast if _access(venue, one).views]
    entries = LedgerEntry.objects.filter(transfer=OuterRef("pk"), character__in=readable)
    return transfers.filter(Q(has_stash=True) | Exists(entries))


def transfers_of(venue: Venue, character: Character) -> QuerySet[Transfer]:
    """Those that a character had a part in here, the newest first."""
    return transfers_at(venue).filter(entries__character=character)


def read(venue: Venue, transfers: Iterable[Transfer]) -> list[Seen]:
    """Transfers that the user may know of, with a fixed number of queries."""
    entries: dict[Transfer, list[LedgerEntry]] = {transfer: [] for transfer in transfers}
    if not entries:
        return []
    by_id = {transfer.pk: sides for transfer, sides in entries.items()}
    found = LedgerEntry.objects.filter(transfer__in=by_id).select_related("character")
    for entry in found.defer("character__story", "character__play").order_by("id"):
        assert entry.transfer_id is not None
        by_id[entry.transfer_id].append(entry)
    recorded = last_recorded(venue)
    return [_seen(venue, transfer, sides, recorded) for transfer, sides in entries.items()]


def _seen(
    venue: Venue, transfer: Transfer, entries: list[LedgerEntry], recorded: datetime | None
) -> Seen:
    moves = transfer.moves
    characters = [entry.character for entry in entries]
    here = {str(one.pk): one for one in characters if not (one.left_at or one.deleted_at)}
    sides = {side for move in moves for side in (move.source, move.target)} - {STASH, OUTSIDE}
    may_undo = (
        transfer.undone_at is None
        and sides == here.keys()
        and not why_not_undone(venue, transfer, here, recorded)
    )
    readable = [entry for entry in entries if _access(venue, entry.character).views]
    known = {STASH}
    for entry in readable:  # a move names a character that has left, and not its stand-in
        known |= {str(entry.character_id), str(entry.character.original_id)}
    shown = [move for move in moves if known & {move.source, move.target}]
    if len(readable) == len(entries) or len(shown) == len(moves):
        return Seen(transfer, moves, transfer.note, may_undo)
    nobodys = {OUTSIDE: Holder(OUTSIDE, ""), STASH: Holder(STASH, STASH_NAME)}
    of_the_stash = [move for move in shown if {move.source, move.target} == nobodys.keys()]
    words = f"{told(of_the_stash, nobodys)} {joined([entry.reason for entry in readable])}"
    return Seen(transfer, shown, words.strip(), may_undo)


def joined(notes: Sequence[str]) -> str:
    """The notes of a transfer's sides as one. Sentences that they all end with are said once."""
    distinct = [note.split(". ") for note in dict.fromkeys(notes)]
    if len(distinct) < 2:
        return "".join(notes[:1])
    endings = zip(*(reversed(sentences[1:]) for sentences in distinct), strict=False)
    shared = len(list(takewhile(lambda alike: len(set(alike)) == 1, endings)))
    if not shared:
        return " ".join(dict.fromkeys(notes))
    openings = [sentence for sentences in distinct for sentence in sentences[:-shared]]
    return ". ".join([*openings, *distinct[0][-shared:]])


def last_recorded(venue: Venue) -> datetime | None:
    """When the latest game session ended. Only a GM undoes what came before it."""
    if venue.campaign is None or venue.is_gm:
        return None
    ends = LedgerEntry.objects.filter(
        game_session__campaign=venue.campaign, ends_session=True, reversal=None
    )
    latest: datetime | None = ends.aggregate(latest=Max("created_at"))["latest"]
    return latest


def why_not_undone(
    venue: Venue, transfer: Transfer, characters: Mapping[str, Character], recorded: datetime | None
) -> str:
    """Why the user may not undo a transfer between these `characters`, or nothing if they may.

    A GM may undo any. A player may undo their own, if they could still make it.
    """
    edited = {pk for pk, character in characters.items() if _access(venue, character).edits}
    if venue.is_gm or (venue.campaign is None and edited == characters.keys()):
        return ""
    if transfer.actor_id != venue.user.pk or venue.role is None:
        return "Only whoever moved it, or a GM, can undo that."
    for move in transfer.moves:
        is_takings = (move.source, move.target) == (OUTSIDE, STASH) and _is_sale(transfer)
        if move.source not in (STASH, *edited) and not is_takings:
            return "That is no longer yours to move, so only a GM can undo it."
    if recorded and recorded > transfer.created_at:
        return "That game session has been recorded, so only a GM can undo this."
    return ""


def _is_sale(transfer: Transfer) -> bool:
    return any(move.target == OUTSIDE for move in transfer.moves)


def last_taking(campaign: Campaign, name: str) -> str:
    """Words for how some of an item last left the stash, or with no `name` some credits."""
    transfers = campaign.transfers.filter(has_stash=True).select_related("actor")
    latest = transfers.order_by(Coalesce("undone_at", "created_at").desc())
    for transfer in latest[:LOOKED_BACK]:
        for move in transfer.moves:
            names = (move.item.name, unnumbered(move.item).name) if move.item else ("",)
            if name not in names:
                continue
            if transfer.undone_at and move.target == STASH:
                return f"The move that brought {move.goods} was undone."
            if not transfer.undone_at and move.source == STASH:
                return f"The last to take any was {transfer.actor}: {transfer.note}"
    return ""

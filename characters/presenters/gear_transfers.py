"""What has lately come to a sheet or gone from it, for its Gear tab."""

from dataclasses import dataclass

from characters.access import CharacterAccess
from characters.models import PlayEvent
from characters.models.play import TRANSFER
from characters.queries import transfer_log
from characters.queries.fights import venue_of

MOST_TRANSFERS = 5


@dataclass(frozen=True)
class RecentTransfer:
    """The sheet's own line about a transfer."""

    event: PlayEvent
    may_undo: bool


def recent_transfers(character_access: CharacterAccess) -> list[RecentTransfer]:
    """One that was made in a campaign that the character has left is listed, but stands."""
    character = character_access.character
    events = character.events.filter(action=TRANSFER).order_by("-id")
    latest = list(events.select_related("actor", "entry__transfer")[:MOST_TRANSFERS])
    made = {event: event.entry.transfer for event in latest if event.entry}
    here = [one for one in made.values() if one and one.campaign_id == character.campaign_id]
    seen = transfer_log.read(venue_of(character_access), here)
    undoable = {one.transfer for one in seen if one.may_undo}
    return [RecentTransfer(event, made.get(event) in undoable) for event in latest]

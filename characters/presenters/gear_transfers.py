"""What has lately come to a sheet or gone from it: its news, and the list on its Gear tab."""

from dataclasses import dataclass
from itertools import takewhile

from django.utils.text import Truncator

from characters.access import CharacterAccess
from characters.models import Character, PlayEvent
from characters.models.play import ITEM_CHANGE, TRANSFER
from characters.models.sheet_sql import LastAction
from characters.queries import transfer_log
from characters.queries.fights import venue_of

MOST_TRANSFERS = 5
MOST_NEWS = 3
NEWS_LENGTH = 90
MOST_COUNTED = 100
OF_GEAR = (TRANSFER, ITEM_CHANGE)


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


def gear_news(character: Character, newest: LastAction | None, undoable: LastAction | None) -> str:
    """All that was done to its gear on other pages since the sheet last acted, in order."""
    if newest is None or newest.action not in OF_GEAR:
        return ""
    beside_undo = undoable.pk if undoable else 0
    if newest.pk == beside_undo:
        return ""
    later = character.events.filter(pk__gt=beside_undo, undone_at=None).order_by("-id")
    rows = later.values_list("action", "note")[:MOST_COUNTED]
    notes = [note for _, note in takewhile(lambda row: row[0] in OF_GEAR, rows)]
    told = [Truncator(note).chars(NEWS_LENGTH) for note in reversed(notes[:MOST_NEWS])]
    if len(notes) > MOST_NEWS:
        told.append(f"The Log has {len(notes) - MOST_NEWS} more.")
    return " ".join(told)

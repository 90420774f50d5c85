"""What `Campaign.encounter` holds. These fields are stored, so their names are permanent."""

from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import BaseModel

from characters.models import Campaign
from rulesets.core.encounter import Encounter


class Logged(BaseModel):
    """What one move said. Its `detail` is for GMs, as is all of it if `secret`.

    `event` is the line in a sheet's log of a hit that was dealt from the table.
    """

    move: int
    at: datetime
    text: str
    detail: str = ""
    secret: bool = False
    undone: bool = False
    event: int | None = None


class Undo(BaseModel):
    """The encounter before the last move, and the (character, play event) pairs that it caused.

    `shared` is the party's play state before and after, if the move itself changed that.
    """

    encounter: Encounter
    events: list[tuple[UUID, int]] = []
    shared: tuple[dict[str, Any], dict[str, Any]] | None = None


class Tabletop(BaseModel):
    """A campaign's encounter, its log and its one step of Undo.

    `moves` counts every move made. `keys` are of moves stored by the first release, which had no
    `PlayKey`.
    """

    encounter: Encounter = Encounter()
    moves: int = 0
    keys: list[str] = []
    log: list[Logged] = []
    undo: Undo | None = None


def tabletop_of(campaign: Campaign) -> Tabletop:
    return Tabletop.model_validate(campaign.encounter)

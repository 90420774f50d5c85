"""What Ush's game stores in an encounter: the Refresh deck, and the rounds of a space battle."""

from typing import Any

from rulesets.core.encounter import Fight, Side
from rulesets.core.play import State, read_state
from rulesets.ush.play.state import Small


class Wing(State):
    """Uncounted Pilots in one type of ship. `rolled_in` is the battle's round of its last roll."""

    id: int
    side: Side
    name: str
    pool: Small
    thrust: int
    manoeuvrability: int
    payload: Small = 0
    rolled_in: int = 0


class Flagship(State):
    """The party's capital ship. `left` is the damage that it can still take."""

    name: str = "Flagship"
    left: int = 100
    shields: int = 0
    torpedoes: bool = False  # only a ship with a Payload can attack it


class EncounterState(State):
    """`drawn` is the blank cards discarded, and `ace` whether the last card was the Ace.

    `hits` has the party's and the enemy's in each round of a space battle, the open one last.
    """

    drawn: int = 0
    ace: bool = False
    hits: tuple[tuple[int, int], ...] = ()
    wings: tuple[Wing, ...] = ()
    last_wing: int = 0  # the highest id so far
    flagship: Flagship | None = None


def state_of(fight: Fight) -> EncounterState:
    return read_state(EncounterState, fight.encounter.own)


def change(fight: Fight, **changes: Any) -> None:
    fight.keep(state_of(fight).but(**changes))

"""The party's Destiny pool."""

from rulesets.core import BadInput
from rulesets.eote.play.state import PartyState

OTHER_SIDE = {"light": "dark", "dark": "light"}


def flipped(party: PartyState, side: str) -> PartyState:
    """The pool with one point turned from this side to the other."""
    points = {"light": party.light, "dark": party.dark}
    if not points[side]:
        raise BadInput(f"The Destiny pool has no {side} side point to flip.")
    points[side] -= 1
    points[OTHER_SIDE[side]] += 1
    return party.but(**points)

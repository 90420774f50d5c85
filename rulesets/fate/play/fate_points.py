"""Fate points: how many a character has, and gaining and spending them."""

from rulesets.core import BadInput, Build
from rulesets.core.overruling import Breach, Overruling
from rulesets.fate.play.state import MOST, PlayState
from rulesets.fate.rules import values

NONE_LEFT = Breach("Fate points", "You have too few fate points. Accept a compel to earn one.")


def held(build: Build, state: PlayState) -> int:
    if state.fate_points is None:
        return refresh(build)
    return state.fate_points


def refresh(build: Build) -> int:
    """The character's refresh, within what the state can store."""
    return min(max(int(values.refresh(build).shown), 0), MOST)


def changed(build: Build, state: PlayState, change: int) -> PlayState:
    """The state with this many fate points gained, or if negative, given up."""
    points = held(build, state) + change
    if points < 0:
        raise BadInput(NONE_LEFT.why)
    return state.but(fate_points=min(points, MOST))


def spend(build: Build, state: PlayState, overruling: Overruling) -> tuple[PlayState, str]:
    """Pay a fate point. Returns the new state, and what was paid in a few words."""
    if held(build, state):
        return changed(build, state, -1), "a fate point"
    overruling.refuse(*NONE_LEFT)
    return state, "nothing"

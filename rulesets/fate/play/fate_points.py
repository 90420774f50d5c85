"""Fate points: how many a character has, and gaining and spending them."""

from rulesets.core import BadInput, Build
from rulesets.fate.play.state import MOST, PlayState
from rulesets.fate.rules import values


def held(build: Build, state: PlayState) -> int:
    if state.fate_points is None:
        return refresh(build)
    return state.fate_points


def refresh(build: Build) -> int:
    """The character's refresh, within what the state can store."""
    return min(max(int(values.refresh(build).shown), 0), MOST)


def changed(build: Build, state: PlayState, change: int) -> PlayState:
    """The state with this many fate points gained, or if negative, spent."""
    points = held(build, state) + change
    if points < 0:
        raise BadInput("You have too few fate points. Accept a compel to earn one.")
    return state.but(fate_points=min(points, MOST))

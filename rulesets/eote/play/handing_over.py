"""What the play state knows of a weapon, and how its ammunition goes with it from hand to hand."""

from collections.abc import Mapping

from rulesets.eote.models.equipment import Weapon
from rulesets.eote.play.state import PlayState


def ammunition_of(state: PlayState, weapon: Weapon) -> dict[str, int]:
    """As `Item.condition` keeps it. A grenade that is yet to be drawn is not empty."""
    if weapon.is_used_up:
        return {}
    found = {"dry": int(weapon.key in state.dry), "fired": state.fired.get(weapon.key, 0)}
    return {name: amount for name, amount in found.items() if amount}


def with_ammunition(state: PlayState, key: str, condition: Mapping[str, int]) -> PlayState:
    """A weapon that joins a stack takes nothing away from what is known of that."""
    if condition.get("dry") and key not in state.dry:
        state = state.but(dry=(*state.dry, key))
    if condition.get("fired", 0) > state.fired.get(key, 0):
        state = state.but(fired={**state.fired, key: min(condition["fired"], 999)})
    return state


def without(state: PlayState, key: str) -> PlayState:
    """With nothing left of a weapon, so that the next of its sort starts afresh."""
    counts = {
        name: {one: count for one, count in getattr(state, name).items() if one != key}
        for name in ("fired", "cooling", "prepared")
    }
    return state.but(
        dry=[one for one in state.dry if one != key],
        conditions=[one for one in state.conditions if one.item != key],
        wielded="" if state.wielded == key else state.wielded,
        **counts,
    )


def in_words(condition: Mapping[str, int]) -> str:
    if condition.get("dry"):
        return "out of ammunition"
    if condition.get("fired", 0) > 0:
        return f"{condition['fired']} fired"
    return ""

"""The state of a weapon that goes with it from hand to hand: its damage, and its ammunition."""

from collections.abc import Iterator, Mapping

from rulesets.core.overruling import Breach
from rulesets.eote.models.equipment import Weapon
from rulesets.eote.play.state import MAX_WEAR, PlayState
from rulesets.eote.rules.dice import Modifier

LEVELS = ("Undamaged", "Minor damage", "Moderate damage", "Major damage")
EFFECTS = ("", "a setback on its attacks", "its attacks are a step harder", "it cannot be used")
UNUSABLE = Breach("A broken weapon", "It has major damage. Repair it on the Gear tab.")


def dice(state: PlayState, key: str) -> Iterator[Modifier]:
    level = state.damaged.get(key, 0)
    if level:
        yield Modifier(LEVELS[level], "setback" if level == 1 else "difficulty", 1)


def breaches(state: PlayState, key: str) -> Iterator[Breach]:
    if state.damaged.get(key, 0) == MAX_WEAR:
        yield UNUSABLE


def damaged(state: PlayState, key: str, level: int) -> dict[str, int]:
    """`PlayState.damaged`, with one weapon at this level."""
    levels = {**state.damaged, key: min(max(level, 0), MAX_WEAR)}
    return {one: worn for one, worn in levels.items() if worn}


def condition_of(state: PlayState, weapon: Weapon) -> dict[str, int]:
    """As `Item.condition` keeps it. A grenade that is yet to be drawn is not empty."""
    key = weapon.key
    found = {"damaged": state.damaged.get(key, 0)}
    if not weapon.is_used_up:
        found |= {"dry": int(key in state.dry), "fired": state.fired.get(key, 0)}
    return {name: amount for name, amount in found.items() if amount}


def with_condition(state: PlayState, key: str, condition: Mapping[str, int]) -> PlayState:
    state = without(state, key)
    if condition.get("dry"):
        state = state.but(dry=(*state.dry, key))
    if condition.get("fired", 0) > 0:
        state = state.but(fired={**state.fired, key: min(condition["fired"], 999)})
    return state.but(damaged=damaged(state, key, condition.get("damaged", 0)))


def without(state: PlayState, key: str) -> PlayState:
    """With nothing left of a weapon, so that the next of its sort starts afresh."""
    counts = {
        name: {one: count for one, count in getattr(state, name).items() if one != key}
        for name in ("fired", "cooling", "prepared", "damaged")
    }
    return state.but(
        dry=[one for one in state.dry if one != key],
        conditions=[one for one in state.conditions if one.item != key],
        wielded="" if state.wielded == key else state.wielded,
        **counts,
    )


def in_words(condition: Mapping[str, int]) -> str:
    words = []
    if condition.get("damaged", 0) > 0:
        words.append(LEVELS[min(condition["damaged"], MAX_WEAR)])
    if condition.get("dry"):
        words.append("out of ammunition")
    elif condition.get("fired", 0) > 0:
        words.append(f"{condition['fired']} fired")
    return ", ".join(words).capitalize()

"""Losing health and getting it back. `resolver.py` works out how much of a hit gets through."""

from dataclasses import dataclass
from typing import Literal

from rulesets.core import Value
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import UshState
from rulesets.ush.rules.bonuses import summed


@dataclass(frozen=True)
class Facility:
    """Where a patient is treated, which multiplies the medic's rating by `times`."""

    name: str
    times: int


FACILITIES = {
    "none": Facility("On the run", 1),
    "medkit": Facility("Shelter and a medkit", 2),
    "full": Facility("A medical bay", 3),
}


def tone_of(left: int, full: int) -> Literal["ok", "hurt", "down"]:
    if left == full:
        return "ok"
    if left:
        return "hurt"
    return "down"


def treatment(character: InPlay) -> Value | None:
    """The character's rating as a medic, or None without a dot in Medicine."""
    if not character.rank("skill:medicine"):
        return None
    terms = [character.term("attribute:intelligence"), character.term("skill:medicine")]
    note = "Heals this much after a fight: twice with a medkit, three times in a medical bay."
    return summed("derived:treatment", "Treatment", terms, note)


def care_renewed(state: UshState) -> UshState:
    """The state with treatment and Revitalise allowed again."""
    return state.but(treated=False, gave_treatment=False, revitalised=False)


def hurt(character: InPlay, amount: int) -> UshState:
    """The state after taking damage. Fresh damage means a fresh fight, so care is renewed."""
    state = character.state
    if amount:
        state = care_renewed(state)
    return state.but(damage=min(state.damage + amount, int(character.health.shown)))


def healed(character: InPlay, most: int) -> tuple[UshState, int]:
    """The state after healing up to `most` damage, and how much was healed."""
    damage = min(character.state.damage, int(character.health.shown))
    amount = min(most, damage)
    return character.state.but(damage=damage - amount), amount


def condition(character: InPlay, damage: int) -> str:
    """The sentence that ends the log's note of a hit."""
    full = int(character.health.shown)
    if damage >= full:
        return f"Health 0 of {full}: down."
    return f"Health {full - damage} of {full}."

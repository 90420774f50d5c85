"""Healing, with a medpac or by rest."""

from rulesets.d6.models.equipment import Level
from rulesets.d6.play import pools
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.state import WOUNDS, PlayState, Wound

MEDPAC = "gear:medpac"
HEALING_PIPS = 2
MEDPAC_LEVELS: dict[Wound, Level] = {
    "wounded": "easy",
    "wounded-twice": "easy",
    "incapacitated": "moderate",
    "mortally-wounded": "difficult",
}
# Days of rest before a Strength roll, and the total that heals a level.
REST: dict[Wound, tuple[int, int]] = {
    "wounded": (3, 7),
    "wounded-twice": (3, 7),
    "incapacitated": (14, 9),
    "mortally-wounded": (35, 9),
}


def healed(state: PlayState) -> PlayState:
    treatable = state.wound in MEDPAC_LEVELS
    return state.but(wound=WOUNDS[WOUNDS.index(state.wound) - 1]) if treatable else state


def medpacs(in_play: InPlay) -> int:
    return sum(item.quantity for item in in_play.build.gear if item.key == MEDPAC)


def first_aid_pool(in_play: InPlay) -> Pool:
    return pools.trait_pool(in_play, pools.best_for(in_play, "first-aid", "medpac"))


def hastened(in_play: InPlay) -> bool:
    return bool(in_play.state.effect("healing")) or "healing-hastened" in in_play.state.situations


def rest_pool(in_play: InPlay) -> Pool:
    pool = pools.strength_pool(in_play).named("rest:strength", "Healing roll")
    return pool.plus(Change("Accelerate Healing", HEALING_PIPS * hastened(in_play)))

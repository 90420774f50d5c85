"""Healing, with a medpac or by rest."""

from dataclasses import dataclass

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


@dataclass(frozen=True, kw_only=True)
class Rest:
    """The days of rest before a Strength roll, and the total that heals a level."""

    days: int
    needed: int


REST: dict[Wound, Rest] = {
    "wounded": Rest(days=3, needed=7),
    "wounded-twice": Rest(days=3, needed=7),
    "incapacitated": Rest(days=14, needed=9),
    "mortally-wounded": Rest(days=35, needed=9),
}


def healed(state: PlayState) -> PlayState:
    """One wound level better, unless healthy or dead."""
    if state.wound not in MEDPAC_LEVELS:
        return state
    return state.but(wound=WOUNDS[WOUNDS.index(state.wound) - 1])


def medpacs(in_play: InPlay) -> int:
    return sum(item.quantity for item in in_play.build.gear if item.key == MEDPAC)


def first_aid_pool(in_play: InPlay) -> Pool:
    return pools.trait_pool(in_play, pools.best_for(in_play, "first-aid", "medpac"))


def hastened(in_play: InPlay) -> bool:
    return bool(in_play.state.effect("healing")) or "healing-hastened" in in_play.state.situations


def rest_pool(in_play: InPlay) -> Pool:
    pool = pools.strength_pool(in_play).named("rest:strength", "Healing roll")
    if hastened(in_play):
        return pool.plus(Change("Accelerate Healing", HEALING_PIPS))
    return pool

"""What damage does to whoever resists it. Every route to a hit ends in `harm_of`."""

from dataclasses import dataclass

from rulesets.core import Term
from rulesets.d6.play.checks import Against
from rulesets.d6.play.damage import STUN_ROUNDS, stunned, wounded
from rulesets.d6.play.state import (
    MAX_DICE_LOST,
    MAX_STUNS,
    SHIP_DAMAGE,
    WOUNDS,
    PlayState,
    ShipState,
    wound_name,
)
from rulesets.d6.play.vessels import DAMAGE_NAMES, Vessel

# The least by which damage beats the roll, for each result after "Unharmed".
_MARGINS = (0, 4, 9, 13, 16)
_INJURIES = ("wounded", "incapacitated", "mortally-wounded", "dead")


@dataclass(frozen=True)
class Health:
    """How a defender stands. `level` is a place in `WOUNDS`, or for a ship in `SHIP_DAMAGE`."""

    level: int = 0
    is_ship: bool = False
    has_shields: bool = False

    @property
    def results(self) -> tuple[str, ...]:
        """What a hit may do by itself, from nothing to the worst."""
        if not self.is_ship:
            return ("Unharmed", "Stunned", *map(wound_name, _INJURIES))
        lightest = "Shields blown" if self.has_shields else "Controls ionised"
        return ("Unharmed", lightest, *(DAMAGE_NAMES[level] for level in SHIP_DAMAGE[1:]))


@dataclass(frozen=True)
class Harm:
    """`hit` names what the damage does by itself, and `result` what that leaves the defender.

    `level` is the new level, if the hit is bad enough to set one. A ship's stun is ionisation.
    """

    hit: str
    result: str
    level: int | None = None
    stuns: bool = False
    blows_shields: bool = False

    @property
    def hurts(self) -> bool:
        return self.stuns or self.blows_shields or self.level is not None


def harm_of(damage: int, resisted: int, health: Health) -> Harm:
    band = sum(damage - resisted >= margin for margin in _MARGINS)
    hit = health.results[band]
    if band == 0:
        return Harm(hit, hit)
    if band == 1:
        return Harm(hit, hit, stuns=not health.has_shields, blows_shields=health.has_shields)
    if health.is_ship:
        level = _damage_after(health.level, band - 1)
        return Harm(hit, DAMAGE_NAMES[SHIP_DAMAGE[level]], level)
    level = _wound_after(health.level, WOUNDS.index(_INJURIES[band - 2]))
    return Harm(hit, wound_name(WOUNDS[level]), level)


def _wound_after(held: int, hit: int) -> int:
    """A hit no worse than the injury held makes it a level worse, but a plain wound cannot kill."""
    if (WOUNDS[held], WOUNDS[hit]) == ("mortally-wounded", "wounded"):
        return held
    return min(max(hit, held + 1), len(WOUNDS) - 1)


def _damage_after(held: int, hit: int) -> int:
    """Light damage does not add up; any hit on a worse-damaged ship takes it a level further."""
    if held > SHIP_DAMAGE.index("light"):
        held += 1
    return min(max(hit, held), len(SHIP_DAMAGE) - 1)


def against_damage(damage: int, health: Health) -> Against:
    """The difficulty of resisting damage, and the results from the worst to none."""
    lowest_totals = [0, *(max(damage - margin + 1, 0) for margin in reversed(_MARGINS))]
    ladder = tuple(zip(lowest_totals, reversed(health.results), strict=True))
    terms = (Term("Damage", damage), Term("To take no harm, beat it", "+1"))
    return Against(damage + 1, terms, ladder)


def character_health(state: PlayState) -> Health:
    return Health(WOUNDS.index(state.wound))


def ship_health(vessel: Vessel) -> Health:
    level = SHIP_DAMAGE.index(vessel.state.damage)
    return Health(level, is_ship=True, has_shields=vessel.shields > 0)


def character_after(state: PlayState, harm: Harm) -> PlayState:
    if harm.stuns:
        return stunned(state)
    if harm.level is None:
        return state
    return wounded(state, WOUNDS[harm.level])


def ship_after(state: ShipState, harm: Harm) -> ShipState:
    if harm.stuns:
        return state.but(ionised=(*state.ionised, STUN_ROUNDS)[-MAX_STUNS:])
    if harm.blows_shields:
        return state.but(shields_lost=min(state.shields_lost + 1, MAX_DICE_LOST))
    if harm.level is None:
        return state
    return state.but(damage=SHIP_DAMAGE[harm.level])


def consequence(harm: Harm, health: Health) -> list[str]:
    """A sentence on what follows from a hit, if its name does not say it all."""
    if harm.stuns:
        return ["−1D for this round and the next."]
    if harm.blows_shields:
        return ["The shields lose 1D until they are repaired."]
    if health.is_ship and harm.level is not None and SHIP_DAMAGE[harm.level] != "destroyed":
        return ["The GM says which system suffers."]
    return []

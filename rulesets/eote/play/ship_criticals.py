"""A ship with a sheet suffering a critical hit, and losing it again."""

from rulesets.core import BadInput
from rulesets.eote.models.ships import ShipCritical, Zone
from rulesets.eote.play import conditions, ship_damage
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import ShipEffect, ShipHit

EARLIER = "Unrepaired critical hits"


def critical_parts(in_play: InPlay) -> dict[str, int]:
    """What the ship adds to the d100, by name."""
    return {EARLIER: 10 * len(in_play.ship.criticals)}


def through_next_turn(in_play: InPlay, *stations: str) -> int:
    """How many rounds must end for those at these stations to have had another turn."""
    crew = (who for station in stations for who in in_play.crew(station))
    return 1 + any(map(in_play.has_had_turn, crew))


def suffer(in_play: InPlay, critical: ShipCritical, zone: Zone) -> None:
    in_play.change_ship(criticals=(*in_play.ship.criticals, ShipHit(key=critical.key, zone=zone)))
    in_play.strain_ship(critical.strain)
    if not ship_damage.is_shielded(in_play.model):
        in_play.strain_ship(critical.unshielded_strain)
    if critical.slows or critical.stops:
        in_play.limit_speed()
    if critical.stops:
        in_play.end_effects("evading")
        in_play.end_effects("on-target")
    if critical.hampers != "nothing":
        rounds = through_next_turn(in_play, "pilot")
        in_play.add_effect(ShipEffect(kind=critical.hampers, rounds=rounds), replacing=True)
    for who in in_play.crew():
        if critical.crew_strain:
            in_play.add_strain(critical.crew_strain, who)
        if critical.crew_suffer != "nothing":
            conditions.inflict(in_play, critical.crew_suffer, who=who)


def find(in_play: InPlay, key: str, zone: str = "") -> tuple[ShipHit, ShipCritical]:
    """The oldest that has this key, in any zone unless one is named."""
    for hit, critical in ship_damage.unrepaired(in_play.vessel, in_play.ship):
        if hit.key == key and zone in ("", hit.zone):
            return hit, critical
    raise BadInput(f"{in_play.vessel.name} has no such critical hit.")


def remove(in_play: InPlay, hit: ShipHit) -> None:
    criticals = list(in_play.ship.criticals)
    criticals.remove(hit)
    in_play.change_ship(criticals=criticals)

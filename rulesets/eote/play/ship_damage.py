"""A ship's numbers as its critical hits leave them, each with its working."""

from collections.abc import Iterable
from math import ceil

from rulesets.core import Build, Content, Term, Value
from rulesets.core.play import read_state
from rulesets.core.values import added, derived_sum
from rulesets.eote.models.ships import Ship, ShipCritical, Zone
from rulesets.eote.play.state import ShipHit, ShipState
from rulesets.eote.rules.values import take_off
from rulesets.eote.ships.traits import model_of, model_terms, zones_of

_THRESHOLDS = {
    "hull": ("hull-threshold", "Hull trauma threshold"),
    "strain": ("system-strain-threshold", "System strain threshold"),
}


def critical_at(content: Content, total: int) -> ShipCritical:
    """The critical hit for a d100 with all that was added to it."""
    reached = (one for one in content.of(ShipCritical).values() if one.low <= max(total, 1))
    return max(reached, key=lambda critical: critical.low)


def unrepaired(build: Build, ship: ShipState) -> list[tuple[ShipHit, ShipCritical]]:
    known = build.content.of(ShipCritical)
    return [(hit, known[hit.key]) for hit in ship.criticals if hit.key in known]


def criticals(build: Build, ship: ShipState) -> list[ShipCritical]:
    return [critical for _, critical in unrepaired(build, ship)]


def is_shielded(model: Ship) -> bool:
    return any(getattr(model, zone) for zone in zones_of(model))


def threshold(build: Build, ship: ShipState, track: str) -> Value:
    """Of `hull` trauma or system `strain`. It is halved only once, rounding up."""
    terms = model_terms(build, track)
    built = added(terms)
    for critical in criticals(build, ship):
        if critical.halves_thresholds:
            take_off(terms, critical.name, built, least=ceil(built / 2))
    return derived_sum(*_THRESHOLDS[track], terms)


def limit(build: Build, ship: ShipState, track: str) -> int:
    if not ship.criticals:  # every crew action asks, so the working is not made for nothing
        return int(getattr(model_of(build), track))
    return int(threshold(build, ship, track).shown)


def armor(build: Build, ship: ShipState) -> Value:
    terms = model_terms(build, "armor")
    if not is_shielded(model_of(build)):
        for critical in criticals(build, ship):
            take_off(terms, critical.name, critical.unshielded_armor)
    return derived_sum("armor", "Armour", terms)


def slow(terms: list[Term], suffered: Iterable[ShipCritical]) -> None:
    """Add what critical hits take off a top speed."""
    for critical in suffered:
        take_off(terms, critical.name, critical.slows, least=1)
        if critical.stops:
            take_off(terms, critical.name, added(terms))


def top_speed(build: Build, ship: ShipState) -> Value:
    terms = model_terms(build, "speed")
    if throttle := ship.amount("throttle"):
        terms.append(Term("Full Throttle", throttle))
    slow(terms, criticals(build, ship))
    return derived_sum("speed", "Top speed", terms)


def weaken(terms: list[Term], build: Build, ship: ShipState, zone: Zone) -> None:
    """Add what critical hits take off a zone's shields."""
    for hit, critical in unrepaired(build, ship):
        lost = critical.struck_zone if hit.zone == zone else critical.other_zones
        take_off(terms, critical.name, lost)


def state_of(build: Build) -> ShipState:
    """Its shields are back as built if what was angled has gone, as when a generator is sold."""
    ship = read_state(ShipState, build.play)
    if any(getattr(model_of(build), zone) + moved < 0 for zone, moved in ship.angled.items()):
        return ship.but(angled={})
    return ship


def refitted(before: Build, after: Build, ship: ShipState) -> ShipState:
    """Once its attachments have changed, it keeps no speed or angled shields that have gone."""
    old = model_of(before)
    new = model_of(after)
    if new.speed < old.speed:
        ship = ship.but(speed=min(ship.speed, int(top_speed(after, ship).shown)))
    if any(getattr(new, zone) < getattr(old, zone) for zone in zones_of(old)):
        ship = ship.but(angled={})
    return ship


def is_destroyed(build: Build, ship: ShipState) -> bool:
    return any(
        critical.fatal or 0 < critical.fatal_after <= hit.rounds
        for hit, critical in unrepaired(build, ship)
    )


def is_disabled(build: Build, ship: ShipState) -> bool:
    is_over = any(getattr(ship, track) > limit(build, ship, track) for track in _THRESHOLDS)
    return is_over or is_destroyed(build, ship)

"""What a ship's build holds: its model, and the weapons fitted to it."""

from collections import Counter

from rulesets.core import Build
from rulesets.eote.models.ships import Ship, ShipWeapon, Zone

NO_MODEL = Ship(key="none", name="No model yet")


def model_of(build: Build) -> Ship:
    known = build.content.of(Ship)
    return next((known[key] for key in build.keys(Ship.kind) if key in known), NO_MODEL)


def zones_of(model: Ship) -> tuple[Zone, ...]:
    """The model's defense zones. Small craft have no flanks to shield."""
    if model.silhouette >= 5 or model.port or model.starboard:
        return ("fore", "port", "starboard", "aft")
    return ("fore", "aft")


def fitted_weapons(build: Build) -> Counter[str]:
    """How many of each weapon were added after the ship was built."""
    return Counter({trait.key: count for trait, count in build.of_kind(ShipWeapon.kind)})


def armament(build: Build) -> list[tuple[ShipWeapon, int]]:
    """Each weapon aboard, built in or fitted, with how many there are."""
    counts = Counter(model_of(build).weapons) + fitted_weapons(build)
    return [(build.content.of(ShipWeapon)[key], count) for key, count in counts.items()]

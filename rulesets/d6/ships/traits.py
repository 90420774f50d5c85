"""The traits of a ship."""

from collections.abc import Iterator

from rulesets.core import Build, Rules
from rulesets.core.traits import split
from rulesets.d6.ships.measures import FURTHER
from rulesets.d6.ships.stats import CUSTOM, DAMAGE, FIRE_CONTROL, WEAPON_IMPROVEMENT, ship_stats

DESIGN_KINDS = ("ship-system", "ship-damage", "ship-fire-control")
SHIP_KINDS = ("ship", *DESIGN_KINDS, "improvement", "part")
SHIP_DICE = (
    "ship-system:maneuver",
    "ship-system:hull",
    "ship-system:shields",
    DAMAGE,
    FIRE_CONTROL,
)
SYSTEMS = {
    "ship-system:scale": "Scale",
    "ship-system:piloting": "Piloting skill",
    "ship-system:price": "Price in thousands",
    "ship-system:cargo": "Cargo in tons",
    "ship-system:hyperdrive": "Hyperdrive multiplier",
    "ship-system:backup-hyperdrive": "Backup hyperdrive",
    "ship-system:space": "Space",
    "ship-system:maneuver": "Maneuver",
    "ship-system:hull": "Hull",
    "ship-system:shields": "Shields",
}
DESIGN = SYSTEMS | FURTHER

_OF_A_WEAPON = {
    DAMAGE: "damage",
    FIRE_CONTROL: "fire control",
    WEAPON_IMPROVEMENT: "damage improvement",
}


def ship_label(rules: Rules, trait: str) -> str | None:
    kind, key, detail = split(trait)
    if detail:
        what = _OF_A_WEAPON.get(f"{kind}:{key}:")
        return f"{detail} {what}" if what else None
    if f"{kind}:{key}:" in _OF_A_WEAPON:  # it names no weapon
        return None
    entry = rules.content.find(kind, key)
    if entry and kind == "improvement":
        return f"{entry.name} improvement"
    if entry:
        return entry.name
    if trait == CUSTOM:
        return "Custom ship"
    return DESIGN.get(trait)


def improvements(build: Build) -> list[str]:
    """One for each system and weapon of this ship."""
    systems = [f"improvement:{key}" for key in ("space", "maneuver", "hull", "hyperdrive")]
    return systems + [WEAPON_IMPROVEMENT + mount.name for mount in ship_stats(build).weapons]


def grantable(build: Build) -> Iterator[tuple[str, str]]:
    parts = [entry.id for entry in build.content if entry.kind == "part"]
    offered = [*improvements(build), *parts]
    if build.rank(CUSTOM):
        offered += SYSTEMS
    for trait in dict.fromkeys([*offered, *build.traits]):
        if trait not in build.rules.banned and (name := ship_label(build.rules, trait)):
            yield trait, name
    yield DAMAGE, "A new weapon's damage"
    yield FIRE_CONTROL, "A new weapon's fire control"

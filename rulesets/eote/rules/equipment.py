"""What is on offer, and a line that describes each piece of gear."""

from collections.abc import Iterator
from typing import TypeVar

from rulesets.core import Build, Content, Entry, Rules
from rulesets.core.gear import Ware
from rulesets.eote.hardware import Armor, Carried, Equipment, Quality, ShipWeapon, Weapon
from rulesets.eote.models import Skill

E = TypeVar("E", bound=Entry)


def offered(build: Build, model: type[E]) -> list[E]:
    """What the campaign allows, and anything else that is already held."""
    return build.unbanned(model)


def quality_name(quality: Quality, rating: int) -> str:
    return f"{quality.name} {rating}" if quality.rated and rating else quality.name


def weapon_line(content: Content, weapon: Weapon | ShipWeapon) -> str:
    brawn = "Brawn + " if isinstance(weapon, Weapon) and weapon.adds_brawn else ""
    parts = [
        f"Damage {brawn}{weapon.damage}" if weapon.damage or brawn else "No damage",
        f"critical {weapon.critical}" if weapon.critical else "no critical",
        weapon.range if weapon.range == "engaged" else f"{weapon.range} range",
        *(quality_name(content.of(Quality)[key], n) for key, n in weapon.qualities.items()),
    ]
    return f"{', '.join(parts)}."


def _ware(entry: Carried, group: str, line: str = "") -> Ware:
    rarity = f"rarity {entry.rarity}{', restricted' * entry.restricted}"
    parts = (line, entry.summary, f"Encumbrance {entry.encumbrance}, {rarity}.")
    summary = " ".join(part for part in parts if part)
    return Ware(entry.id, entry.name, group, entry.price, summary, isinstance(entry, Armor))


def _wares(content: Content) -> Iterator[Ware]:
    for weapon in content.of(Weapon).values():
        yield _ware(weapon, content.of(Skill)[weapon.skill].name, weapon_line(content, weapon))
    for armor in content.of(Armor).values():
        yield _ware(armor, "Armour", f"Soak {armor.soak}, defense {armor.defense}.")
    for equipment in content.of(Equipment).values():
        yield _ware(equipment, "Equipment")


def catalogue(rules: Rules) -> list[Ware]:
    return [ware for ware in _wares(rules.content) if ware.key not in rules.banned]

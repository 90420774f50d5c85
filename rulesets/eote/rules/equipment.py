"""The catalogue of gear, and a line that describes each piece."""

from collections.abc import Iterator

from rulesets.core import Content, Rules
from rulesets.core.gear import Ware
from rulesets.eote.models.equipment import Armor, Carried, Equipment, Quality, Weapon
from rulesets.eote.models.people import Skill
from rulesets.eote.models.ships import ShipWeapon


def quality_name(quality: Quality, rating: int) -> str:
    return f"{quality.name} {rating}" if quality.rated and rating else quality.name


def quality_names(content: Content, weapon: Weapon | ShipWeapon) -> list[str]:
    known = content.of(Quality)
    return [quality_name(known[key], rating) for key, rating in weapon.qualities.items()]


def weapon_line(content: Content, weapon: Weapon | ShipWeapon) -> str:
    if isinstance(weapon, Weapon) and weapon.adds_brawn:
        damage = f"Damage Brawn + {weapon.damage}"
    elif weapon.damage:
        damage = f"Damage {weapon.damage}"
    else:
        damage = "No damage"
    critical = f"critical {weapon.critical}" if weapon.critical else "no critical"
    reach = weapon.range if weapon.range == "engaged" else f"{weapon.range} range"
    return ", ".join([damage, critical, reach, *quality_names(content, weapon)]) + "."


def _ware(entry: Carried, group: str, line: str = "") -> Ware:
    rarity = f"rarity {entry.rarity}"
    if entry.restricted:
        rarity += ", restricted"
    parts = (line, entry.summary, f"Encumbrance {entry.encumbrance}, {rarity}.")
    summary = " ".join(part for part in parts if part)
    return Ware(
        entry.id,
        entry.name,
        group,
        price=entry.price,
        summary=summary,
        wearable=isinstance(entry, Armor),
    )


def _wares(content: Content) -> Iterator[Ware]:
    for weapon in content.of(Weapon).values():
        yield _ware(weapon, content.of(Skill)[weapon.skill].name, weapon_line(content, weapon))
    for armor in content.of(Armor).values():
        yield _ware(armor, "Armour", f"Soak {armor.soak}, defense {armor.defense}.")
    for equipment in content.of(Equipment).values():
        yield _ware(equipment, "Equipment")


def catalogue(rules: Rules) -> list[Ware]:
    return [ware for ware in _wares(rules.content) if ware.key not in rules.banned]

"""The catalogue of gear, and a line that describes each piece."""

from collections.abc import Iterator

from rulesets.core import Content, Rules
from rulesets.core.gear import Ware
from rulesets.eote.gear.wording import all_described
from rulesets.eote.models.attachments import Attachment
from rulesets.eote.models.equipment import Armor, Carried, Equipment, Quality, Weapon
from rulesets.eote.models.people import Skill
from rulesets.eote.models.ships import ShipWeapon

_SHELVES = {
    "weapon": "Weapon attachments",
    "armor": "Armour attachments",
    "equipment": "Equipment attachments",
    "vehicle": "Vehicle attachments",
}


def quality_name(quality: Quality, rating: int) -> str:
    return f"{quality.name} {rating}" if quality.rated and rating else quality.name


def quality_names(content: Content, weapon: Weapon | ShipWeapon | Armor) -> list[str]:
    known = content.of(Quality)
    return [quality_name(known[key], rating) for key, rating in weapon.qualities.items()]


def weapon_line(content: Content, weapon: Weapon | ShipWeapon) -> str:
    if isinstance(weapon, Weapon) and weapon.adds_brawn:
        damage = f"Damage Brawn + {weapon.damage}".replace("+ -", "− ")
    elif weapon.damage:
        damage = f"Damage {weapon.damage}"
    else:
        damage = "No damage"
    critical = f"critical {weapon.critical}" if weapon.critical else "no critical"
    reach = weapon.range if weapon.range == "engaged" else f"{weapon.range} range"
    return ", ".join([damage, critical, reach, *quality_names(content, weapon)]) + "."


def _ware(entry: Carried, group: str, *more: str) -> Ware:
    """Its numbers are left to its figures."""
    rarity = (
        f"Rarity {entry.rarity}, restricted." if entry.restricted else f"Rarity {entry.rarity}."
    )
    summary = " ".join(filter(None, (entry.summary, *more, rarity)))
    wearable = isinstance(entry, Armor)
    return Ware(entry.id, entry.name, group, price=entry.price, summary=summary, wearable=wearable)


def _attachment_ware(content: Content, entry: Attachment) -> Ware:
    more = []
    if entry.sorts:
        more.append(f"Fits: {', '.join(entry.sorts)}.")
    if entry.options:
        more.append(f"Mods: {all_described(content, entry.options)}.")
    if entry.by_silhouette:
        more.append("The price is for each point of silhouette; the rest is paid on fitting it.")
    return _ware(entry, "Crystals" if entry.crystal else _SHELVES[entry.fits], *more)


def _wares(content: Content) -> Iterator[Ware]:
    for weapon in content.of(Weapon).values():
        if not weapon.natural:
            yield _ware(weapon, content.of(Skill)[weapon.skill].name)
    for armor in content.of(Armor).values():
        yield _ware(armor, "Armour")
    for equipment in content.of(Equipment).values():
        yield _ware(equipment, "Cybernetics" if equipment.cybernetic else "Equipment")
    for attachment in content.of(Attachment).values():
        yield _attachment_ware(content, attachment)


def catalogue(rules: Rules) -> list[Ware]:
    return [ware for ware in _wares(rules.content) if ware.key not in rules.banned]

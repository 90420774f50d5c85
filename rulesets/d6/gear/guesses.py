"""Giving an item the numbers that its name, its note or another tool states."""

from contextlib import suppress

from rulesets.core import BadInput, Entry, Item, Rules
from rulesets.core.gear.own_numbers import has_same_numbers, with_numbers
from rulesets.core.gear.pieces import listed_entry
from rulesets.d6.gear import idioms, naming
from rulesets.d6.gear.idioms import Numbers
from rulesets.d6.models import Armour, Weapon

_ENERGY_SKILLS = ("blaster", "lightsaber", "flamethrower")


def guess(rules: Rules, item: Item) -> Item | None:
    """Numbers that were typed on purpose stand, and those beyond the limits are passed over."""
    if item.own or item.kind:
        return None
    with suppress(BadInput):
        guessed = _read(rules, item)
        if not has_same_numbers(guessed, item):
            return guessed
    return None


def _read(rules: Rules, item: Item) -> Item:
    text = idioms.plain(f"{item.name}; {item.note}")
    name = naming.without_asides(item.name)
    listed = listed_entry(rules, item)
    if not item.key:
        entries = [*naming.on_offer(rules, Weapon), *naming.on_offer(rules, Armour)]
        listed = naming.named_within(entries, name, is_all=True)
    weight = idioms.weight_in(text)
    if listed is None or isinstance(listed, Armour):
        is_armour = bool(listed) or naming.sounds_like_armour(name)
        protection = idioms.protection_in(text, is_armour=is_armour)
        if protection or listed:
            return as_armour(rules, item, protection | idioms.penalty_in(text) | weight, listed)
    if listed is None or isinstance(listed, Weapon):
        is_a_weapon = bool(listed or naming.skill_named(name) or _weapon_named(rules, name))
        damage = idioms.damage_in(text, is_a_weapon=is_a_weapon)
        if listed or (damage and (is_a_weapon or not naming.sounds_like_armour(name))):
            return as_weapon(rules, item, damage | idioms.reach_in(text) | weight, listed)
    if weight:
        return with_numbers(rules, item, item.key or "gear", weight)
    return item


def _weapon_named(rules: Rules, name: str) -> Weapon | None:
    weapons = naming.on_offer(rules, Weapon)
    return naming.named_within(weapons, name) or naming.shortened_from(weapons, name)


def as_weapon(rules: Rules, item: Item, numbers: Numbers, listed: Entry | None = None) -> Item:
    """With these numbers over those of the `listed` weapon, or of the one that its name gives."""
    name = naming.without_asides(item.name)
    listed = listed or _weapon_named(rules, name)
    numbers = dict(numbers)
    zones = numbers.pop("blast_damage", ())
    radii = numbers.pop("blast_radius", getattr(listed, "blast_radius", ()))
    if zones and len(zones) == len(radii):
        numbers |= {"blast_damage": zones, "blast_radius": list(radii)}
    if listed:
        return with_numbers(rules, item, listed.id, numbers)
    skill = numbers.get("skill") or naming.skill_named(name)
    if numbers.get("adds_strength") and skill in ("", "blaster"):
        skill = "thrown-weapons" if numbers.get("long") else "melee-combat"
    skill = skill or "blaster"
    usual: Numbers = {"skill": skill, "energy": skill in _ENERGY_SKILLS}
    if skill == "brawling":
        usual["difficulty"] = "very-easy"
    return with_numbers(rules, item, Weapon.kind, usual | numbers)


def as_armour(rules: Rules, item: Item, numbers: Numbers, listed: Entry | None = None) -> Item:
    """As `as_weapon`. Armour that the catalogue lacks stops only what it is said to."""
    name = naming.without_asides(item.name)
    if listed := listed or naming.named_within(naming.on_offer(rules, Armour), name):
        return with_numbers(rules, item, listed.id, numbers)
    return with_numbers(rules, item, Armour.kind, {"physical": "0D", "energy": "0D"} | numbers)

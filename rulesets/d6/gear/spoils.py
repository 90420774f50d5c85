"""What can be taken from a stat line: the weapons that it holds, and the armour that it wears."""

import re
from collections.abc import Iterator

from rulesets.core import Item, Rules
from rulesets.core.encounter import Foe
from rulesets.core.gear import stacks
from rulesets.core.gear.own_numbers import with_numbers
from rulesets.core.importing.names import squashed
from rulesets.d6.attacks.threats import STYLES, Style
from rulesets.d6.gear import naming
from rulesets.d6.gear.idioms import Numbers
from rulesets.d6.models import Armour, Weapon
from rulesets.d6.models.own import MAX_OWN_DICE
from rulesets.d6.rules.codes import DIE, format_code

# What a weapon with no name is called, by its style's first skill. Any other may be bare hands.
_UNNAMED = {
    "blaster": "Blaster",
    "firearms": "Firearm",
    "melee-combat": "Vibro weapon",
    "lightsaber": "Lightsaber",
    "grenade": "Grenade",
}


def spoils(rules: Rules, foe: Foe) -> stacks.Gear:
    if foe.kind != "person":
        return ()
    found = list(_weapons(rules, foe))
    is_a_beast = bool(foe.weapons) and all(naming.is_natural(arm.name) for arm in foe.weapons)
    if foe["armour"] or foe["physical"]:
        listed = _armour_named(rules, foe)
        if listed or not is_a_beast:  # whose armour is its hide
            found.append(_armour(rules, foe, listed))
    gear: stacks.Gear = ()
    for item in found:
        gear, _ = stacks.put(gear, item)
    return gear


def _weapons(rules: Rules, foe: Foe) -> Iterator[Item]:
    for arm in foe.arms:
        armed = foe.using(arm)
        style = STYLES[armed["style"]]
        if style.power:
            continue
        name = arm.name if foe.weapons else _UNNAMED.get(style.skills[0], "")
        listed = naming.named_within(naming.on_offer(rules, Weapon), name)
        if "brawling" in style.skills:
            # Too many blows have a name for any to be an item, unless it is plainly a weapon.
            is_held = naming.skill_named(name) not in ("", "brawling")
        else:
            is_held = not naming.is_natural(name)
        if listed or is_held:
            yield _weapon(rules, armed, Item(name=name), style, listed)


def _weapon(rules: Rules, armed: Foe, item: Item, style: Style, listed: Weapon | None) -> Item:
    """A stat line's damage in melee has its Strength in it, unless it is a lightsaber's."""
    skill = _skill_of(item.name, style)
    adds_strength = listed.adds_strength if listed else skill == "melee-combat"
    pips = armed["damage"]
    if adds_strength and pips >= armed["strength"]:
        pips -= armed["strength"]
    else:
        adds_strength = False
    numbers: Numbers = {"damage": format_code(pips), "adds_strength": adds_strength}
    if listed:
        return with_numbers(rules, item, listed.id, numbers)
    numbers |= {"skill": skill, "energy": style.energy, "difficulty": style.melee or "moderate"}
    return with_numbers(rules, item, Weapon.kind, numbers)


def _skill_of(name: str, style: Style) -> str:
    usual = [skill for skill in style.skills if skill != "brawling"]
    named = naming.skill_named(name)
    return named if named in usual else usual[0]


def _armour_named(rules: Rules, foe: Foe) -> Armour | None:
    """A stormtrooper wears stormtrooper armor, and a note may name any."""
    armours = naming.on_offer(rules, Armour)
    wearers = squashed(f"{foe.name} {foe.model}")
    for armour in armours:
        wearer = squashed(armour.name).removesuffix("armor")
        if wearer and wearer in wearers:
            return armour
    noted = (naming.named_within(armours, clause) for clause in re.split(r"[.,;]", foe.note))
    return next(filter(None, noted), None)


def _armour(rules: Rules, foe: Foe, listed: Armour | None) -> Item:
    physical = min(foe["armour"] + foe["physical"], MAX_OWN_DICE * DIE)
    numbers = {"physical": format_code(physical), "energy": format_code(foe["armour"])}
    if listed:
        return with_numbers(rules, Item(name=listed.name), listed.id, numbers)
    wearer = re.sub(r" \d+$", "", foe.name)
    return with_numbers(rules, Item(name=f"{wearer} armor"), Armour.kind, numbers)

"""Numbers for an item that has none yet: from its own words, or from a fallen stat line."""

import re
from collections.abc import Iterator
from typing import Any

from rulesets.core import BadInput, Rules
from rulesets.core.build import ITEM_NAME_LENGTH, Item
from rulesets.core.encounter import Foe, Rated
from rulesets.core.gear import stacks, wares_under
from rulesets.core.gear.catalogue import listed_item
from rulesets.core.gear.natural_weapons import is_natural
from rulesets.core.gear.own_numbers import with_numbers
from rulesets.core.importing.names import squashed
from rulesets.ush.encounter import stat_lines
from rulesets.ush.encounter.weapon_kinds import WeaponKind, weapon_kind
from rulesets.ush.models import Weapon

_DAMAGE = re.compile(
    r"(?:\bdamage:? ?|\((?=\d\d?\*?(?:/\d\d?)?\)))(\d\d?)(?!\w)(\*)?(?:/(\d\d?)\b)?", re.IGNORECASE
)
_ACCURACY = re.compile(r"\baccuracy:? \+?(\d\d?)\b|\+(\d\d?) (?:dice|accuracy)\b", re.IGNORECASE)
_RATING = re.compile(r"\b(?:armou?r|rating)(?::? ?| \()(\d\d?)\b", re.IGNORECASE)
# The words that tell of a type of weapon. Earlier ones go first.
_TYPES = {
    "lightsabre": r"lightsab(re|er)",
    "heavy": r"launcher|cannon|rocket|emplaced|repeater",
    "rifle": r"rifle|carbine|bowcaster",
    "pistol": r"pistol|blaster|gun",
}
_MOST_DAMAGE = 50


def guess(rules: Rules, item: Item) -> Item | None:
    """From words such as `Old bowcaster (4*)`, `damage 3` or `armour rating 2`."""
    if not item.is_plain:
        return None
    text = f"{item.name}; {item.note}"
    rating = _RATING.search(text)
    numbers = _weapon_numbers(text)
    listed = item.key or _listed_within(rules, item.name)
    try:
        if rating and not listed and "damage" not in text.lower():
            return with_numbers(rules, item, "armour", {"rating": int(rating[1])})
        if numbers and listed:
            guessed = with_numbers(rules, item, listed, numbers)
            return None if guessed == item else guessed
        if "damage" in numbers and (_type_in(text) or re.search(r"damage|\d\*", text.lower())):
            return with_numbers(
                rules, item, "weapon", numbers | {"type": _type_in(text) or "melee"}
            )
    except BadInput:
        pass  # a number that is out of range was about something else
    return None


def _weapon_numbers(text: str) -> dict[str, Any]:
    numbers: dict[str, Any] = {}
    if damage := _DAMAGE.search(text):
        numbers["damage"] = int(damage[1])
        if damage[2]:
            numbers["star"] = True
        if damage[3]:
            numbers["area_damage"] = int(damage[3])
    if accuracy := _ACCURACY.search(text):
        numbers["accuracy"] = int(accuracy[1] or accuracy[2])
    return numbers


def _type_in(text: str) -> str:
    """The type of weapon that some words tell of, if they do."""
    found = (name for name, words in _TYPES.items() if re.search(words, text, re.IGNORECASE))
    return next(found, "")


def _listed_within(rules: Rules, name: str) -> str:
    """The key of the listed weapon with the longest name that is part of this one."""
    written = squashed(name)
    wares = [ware for ware in wares_under(rules).values() if squashed(ware.name)]
    within = [ware for ware in wares if squashed(ware.name) in written]
    if not within:
        return ""
    return max(within, key=lambda ware: len(ware.name)).key


def spoils(rules: Rules, foe: Foe) -> list[Item]:
    """A group leaves one of each for every member. A droid's armour is its own body."""
    if foe.kind in stat_lines.SHIPS:
        return []
    found = list(_weapons_of(rules, foe))
    if foe["rating"] and not foe["droid"]:
        name = f"{_wearer(foe)} armour"[:ITEM_NAME_LENGTH]
        found.append(with_numbers(rules, Item(name=name), "armour", {"rating": foe["rating"]}))
    gear: stacks.Gear = ()
    for item in found:
        gear, _ = stacks.put(gear, item.but(quantity=foe["count"] or 1))
    return list(gear)


def _wearer(foe: Foe) -> str:
    """Numbered copies leave the same armour. One that was renamed does not give away what it is."""
    name = foe.name
    if foe.model and name.startswith(foe.model):
        name = foe.model
    return f"{name}’" if name.endswith("s") else f"{name}’s"


def _weapons_of(rules: Rules, foe: Foe) -> Iterator[Item]:
    for rated in foe.arms:
        armed = foe.using(rated)
        kind = weapon_kind(armed)
        is_cut = foe["disarmed"] and kind.can_be_cut
        is_a_thing = kind.threat in ("gun", "armed") and not is_natural(rated.name)
        if is_a_thing and not is_cut:
            yield _weapon(rules, foe, rated, kind, min(armed["damage"], _MOST_DAMAGE))


def _weapon(rules: Rules, foe: Foe, rated: Rated, kind: WeaponKind, damage: int) -> Item:
    """The listed weapon of that name or, for a stat line that names none, with those numbers."""
    numbers: dict[str, Any] = {
        "damage": damage,
        "burst": kind.burst,
        "area_damage": damage // 2 if kind.area else 0,
        "dodge_penalty": kind.dodge_penalty,
        "slow": kind.slow,
        "ignores_armour": kind.piercing,
        "sabre_safe": kind.sabre_safe,
    }
    listed = [one for one in rules.content.of(Weapon).values() if one.id in wares_under(rules)]
    for one in listed:
        if foe.weapons and squashed(rated.name) in (squashed(one.name), f"{squashed(one.name)}s"):
            # A stat line's kind is Gun unless its GM says otherwise, so it says only what it adds.
            stated = {name: value for name, value in numbers.items() if value or name == "damage"}
            return with_numbers(rules, listed_item(rules, one.id), one.id, stated)
    alike = [one for one in listed if _has_numbers(one, kind, numbers)]
    name = (foe.weapons and rated.name[:ITEM_NAME_LENGTH]) or kind.name
    if alike and not foe.weapons:
        return listed_item(rules, alike[0].id)
    if alike:
        return listed_item(rules, alike[0].id).but(name=name)
    return with_numbers(rules, Item(name=name), "weapon", numbers | {"type": _type(kind, name)})


def _has_numbers(weapon: Weapon, kind: WeaponKind, numbers: dict[str, Any]) -> bool:
    if weapon.ranged != kind.ranged or (weapon.type == "lightsabre") != kind.is_sabre:
        return False
    return all(getattr(weapon, name) == number for name, number in numbers.items())


def _type(kind: WeaponKind, name: str) -> str:
    if kind.is_sabre:
        return "lightsabre"
    if not kind.ranged:
        return "melee"
    if kind.area or kind.slow:
        return "heavy"
    named = _type_in(name)
    if named in ("heavy", "rifle"):
        return named
    return "rifle" if kind.burst else "pistol"

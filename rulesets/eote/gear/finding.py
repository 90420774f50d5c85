"""Items from elsewhere: a stat line's weapons and armour, and numbers typed in a name or a note."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from rulesets.core import BadInput, Item, Rules
from rulesets.core.build import ITEM_NAME_LENGTH
from rulesets.core.encounter import Foe
from rulesets.core.gear import stacks
from rulesets.core.gear.own_numbers import has_same_numbers, with_numbers
from rulesets.core.gear.pieces import piece_of
from rulesets.core.traits import slug
from rulesets.eote.encounter.kinds import MELEE, PISTOL, RIFLE, TRIGGERS
from rulesets.eote.models.equipment import Armor, Quality, Weapon

G = TypeVar("G", Weapon, Armor)

_PART_OF_THE_BODY = re.compile(
    r"\b(attack|beak|bite|brawl|breath|claws?|fangs?|fists?|force (?!pike)\w+|hooves|horns?|jaws?|"
    r"kick|pincers?|punch|slam|spit|stinger|tail|talons?|teeth|tentacles?|trample|tusks?|unarmed)\b",
    re.IGNORECASE,
)
_A_SETTING = re.compile(r"\b(on|for|to) stun\b|\bstun setting\b|\(stun\)", re.IGNORECASE)
_A_LIGHTSABER = re.compile(r"lightsab(er|re)|shoto", re.IGNORECASE)
_BY_STYLE = {
    PISTOL: {"skill": "ranged-light", "range": "medium", "encumbrance": 1},
    RIFLE: {"skill": "ranged-heavy", "range": "long", "encumbrance": 4},
    MELEE: {"skill": "melee", "range": "engaged", "encumbrance": 2},
}
_QUALITIES = TRIGGERS | {
    "pierce": "pierce",
    "vicious": "vicious",
    "stun": "stun-damage",
    "ammo": "limited-ammo",
    "slow": "slow-firing",
}


def _named_in(rules: Rules, model: type[G], text: str) -> G | None:
    """The entry with the longest name that is in the text."""
    words = f"-{slug(text)}-"
    named = [one for one in rules.content.of(model).values() if f"-{slug(one.name)}-" in words]
    allowed = (one for one in named if one.id not in rules.banned)
    return max(allowed, key=lambda one: len(one.name), default=None)


# A stat line's


def spoils(rules: Rules, foe: Foe) -> list[Item]:
    """A group leaves one of each for every member."""
    if foe.kind in ("", "ship"):
        return []
    things = [rated for rated in foe.weapons if not _PART_OF_THE_BODY.search(rated.name)]
    # "Rifle on stun" is the rifle again, unless it is all that is listed.
    things = [rated for rated in things if not _A_SETTING.search(rated.name)] or things
    found = [_weapon(rules, foe.using(rated), rated.name) for rated in things]
    if things:  # a beast's soak is its hide
        found += _armor(rules, foe)
    gear: stacks.Gear = ()
    for item in found:
        gear, _ = stacks.put(gear, item.but(quantity=foe["count"] or 1))
    return list(gear)


def _weapon(rules: Rules, armed: Foe, name: str) -> Item:
    """A stat line has room for few qualities, so those that it omits stay as listed."""
    listed = _named_in(rules, Weapon, name)
    qualities = {key: armed[stat] for stat, key in _QUALITIES.items() if armed[stat]}
    if _A_SETTING.search(name) and qualities.pop("stun-damage", 0):
        qualities["stun-setting"] = 1
    numbers: dict[str, Any] = {"damage": armed["damage"], "critical": armed["critical"]}
    if listed:
        adds_brawn = listed.adds_brawn
        numbers["qualities"] = listed.qualities | qualities
    else:
        numbers |= _BY_STYLE.get(armed["style"], _BY_STYLE[PISTOL]) | {"qualities": qualities}
        if _A_LIGHTSABER.search(name):
            numbers["skill"] = "lightsaber"
        adds_brawn = numbers["adds_brawn"] = numbers["skill"] == "melee"
    if adds_brawn:
        numbers["damage"] = max(armed["damage"] - armed["rating"], 0)
    if listed and slug(name) == slug(listed.name):
        name = listed.name
    item = Item(name=name[:ITEM_NAME_LENGTH], price=listed.price if listed else 0)
    return with_numbers(rules, item, listed.id if listed else Weapon.kind, numbers)


def _armor(rules: Rules, foe: Foe) -> Iterator[Item]:
    """What its note names. Failing that, its soak less Brawn, if a melee weapon tells its Brawn."""
    if listed := _named_in(rules, Armor, foe.note):
        yield Item(key=listed.id, name=listed.name, price=listed.price)
        return
    melee = (armed for armed in map(foe.using, foe.arms) if armed["style"] == MELEE)
    brawn = next((armed["rating"] for armed in melee), None)
    if brawn is not None and foe["soak"] > brawn:
        # The library's name is a secret, unless the name at the table already tells it.
        wearer = foe.model if foe.model and foe.name.startswith(foe.model) else foe.name
        item = Item(name=f"Armour of {wearer}"[:ITEM_NAME_LENGTH])
        soak = min(foe["soak"] - brawn, 10)
        numbers = {"soak": soak, "defense": foe["defense"], "encumbrance": 2 * soak}
        yield with_numbers(rules, item, Armor.kind, numbers)


# Typed


def _typed(text: str, labels: str) -> re.Match[str] | None:
    """`damage 7`, `Damage: +2` or `dam Brawn+2`."""
    pattern = rf"\b(?:{labels})\b\.?:? *(?P<adds>(?:br(?:awn)?)? *\+)? *(?P<number>\d{{1,3}})\b"
    return re.search(pattern, text, re.IGNORECASE | re.ASCII)


def _typed_numbers(text: str, **labels: str) -> dict[str, Any]:
    found = {name: _typed(text, words) for name, words in labels.items()}
    return {name: int(match["number"]) for name, match in found.items() if match}


def _typed_qualities(rules: Rules, text: str) -> dict[str, int]:
    found = {}
    for key, quality in rules.content.of(Quality).items():
        name = re.escape(quality.name)
        if quality.rated and (match := _typed(text, name)):
            found[key] = int(match["number"])
        elif not quality.rated and re.search(rf"\b{name}\b", text, re.IGNORECASE):
            found[key] = 1
    return found


def guess(rules: Rules, item: Item) -> Item | None:
    """For something that has no own numbers yet, such as `Old rifle (damage 8, crit 4)`."""
    if item.own or item.kind:
        return None
    text = f"{item.name} {item.note}"
    piece = piece_of(rules, item)
    known = piece.base if piece else None
    shared = _typed_numbers(text, encumbrance="enc|encumbrance", hard_points="hp|hard points")
    as_weapon = _typed_numbers(text, damage="dam|dmg|damage", critical="crit|critical")
    as_armor = _typed_numbers(text, soak="soak", defense="def|defense|defence")
    guessed = item
    with suppress(BadInput):
        if as_weapon and isinstance(known, Weapon | None):
            listed = known or _named_in(rules, Weapon, item.name)
            numbers = shared | _weapon_numbers(rules, text, listed, as_weapon)
            guessed = with_numbers(rules, item, listed.id if listed else Weapon.kind, numbers)
        elif as_armor and isinstance(known, Armor | None):
            suit = known or _named_in(rules, Armor, item.name)
            guessed = with_numbers(rules, item, suit.id if suit else Armor.kind, shared | as_armor)
    return None if has_same_numbers(guessed, item) else guessed


def _weapon_numbers(
    rules: Rules, text: str, listed: Weapon | None, numbers: dict[str, Any]
) -> dict[str, Any]:
    damage = _typed(text, "dam|dmg|damage")
    adds = bool(damage and damage["adds"])
    band = re.search(r"\b(short|medium|long|extreme)(?= range|\s*[,;)]|\s*$)", text, re.IGNORECASE)
    numbers = numbers | {"qualities": _typed_qualities(rules, text)}
    if listed:
        numbers["qualities"] = listed.qualities | numbers["qualities"]
        if adds and not listed.adds_brawn:  # on a blaster, "damage +1" is one more than listed
            numbers["damage"] += listed.damage
        elif damage and not adds:
            numbers["adds_brawn"] = False
    elif _A_LIGHTSABER.search(text):
        numbers["skill"] = "lightsaber"
    elif adds and not band and not re.search(r"blaster|pistol|rifle|gun", text, re.IGNORECASE):
        numbers |= {"skill": "melee", "adds_brawn": True}
    elif adds:
        raise BadInput("Nothing says what that damage is added to.")
    elif re.search(r"rifle|carbine|bow", text, re.IGNORECASE):
        numbers |= {"skill": "ranged-heavy", "range": "long"}
    else:
        numbers |= {"skill": "ranged-light", "range": "medium"}
    if band:
        numbers["range"] = band[1].lower()
    return numbers

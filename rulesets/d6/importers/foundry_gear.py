"""A Foundry actor's weapons, armour and gear, with the numbers that its items state."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rulesets.core import BadInput, Item
from rulesets.core.build import MAX_AMOUNT
from rulesets.core.gear import Ware
from rulesets.core.gear.catalogue import wares_under
from rulesets.core.gear.own_numbers import marks
from rulesets.core.gear.pieces import listed_entry, piece_of
from rulesets.core.importing import Reading, gear
from rulesets.core.importing.documents import at, whole_at, words_at
from rulesets.core.importing.reading import MAX_RATING, brief
from rulesets.d6.gear import guesses
from rulesets.d6.gear.idioms import Numbers
from rulesets.d6.importers.foundry_numbers import ask_about
from rulesets.d6.rules.codes import format_code, parse_code

KINDS = ("weapon", "armor", "gear", "cybernetic")
_RANGES = ("short", "medium", "long")
_FIELDS = {
    "ammo": "ammo",
    "damage.score": "damage",
    "pr": "physical",
    "er": "energy",
    **{f"range.{band}": band for band in _RANGES},
}


def read_item(reading: Reading, wares: dict[str, Ware], kind: str, name: str, body: Any) -> None:
    ware = gear.ware_for(wares, name)
    name = ware.name if ware else name
    note = words_at(body, "description")
    quantity = max(whole_at(body, "quantity", MAX_AMOUNT) or 1, 1)
    worn = at(body, "equipped.value") is not False
    item = Item(key=ware.key if ware else "", name=name, note=reading.fitted(note))
    try:
        stated = _with_stated_numbers(reading, item, kind, body)
    except BadInput as error:
        reading.say("differs", f"The numbers of {brief(name)} are left out. {error}")
        stated = None
    if stated is None:
        gear.carry(reading, name, ware, quantity, note, worn=worn)
    else:
        _report(reading, item, stated)
        gear.add(reading, stated.but(quantity=quantity), worn=worn)
    carried = stated or next((one for one in reversed(reading.gear) if one.name == name), item)
    ask_about(reading, body, _used(reading, carried, body), name)


def _used(reading: Reading, item: Item, body: Any) -> Iterator[str]:
    """The paths of the numbers that the item has, whether from the source or from the rules."""
    yield from ("description", "quantity")
    if words_at(body, "rof") == "1":  # every weapon's, here
        yield "rof"
    if (ware := wares_under(reading.rules).get(item.key)) and ware.price == at(body, "cost"):
        yield "cost"
    piece = piece_of(reading.rules, item)
    for path, field in _FIELDS.items():
        ours = getattr(piece.entry, field, None) if piece else None
        if isinstance(ours, str):
            ours = parse_code(ours)
        if str(ours) == words_at(body, path):
            yield path


def _with_stated_numbers(reading: Reading, item: Item, kind: str, body: Any) -> Item | None:
    listed = listed_entry(reading.rules, item)
    if listed and listed.kind != kind.replace("armor", "armour"):
        return None
    if kind == "armor" and (numbers := _protection(body)):
        return guesses.as_armour(reading.rules, item, numbers, listed)
    if kind == "weapon" and (numbers := _weapon_numbers(reading, body)):
        return guesses.as_weapon(reading.rules, item, numbers, listed)
    return None


def _report(reading: Reading, written: Item, stated: Item) -> None:
    """What the source did not say is a guess: the entry behind a name, or a weapon's sort."""
    own = ", ".join(f"{mark.label} {mark.after}" for mark in marks(reading.rules, stated))
    listed = listed_entry(reading.rules, stated)
    name = brief(written.name)
    if listed and not written.key:
        but = f", but {own}" if own else ""
        reading.say("guessed", f"“{name}” has the numbers of {listed.name}{but}.")
    elif stated.kind == "weapon":
        reading.say("guessed", f"“{name}” has its own numbers: {own}.")


def _count(body: Any, path: str) -> int:
    """0 for what is left blank or is a formula, as a thrown weapon's range may be."""
    with suppress(BadInput):
        return max(whole_at(body, path, MAX_RATING) or 0, 0)
    return 0


def _protection(body: Any) -> Numbers:
    physical = _count(body, "pr")
    energy = _count(body, "er")
    if not (physical or energy):
        return {}
    return {"physical": format_code(physical), "energy": format_code(energy)}


def _weapon_numbers(reading: Reading, body: Any) -> Numbers:
    damage = _count(body, "damage.score")
    if not damage:
        return {}
    numbers: Numbers = {"damage": format_code(damage)}
    if skill := reading.exact(words_at(body, "stats.skill"), "skill"):
        numbers["skill"] = skill.key
    if (sort := words_at(body, "damage.type")) in ("e", "p"):
        numbers["energy"] = sort == "e"
    ranges = [_count(body, f"range.{band}") for band in _RANGES]
    if ranges[-1] and ranges == sorted(ranges) and words_at(body, "subtype") != "Melee":
        numbers |= zip(_RANGES, ranges, strict=True)
    # A count of shots would make a grenade a launcher.
    if (ammo := _count(body, "ammo")) > 1 and words_at(body, "subtype") == "Ranged":
        numbers["ammo"] = ammo
    return numbers | _strength(body, numbers.get("skill", ""))


def _strength(body: Any, skill: str) -> Numbers:
    """Older files have no switch for it: there, every melee weapon but a lightsaber adds it."""
    switch = at(body, "damage.str")
    if at(body, "damage.muscle") is True:
        return {"adds_strength": True}
    if words_at(body, "subtype") != "Melee":
        return {}
    if isinstance(switch, bool):
        return {"adds_strength": switch}
    return {"adds_strength": True} if skill in ("melee-combat", "brawling") else {}

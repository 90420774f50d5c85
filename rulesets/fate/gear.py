"""Gear in Fate: its answers to the shared Gear tab and stash. There is no catalogue."""

import re
from collections.abc import Mapping, Sequence

from rulesets.core import BadInput, Build, Entry, Rules
from rulesets.core.build import ITEM_NAME_LENGTH, Item
from rulesets.core.encounter import Foe
from rulesets.core.gear import stacks
from rulesets.core.gear.natural_weapons import is_natural
from rulesets.core.gear.outfitter import Figure, ItemKind, Outfitter
from rulesets.core.gear.own_numbers import with_numbers
from rulesets.core.gear.pieces import Piece, pieces_of
from rulesets.fate.attacks import threats
from rulesets.fate.models import Armour, Weapon

_VALUE = re.compile(r"\b(weapon|armou?r)(?: ?: ?| )\+?(\d\d?)\b", re.IGNORECASE)
_SABER = re.compile(r"sab(er|re)", re.IGNORECASE)
_CLOSE = re.compile(r"blade|knife|sword|axe|pike|staff|club|baton|spear|dagger", re.IGNORECASE)
_ATTACKS = {threat.number: attack for attack, threat in threats.OF_WEAPONS.items()}


class FateOutfitter(Outfitter):
    kinds = {
        "weapon": ItemKind(Weapon, "weapon", {"value": "Weapon", "attack": "Attack"}),
        "armour": ItemKind(Armour, "armour", {"value": "Armor"}, ("Worn", "Wear")),
    }

    def figures(self, build: Build, piece: Piece[Entry]) -> Sequence[Figure]:
        entry = piece.entry
        if not isinstance(entry, Weapon | Armour):
            return ()
        label = self.kinds[entry.kind].fields["value"]
        found = [Figure(label, entry.value, entry.value, tuple(piece.working("value")))]
        if isinstance(entry, Weapon):
            found.append(Figure("Attack", entry.attack.capitalize()))
        return found

    def purpose(self, piece: Piece[Entry]) -> str:
        if isinstance(piece.entry, Weapon):
            return piece.entry.attack
        return "armour" if isinstance(piece.entry, Armour) else ""

    def damage(self, build: Build) -> Mapping[str, int | str]:
        """Each one's Weapon value."""
        return {piece.item.name: piece.entry.value for piece in pieces_of(build, Weapon)}

    def guess(self, rules: Rules, item: Item) -> Item | None:
        """From words such as `Weapon:2` or `Armor 1`."""
        text = f"{item.name}; {item.note}"
        found = _VALUE.search(text)
        if found is None or not item.is_plain:
            return None
        value = int(found[2])
        try:
            if found[1].lower() != "weapon":
                return with_numbers(rules, item, "armour", {"value": value})
            return with_numbers(rules, item, "weapon", {"value": value, "attack": _attack_in(text)})
        except BadInput:
            return None

    def spoils(self, rules: Rules, foe: Foe) -> Sequence[Item]:
        """A mob leaves one for every member, and names its weapons in the plural."""
        gear: stacks.Gear = ()
        if foe.kind == "ship":
            return gear
        for rated in foe.weapons:
            attack = _ATTACKS.get(rated.stats.get("threat", 0))
            if attack is None or is_natural(rated.name):
                continue
            item = Item(name=rated.name[:ITEM_NAME_LENGTH] or "Weapon")
            if foe.kind == "mob":
                item = Item(name=_singular(item.name), quantity=foe["count"] or 1)
            numbers = {"value": rated.stats.get("weapon", 0), "attack": attack}
            gear, _ = stacks.put(gear, with_numbers(rules, item, "weapon", numbers))
        return gear


def _attack_in(text: str) -> str:
    if _SABER.search(text):
        return "lightsaber"
    return "close" if _CLOSE.search(text) else "ranged"


def _singular(name: str) -> str:
    """Only a plain plural is changed, so that no word is spoilt."""
    if re.search(r"\w([^\Wsuie]|[^\Wvhsi]e)s$", name):
        return name[:-1]
    return name

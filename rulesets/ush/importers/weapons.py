"""The weapon in a character's hand, once their gear has been read."""

import re

from rulesets.core import Item, Rules
from rulesets.core.gear.pieces import piece_of
from rulesets.core.importing import Reading, gear, markup
from rulesets.core.importing.item_words import name_and_aside
from rulesets.core.importing.names import squashed
from rulesets.core.importing.reading import brief
from rulesets.ush.importers.meanings import InHand
from rulesets.ush.models import Weapon

_BARE_DAMAGE = re.compile(r"\((?=\d\d?\*?(?:/\d\d?)?\))")


def with_damage_named(written: str, rules: Rules) -> str:
    """A number alone in brackets is a weapon's damage, as in `Old bowcaster (4*)`."""
    if not _BARE_DAMAGE.search(written):
        return written
    guessed = rules.ruleset.gear.guess(rules, Item(name=brief(markup.unmasked(written))))
    label = "armour rating" if guessed and guessed.kind == "armour" else "damage"
    return _BARE_DAMAGE.sub(f"({label} ", written) if guessed else written


def take_in_hand(reading: Reading, hand: InHand) -> str:
    """Put the weapon in hand, and say in a few words what it was taken for."""
    name = markup.unmasked(hand.written)
    if hand.carried:
        _take_carried(reading, name)
    elif hand.own or reading.exact(name, Weapon.kind):
        weapon = reading.entry(Weapon, name)
        reading.play["weapon"] = weapon.key
        if weapon.id in reading.brewed:
            reading.default(f"{weapon.name}'s damage", weapon.damage)
        if hand.own:
            _keep_listed_in_hand(reading)
    else:
        _take_typed(reading, with_damage_named(hand.written, reading.rules))
    return f"In hand: {brief(name)}"


def _take_typed(reading: Reading, written: str) -> None:
    """A weapon that the rules do not list is an item, unless the gear has it already."""
    plain = squashed(markup.unmasked(written))
    names = [item.name for item in reading.gear if squashed(item.name) == plain]
    if not names:
        before = list(reading.gear)
        gear.read_listed(reading, gear.catalogue(reading), written, guessing=True)
        names = [item.name for item in reading.gear if item not in before]
    _take_carried(reading, names[0] if names else markup.unmasked(name_and_aside(written)[0]))


def _take_carried(reading: Reading, name: str) -> None:
    found = (piece_of(reading.rules, item) for item in reading.gear if item.name == name)
    piece = next(found, None)
    if piece and isinstance(piece.entry, Weapon):
        reading.play["weapon"] = piece.entry.key
    else:
        reading.say("differs", f"{brief(name)} has no numbers here, so the hands are bare.")


def _keep_listed_in_hand(reading: Reading) -> None:
    """The first carried copy of a listed weapon would take its place, so it becomes a later one."""
    key = f"weapon:{reading.play.get('weapon')}"
    last = max((item.tag for item in reading.gear), default=1)
    for place, item in enumerate(reading.gear):
        if item.key == key and item.tag == 1:
            reading.gear[place] = item.but(tag=last + 1)

"""A weapon's damage. It is kept in `Item.condition`, so a damaged one joins no sound stack."""

from collections.abc import Iterator

from rulesets.core import Item
from rulesets.core.overruling import Breach
from rulesets.eote.rules.dice import Modifier

DAMAGED = "damaged"
LEVELS = ("Undamaged", "Minor damage", "Moderate damage", "Major damage")
EFFECTS = ("", "a setback on its attacks", "its attacks are a step harder", "it cannot be used")
WORST = len(LEVELS) - 1
UNUSABLE = Breach("A broken weapon", "It has major damage. Repair it on the Gear tab.")


def level_of(item: Item) -> int:
    return min(max(item.condition.get(DAMAGED, 0), 0), WORST)


def at_level(item: Item, level: int) -> Item:
    condition = {**item.condition, DAMAGED: min(level, WORST)}
    return item.but(condition={name: number for name, number in condition.items() if number})


def dice(item: Item) -> Iterator[Modifier]:
    if level := level_of(item):
        yield Modifier(LEVELS[level], "setback" if level == 1 else "difficulty", 1)


def breaches(item: Item) -> Iterator[Breach]:
    if level_of(item) == WORST:
        yield UNUSABLE

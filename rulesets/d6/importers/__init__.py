"""Readers for the formats that hold a D6 character: pasted stat blocks and Foundry actors.

Each gathers the source's totals, which `character` turns into traits. The app reaches them
through the ruleset's `importers`.
"""

from rulesets.core import Rules
from rulesets.core.importers import Importers
from rulesets.core.importing import Reader
from rulesets.d6.importers import foundry, stat_block
from rulesets.d6.ships.stats import CUSTOM, DAMAGE, FIRE_CONTROL, WEAPON_IMPROVEMENT
from rulesets.d6.ships.traits import SHIP_KINDS, SYSTEMS

__all__ = ["READERS", "ship_traits"]

READERS = (
    Reader("D6 stat block", stat_block.likeness, stat_block.read, typed=True),
    Reader("Foundry od6s actor", foundry.likeness, foundry.read),
)

_OF_A_WEAPON = {
    WEAPON_IMPROVEMENT: " damage improvement",
    DAMAGE: " damage",
    FIRE_CONTROL: " fire control",
}


def ship_traits(rules: Rules, label: str) -> list[str]:
    """The ids that a line of a ship's sheet might stand for."""
    entries = [entry.id for entry in rules.content if entry.kind in SHIP_KINDS]
    weapons = [kind + label[: -len(ending)] for kind, ending in _OF_A_WEAPON.items()]
    return [*entries, CUSTOM, *SYSTEMS, *weapons]


IMPORTERS = Importers(readers=READERS, ship_traits=ship_traits)

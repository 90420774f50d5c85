"""Gear and credits, the same in every game. A game's own part is its `Outfitter`.

Games and the app import from the modules here. The names below are the first release's.
"""

from rulesets.core.gear.actions import GEAR_ACTIONS, buy, drop, equip, move_credits
from rulesets.core.gear.catalogue import CREDITS, Ware, wares, wares_under
from rulesets.core.gear.drafts import edit_gear, gear_cost, gear_sections
from rulesets.core.gear.stacks import MAX_QUANTITY

__all__ = [
    "CREDITS",
    "GEAR_ACTIONS",
    "MAX_QUANTITY",
    "Ware",
    "buy",
    "drop",
    "edit_gear",
    "equip",
    "gear_cost",
    "gear_sections",
    "move_credits",
    "wares",
    "wares_under",
]

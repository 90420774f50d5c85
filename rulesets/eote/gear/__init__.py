"""Gear in Edge of the Empire: the game's answers to the shared Gear tab, shop and stash."""

from collections.abc import Sequence

from rulesets.core import Build, Entry
from rulesets.core.gear.outfitter import Figure, ItemKind, Outfitter
from rulesets.core.gear.pieces import Piece
from rulesets.eote.gear import figures
from rulesets.eote.models.equipment import Armor, Equipment, Weapon

_WEAPON_FIELDS = {
    "skill": "Skill",
    "damage": "Damage",
    "adds_brawn": "Adds to Brawn",
    "critical": "Critical",
    "range": "Range",
    "thrown": "Thrown",
    "encumbrance": "Encumbrance",
    "hard_points": "Hard points",
    "qualities": "Qualities",
}
_ARMOR_FIELDS = {
    "soak": "Soak",
    "defense": "Defense",
    "encumbrance": "Encumbrance",
    "hard_points": "Hard points",
}
_EQUIPMENT_FIELDS = {"encumbrance": "Encumbrance", "capacity": "Carries"}


class EdgeOutfitter(Outfitter):
    kinds = {
        "weapon": ItemKind(Weapon, "weapon", _WEAPON_FIELDS),
        "armor": ItemKind(Armor, "armour", _ARMOR_FIELDS, wearing=("Worn", "Wear")),
        "equipment": ItemKind(Equipment, "equipment", _EQUIPMENT_FIELDS),
    }

    def figures(self, build: Build, piece: Piece[Entry]) -> Sequence[Figure]:
        return figures.of(build, piece)

    def purpose(self, piece: Piece[Entry]) -> str:
        if isinstance(piece.entry, Weapon):
            return piece.entry.skill
        if isinstance(piece.entry, Armor):
            return "armor"
        return ""

"""The game's answers to the shared Gear tab, shop and stash. Each is handed to its own module."""

from collections.abc import Iterable, Mapping, Sequence

from rulesets.core import Build, Entry, Item, Problem, Rules
from rulesets.core.choices import Section
from rulesets.core.encounter import Foe
from rulesets.core.gear.outfitter import Condition, Figure, ItemKind, Load, Outfitter
from rulesets.core.gear.pieces import Piece, pieces_of
from rulesets.core.play import Panel, Scene, State, read_state
from rulesets.eote.builder.sections.gear import gear_sections
from rulesets.eote.gear import figures, finding, limits, loads, numbers, prices, wear
from rulesets.eote.gear.attached import lacks_crystal
from rulesets.eote.models.equipment import Armor, Equipment, Weapon
from rulesets.eote.play import handing_over
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.panels.gear import GearPanel
from rulesets.eote.play.state import PlayState

_OF_ALL = {"encumbrance": "Encumbrance", "hard_points": "Hard points"}
_OF_WEAPONS = {
    "skill": "Skill",
    "damage": "Damage",
    "adds_brawn": "Adds to Brawn",
    "critical": "Critical",
    "range": "Range",
    "thrown": "Thrown",
    "single_use": "Used up",
    **_OF_ALL,
    "qualities": "Qualities",
}
_OF_ARMOR = {"soak": "Soak", "defense": "Defense", **_OF_ALL, "qualities": "Qualities"}
_OF_EQUIPMENT = {**_OF_ALL, "capacity": "Carries"}


class EdgeOutfitter(Outfitter):
    kinds = {
        Weapon.kind: ItemKind(Weapon, "weapon", _OF_WEAPONS),
        Armor.kind: ItemKind(Armor, "armour", _OF_ARMOR, wearing=("Worn", "Wear")),
        Equipment.kind: ItemKind(Equipment, "equipment", _OF_EQUIPMENT),
    }
    lasting = (wear.DAMAGED, prices.PAID_FOR)
    tab_template = "rulesets/eote/gear/tab.html"
    piece_template = "rulesets/eote/gear/piece.html"

    def fitted(self, rules: Rules, piece: Piece[Entry]) -> Piece[Entry]:
        return numbers.fitted(rules.content, piece)

    def figures(self, build: Build, piece: Piece[Entry]) -> Sequence[Figure]:
        return list(figures.figures_of(build, piece))

    def purpose(self, piece: Piece[Entry]) -> str:
        entry = piece.entry
        if isinstance(entry, Weapon):
            return f"{entry.skill}, used up" if entry.is_used_up else entry.skill
        return Armor.kind if isinstance(entry, Armor) else ""

    def damage(self, build: Build) -> Mapping[str, int | str]:
        return {
            piece.item.name: figures.damage_of(build, piece, piece.entry).shown
            for piece in pieces_of(build, Weapon)
            if not lacks_crystal(build.content, piece)
        }

    def load(self, build: Build) -> Load:
        return loads.load_of(build)

    def problems(self, build: Build) -> Iterable[Problem]:
        return limits.problems(build)

    def guess(self, rules: Rules, item: Item) -> Item | None:
        return finding.guess(rules, item)

    def panel(self, scene: Scene) -> Panel:
        return GearPanel(in_play=InPlay(scene))

    def sections(self, build: Build) -> Sequence[Section]:
        return gear_sections(build)

    def parting(self, build: Build, piece: Piece[Entry]) -> tuple[State | None, Condition]:
        condition = piece.item.condition
        if not isinstance(piece.entry, Weapon):
            return None, condition
        state = read_state(PlayState, build.play)
        condition = condition | handing_over.ammunition_of(state, piece.entry)
        return handing_over.without(state, piece.entry.key), condition

    def receiving(self, build: Build, piece: Piece[Entry], condition: Condition) -> State | None:
        if not isinstance(piece.entry, Weapon):
            return None
        state = read_state(PlayState, build.play)
        return handing_over.with_ammunition(state, piece.entry.key, condition)

    def spoils(self, rules: Rules, foe: Foe) -> Sequence[Item]:
        return finding.spoils(rules, foe)

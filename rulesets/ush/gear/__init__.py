"""Gear in Ush's game: its answers to the shared Gear tab, catalogue and stash.

The rules of what is in hand and worn are in `play/carried.py`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from rulesets.core import Build, Entry, Rules
from rulesets.core.build import Item
from rulesets.core.encounter import Foe
from rulesets.core.gear import wares
from rulesets.core.gear.moves import IN_HAND
from rulesets.core.gear.outfitter import Condition, Figure, ItemKind, Outfitter
from rulesets.core.gear.pieces import Piece
from rulesets.core.play import Panel, Scene, State
from rulesets.ush.gear import finding, wording
from rulesets.ush.models import Armour, Weapon
from rulesets.ush.play import attack, carried
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import BARE_HANDS, state_of

_WEAPON_FIELDS = {
    "type": "Type",
    "damage": "Damage",
    "star": "Star rating",
    "accuracy": "Accuracy",
    "burst": "Burst fire",
    "area_damage": "Area damage",
    "dodge_penalty": "Dodge penalty",
    "slow": "Slow missile",
    "ignores_armour": "Ignores armour",
    "sabre_safe": "Safe against lightsabres",
}


@dataclass(frozen=True, kw_only=True)
class GearPanel(Panel):
    """`ware` is the catalogue's key for a weapon in hand that is not among the gear."""

    in_hand: Weapon
    ware: str = ""


class UshOutfitter(Outfitter):
    kinds = {
        "weapon": ItemKind(Weapon, "weapon", _WEAPON_FIELDS),
        "armour": ItemKind(Armour, "armour", {"rating": "Armour rating"}, ("Worn", "Wear")),
    }
    tab_template = "rulesets/ush/parts/in_hand.html"
    piece_template = "rulesets/ush/parts/take_in_hand.html"

    def figures(self, build: Build, piece: Piece[Entry]) -> Sequence[Figure]:
        entry = piece.entry
        if isinstance(entry, Weapon):
            return wording.figures(cast(Piece[Weapon], piece))
        if isinstance(entry, Armour):
            terms = tuple(piece.working("rating"))
            return [Figure("Armour rating", entry.rating, entry.rating, terms)]
        return ()

    def purpose(self, piece: Piece[Entry]) -> str:
        if isinstance(piece.entry, Weapon):
            return wording.GROUPS[piece.entry.type]
        return "Armour" if isinstance(piece.entry, Armour) else ""

    def damage(self, build: Build) -> Mapping[str, int | str]:
        """What each would do if it were in hand, with the schticks that suit it."""
        character = InPlay.of(build)
        found = {}
        for key, piece in carried.weapons(build).items():
            armed = character.with_state(character.state.but(weapon=key))
            found[piece.item.name] = attack.damage(armed, attack.general(armed)).shown
        return found

    def guess(self, rules: Rules, item: Item) -> Item | None:
        return finding.guess(rules, item)

    def badge(self, build: Build, piece: Piece[Entry]) -> str:
        return "In hand" if _is_in_hand(build, piece) else ""

    def panel(self, scene: Scene) -> GearPanel:
        build = scene.build
        weapon = InPlay.of(build).weapon
        if weapon.key in carried.weapons(build) or weapon.id not in wares(build):
            return GearPanel(in_hand=weapon)
        return GearPanel(in_hand=weapon, ware=weapon.id)

    def parting(self, build: Build, piece: Piece[Entry]) -> tuple[State | None, Condition]:
        if _is_in_hand(build, piece):
            return state_of(build).but(weapon=BARE_HANDS), {IN_HAND: 1}
        return None, {}

    def receiving(self, build: Build, piece: Piece[Entry], condition: Condition) -> State | None:
        """A weapon that comes back returns to an empty hand. A gift never changes what is in it."""
        if not isinstance(piece.entry, Weapon):
            return None
        state = state_of(build)
        key = piece.entry.key
        if condition.get(IN_HAND) and state.weapon in (BARE_HANDS, key):
            return state.but(weapon=key)
        if state.weapon == key and carried.hides_listed(cast(Piece[Weapon], piece)):
            return state.but(weapon=key + carried.AS_LISTED)
        return None

    def spoils(self, rules: Rules, foe: Foe) -> Sequence[Item]:
        return finding.spoils(rules, foe)


def _is_in_hand(build: Build, piece: Piece[Entry]) -> bool:
    return isinstance(piece.entry, Weapon) and piece.entry.key == state_of(build).weapon

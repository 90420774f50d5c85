"""Weapons as lists show them: the catalogue, and each one's figures."""

from dataclasses import replace

from rulesets.core import Rules
from rulesets.core.gear import Ware
from rulesets.core.gear.outfitter import Figure
from rulesets.core.gear.pieces import Piece
from rulesets.core.traits import KEY_LENGTH
from rulesets.ush.models import Weapon
from rulesets.ush.play.state import BARE_HANDS

GROUPS = {
    "unarmed": "Hand weapons",
    "melee": "Hand weapons",
    "lightsabre": "Lightsabres",
    "pistol": "Guns",
    "rifle": "Guns",
    "heavy": "Heavy weapons",
}
_QUALITIES = {
    "burst": "Burst fire",
    "slow": "Slow missile",
    "ignores_armour": "Ignores armour",
    "sabre_safe": "Safe against lightsabres",
}


def catalogue(rules: Rules) -> list[Ware]:
    """Every listed weapon but bare hands. The game has no money, so none has a price."""
    weapons = (one for key, one in rules.content.of(Weapon).items() if key != BARE_HANDS)
    wares = [Ware(one.id, one.name, GROUPS[one.type], None, one.summary) for one in weapons]
    return [ware for ware in wares if ware.key not in rules.banned and len(ware.key) <= KEY_LENGTH]


def figures(piece: Piece[Weapon]) -> list[Figure]:
    """The weapon's own numbers. Schticks come and go with the turn, so none is added."""
    weapon = piece.entry

    def figure(label: str, name: str) -> Figure:
        number = getattr(weapon, name)
        return Figure(label, number, number, tuple(piece.working(name)))

    found = [figure("Damage", "damage")]
    if weapon.star:
        found = [replace(found[0], shown=f"{weapon.damage}*")]
    if weapon.area_damage:
        found.append(figure("Area damage", "area_damage"))
    if weapon.ranged or weapon.accuracy:
        found.append(figure("Accuracy", "accuracy"))
    if weapon.dodge_penalty:
        found.append(figure("Dodge penalty", "dodge_penalty"))
    found.append(Figure("Type", weapon.type.capitalize()))
    if words := qualities(weapon):
        found.append(Figure("Qualities", ", ".join(words)))
    return found


def qualities(weapon: Weapon) -> list[str]:
    return [words for name, words in _QUALITIES.items() if getattr(weapon, name)]

"""D6's answers about gear."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulesets.core import Build, Entry, Item, Rules, Term
from rulesets.core.encounter import Foe
from rulesets.core.gear.outfitter import Condition, Figure, ItemKind, Load, Outfitter
from rulesets.core.gear.pieces import Piece
from rulesets.core.play import Panel, Scene, State
from rulesets.d6.gear import figures, guesses, hold, spoils
from rulesets.d6.models import Armour, Gear, Weapon
from rulesets.d6.models.own import OwnArmour, OwnWeapon
from rulesets.d6.play import attacks
from rulesets.d6.play.damage import resist_pool
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pool import Pool
from rulesets.d6.rules.codes import format_code, parse_code, signed_code

_WEIGHT = {"weight_kg": "Weight in kg"}
_WEAPON_FIELDS = {
    "damage": "Damage",
    "adds_strength": "Adds Strength",
    "skill": "Skill",
    "energy": "Energy damage",
    "short": "Short range",
    "medium": "Medium range",
    "long": "Long range",
    "difficulty": "Melee difficulty",
    "ammo": "Shots",
    "blast_damage": "Blast damage",
    "blast_radius": "Blast radii",
}
_ARMOUR_FIELDS = {
    "physical": "Physical",
    "energy": "Energy",
    "penalty": "Penalty",
    "hampers": "Penalty on",
}


@dataclass(frozen=True)
class GearPanel(Panel):
    resists: Sequence[Pool] = ()


class D6Outfitter(Outfitter):
    tab_template = "rulesets/d6/parts/resistance.html"
    kinds = {
        "weapon": ItemKind(OwnWeapon, "weapon", _WEAPON_FIELDS | _WEIGHT),
        "armour": ItemKind(OwnArmour, "armour", _ARMOUR_FIELDS | _WEIGHT, ("Worn", "Wear")),
        "gear": ItemKind(Gear, "cargo or equipment", _WEIGHT),
    }

    def fitted(self, rules: Rules, piece: Piece[Entry]) -> Piece[Entry]:
        """A grenade whose damage alone was changed has every zone of its blast moved as far."""
        weapon = piece.entry
        if not (piece.item.own and isinstance(weapon, Weapon) and weapon.blast_damage):
            return piece
        if "damage" not in piece.changed or "blast_damage" in piece.changed:
            return piece
        gain = parse_code(weapon.damage) - parse_code(weapon.blast_damage[0])
        zones = tuple(format_code(max(parse_code(zone) + gain, 0)) for zone in weapon.blast_damage)
        return piece.adjusted("blast_damage", zones, Term("Its own damage", signed_code(gain)))

    def figures(self, build: Build, piece: Piece[Entry]) -> Sequence[Figure]:
        return list(figures.figures(build, piece))

    def spellings(self, entry: Entry) -> Mapping[str, str]:
        return figures.spellings(entry)

    def purpose(self, piece: Piece[Entry]) -> str:
        entry = piece.entry
        if isinstance(entry, Armour):
            return "armour"
        if not isinstance(entry, Weapon):
            return ""
        if entry.is_used_up:
            return "grenade"
        return "ranged weapon" if entry.is_ranged else "melee weapon"

    def damage(self, build: Build) -> Mapping[str, int | str]:
        if build.kind == "ship":
            return {}
        rested = InPlay.at_rest(build)
        return {one.item.name: attacks.damage_codes(rested, one) for one in rested.weapons}

    def load(self, build: Build) -> Load | None:
        """The rules set no limit on what a person carries."""
        return hold.load_of(build) if build.kind == "ship" else None

    def guess(self, rules: Rules, item: Item) -> Item | None:
        return guesses.guess(rules, item)

    def spoils(self, rules: Rules, foe: Foe) -> Sequence[Item]:
        return spoils.spoils(rules, foe)

    def uses(self, build: Build, piece: Piece[Entry]) -> Sequence[tuple[str, str]]:
        weapon = attacks.as_weapon(piece)
        return attacks.skill_use(build, weapon).options if weapon else ()

    def panel(self, scene: Scene) -> GearPanel:
        if scene.build.kind == "ship":
            return GearPanel()
        in_play = InPlay.at(scene)
        return GearPanel([resist_pool(in_play, kind) for kind in ("physical", "energy")])

    def parting(self, build: Build, piece: Piece[Entry]) -> tuple[State | None, Condition]:
        """A weapon goes with the shots that it has fired."""
        if not isinstance(piece.entry, Weapon):
            return None, {}
        state = InPlay.of(build).state
        fired = state.shots_fired.get(piece.entry.key)
        if not fired:
            return None, {}
        return state.having_fired(piece.entry.key, 0), {"shots_fired": fired}

    def receiving(self, build: Build, piece: Piece[Entry], condition: Condition) -> State | None:
        if not isinstance(piece.entry, Weapon):
            return None
        fired = max(min(condition.get("shots_fired", 0), piece.entry.ammo), 0)
        return InPlay.of(build).state.having_fired(piece.entry.key, fired)

"""A character's build, read in the game's terms, with all that its gear adds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from rulesets.core import Build, Term
from rulesets.core.build import once_per_build
from rulesets.core.gear.pieces import Piece, pieces_of
from rulesets.core.values import added
from rulesets.eote.gear import benefits, weights
from rulesets.eote.gear.attached import Applied, lacks_crystal
from rulesets.eote.models.equipment import Armor, Equipment, Weapon
from rulesets.eote.models.mods import Change
from rulesets.eote.models.people import Skill
from rulesets.eote.models.talents import Talent
from rulesets.eote.rules.own_stats import NO_SPECIES, HeldTalent, OwnStats
from rulesets.eote.rules.species import inborn_effects

__all__ = ["NO_SPECIES", "CharacterStats", "HeldTalent"]

LOAD_BEFORE_BRAWN = 5
MAX_RATING_WITH_GEAR = 7
MAX_RANK_WITH_GEAR = 6


class CharacterStats(OwnStats):
    """Adds to `OwnStats` what gear and the species' benefits give.

    `in_use` is what a weapon or a ship adds to the checks that are made with it.
    """

    def __init__(self, build: Build, in_use: Sequence[Applied] = ()) -> None:
        super().__init__(build)
        self.in_use = in_use

    @staticmethod
    @once_per_build
    def of(build: Build) -> "CharacterStats":
        """The one for a build, so that the parts of a page share what it has worked out."""
        return CharacterStats(build)

    @cached_property
    def as_created(self) -> "CharacterStats":
        return CharacterStats(replace(self.build, traits=self.build.created))

    @cached_property
    def talents(self) -> dict[str, HeldTalent]:
        """With those that gear lends."""
        talents = dict(self.own_talents)
        for applied in self.from_gear("talent"):
            talent = self.content.of(Talent)[applied.effect.talent]
            held = talents.get(talent.key) or HeldTalent(talent)
            if applied.amount:
                talents[talent.key] = replace(held, copies=held.copies + applied.amount)
        return talents

    def bonuses(self, effect: str) -> list[Term]:
        """A term for each talent with a number in this field of `Talent`."""
        terms = []
        for held in self.talents.values():
            if amount := getattr(held.talent, effect):
                terms.append(Term(held.name, amount * held.ranks))
        return terms

    def bonus(self, effect: str) -> int:
        return added(self.bonuses(effect))

    def gear_ratings(self, attribute: str) -> list[Term]:
        gains = self.from_gear("characteristic", attribute)
        return benefits.within(self.own_ratings[attribute], gains, 1, MAX_RATING_WITH_GEAR)

    def rating_terms(self, attribute: str) -> list[Term]:
        return self.own_rating_terms(attribute) + self.gear_ratings(attribute)

    @cached_property
    def ratings(self) -> dict[str, int]:
        if not self.benefits:
            return self.own_ratings
        return {key: added(self.rating_terms(key)) for key in self.own_ratings}

    def gear_ranks(self, skill: str) -> list[Term]:
        return benefits.within(
            self.rank(skill), self.from_gear("skill", skill), 0, MAX_RANK_WITH_GEAR
        )

    def rolled_rank(self, skill: str) -> int:
        """With what gear adds."""
        if not self.benefits:
            return self.rank(skill)
        return self.rank(skill) + added(self.gear_ranks(skill))

    @cached_property
    def _swaps(self) -> list[tuple[HeldTalent, str]]:
        """Each characteristic that a talent always offers in place of a skill's own."""
        found = []
        for held in self.talents.values():
            offered = [held.talent.rolls_with]
            if held.talent.choice == "characteristic-used":
                offered += held.choices
            if not held.talent.when:
                found += [(held, key) for key in offered if key and key in self.ratings]
        return found

    def swap(self, skill: Skill) -> tuple[str, Talent | None]:
        """The highest characteristic that a skill may use, and any talent that allows it."""
        best: tuple[str, Talent | None] = (skill.attribute, None)
        for held, key in self._swaps:
            if held.affects(skill.key) and self.ratings[key] > self.ratings[best[0]]:
                best = (key, held.talent)
        return best

    def attribute_for(self, skill: Skill) -> str:
        """The key of the characteristic that a skill is rolled with."""
        return self.swap(skill)[0]

    @cached_property
    def benefits(self) -> list[Applied]:
        """Those of the species are counted as gear's are."""
        inborn = inborn_effects([self.species, *self.species_options])
        return [*inborn, *benefits.always_on(self.build), *self.in_use]

    def from_gear(self, change: Change, subject: str = "") -> list[Applied]:
        """The benefits of one kind or, with a `subject`, those to one skill or characteristic."""
        found = (one for one in self.benefits if one.effect.change == change)
        return [one for one in found if subject in ("", one.effect.subject)]

    def gear_terms(self, *changes: Change) -> list[Term]:
        found = (one for one in self.benefits if one.effect.change in changes)
        return [Term(one.source, one.amount) for one in found]

    def using(self, effects: Sequence[Applied]) -> "CharacterStats":
        """For a check with a weapon or a ship that has these effects."""
        return CharacterStats(self.build, effects) if effects else self

    @cached_property
    def weapon_pieces(self) -> dict[str, Piece[Weapon]]:
        """By key. A hilt with no crystal is no weapon."""
        found = pieces_of(self.build, Weapon)
        return {one.entry.key: one for one in found if not lacks_crystal(self.content, one)}

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        return {key: piece.entry for key, piece in self.weapon_pieces.items()}

    def wielding(self, key: str) -> "CharacterStats":
        """For an attack with the weapon that has this key."""
        if key not in self.weapon_pieces:
            return self
        return self.using(benefits.when_wielded(self.content, self.weapon_pieces[key]))

    @property
    def armor(self) -> Piece[Armor] | None:
        return benefits.worn_armor(self.build)

    @cached_property
    def load_terms(self) -> list[Term]:
        return list(weights.carried_terms(self.build))

    @cached_property
    def capacity_terms(self) -> list[Term]:
        packs = (piece.entry for piece in pieces_of(self.build, Equipment) if piece.entry.capacity)
        terms = [Term("Everyone", LOAD_BEFORE_BRAWN), Term("Brawn", self.ratings["brawn"])]
        terms += [Term(pack.name, pack.capacity) for pack in packs]
        return terms + self.gear_terms("capacity")

    @cached_property
    def overload(self) -> int:
        return max(added(self.load_terms) - added(self.capacity_terms), 0)

"""A character's build, read in the game's terms: species, talents, ratings, ranks and gear."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from rulesets.core import Build, Entry, Term
from rulesets.core.build import Rules, once_per_build, once_per_rules
from rulesets.core.gear.pieces import Piece, pieces_of
from rulesets.core.traits import split
from rulesets.core.values import added
from rulesets.eote.gear import benefits, weights
from rulesets.eote.gear.attached import Applied, lacks_crystal
from rulesets.eote.models.equipment import Armor, Equipment, Weapon
from rulesets.eote.models.mods import Change
from rulesets.eote.models.people import Attribute, Career, Skill, Species, SpeciesOption, Trade
from rulesets.eote.models.talents import Power, Specialization, Talent
from rulesets.eote.options import options_of
from rulesets.eote.rules.species import inborn_effects
from rulesets.eote.rules.traits import FREE_RANKS, PlacedCell, chosen, place_of

E = TypeVar("E", bound=Entry)
LOAD_BEFORE_BRAWN = 5
MAX_RATING_WITH_GEAR = 7
MAX_RANK_WITH_GEAR = 6
NO_SPECIES = Species(key="none", name="No species yet", xp=0)


@dataclass
class HeldTalent:
    """A talent, from however many cells. `traits` is empty if the species gave it."""

    talent: Talent
    copies: int = 0
    traits: list[str] = field(default_factory=list)
    choices: Counter[str] = field(default_factory=Counter)

    @property
    def ranks(self) -> int:
        return self.copies if self.talent.ranked else 1

    @property
    def name(self) -> str:
        return f"{self.talent.name} {self.ranks}" if self.ranks > 1 else self.talent.name

    @property
    def note_key(self) -> str:
        """Where the build keeps the player's note on this talent."""
        return next(iter(self.traits), self.talent.id)

    def affects(self, skill: str) -> bool:
        return not self.talent.skills or skill in self.talent.skills


@once_per_rules
def _skills_by_name(rules: Rules) -> tuple[list[tuple[str, Skill]], set[str]]:
    """Every skill with its key, and the keys of those that are on everybody's sheet."""
    every = sorted(rules.content.of(Skill).items(), key=lambda pair: pair[1].name)
    return every, {key for key, skill in every if skill.common and skill.id not in rules.banned}


class CharacterStats:
    """Works out each answer from the build when it is first asked for, and keeps it.

    Prices and prerequisites read `own_talents`, `own_ratings` and `rank`, which leave gear out.
    `in_use` is what a weapon or a ship adds to the checks that are made with it.
    """

    def __init__(self, build: Build, in_use: Sequence[Applied] = ()) -> None:
        self.in_use = in_use
        self.build = build
        self.content = build.content
        self.options = options_of(build)

    @staticmethod
    @once_per_build
    def of(build: Build) -> "CharacterStats":
        """The one for a build, so that the parts of a page share what it has worked out."""
        return CharacterStats(build)

    def entries(self, model: type[E], kind: str = "") -> list[E]:
        """The content entries that the build's traits of one kind name."""
        known = self.content.of(model)
        return [known[key] for key in self.build.keys(kind or model.kind) if key in known]

    @cached_property
    def as_created(self) -> "CharacterStats":
        return CharacterStats(replace(self.build, traits=self.build.created))

    @cached_property
    def species(self) -> Species:
        """With what its options add."""
        species = next(iter(self.entries(Species)), NO_SPECIES)
        for option in self.species_options:
            species = species.with_option(option)
        return species

    @cached_property
    def species_options(self) -> list[SpeciesOption]:
        """One that is for another species does nothing."""
        own = self.build.keys(Species.kind)[:1]
        return [option for option in self.entries(SpeciesOption) if option.species in own]

    @cached_property
    def career(self) -> Career | None:
        return next(iter(self.entries(Career)), None)

    @cached_property
    def first(self) -> Specialization | None:
        """The specialization that came free with the career."""
        return next(iter(self.entries(Specialization, "first-specialization")), None)

    @cached_property
    def specializations(self) -> dict[str, Specialization]:
        owned = self.entries(Specialization)
        if self.first:
            owned.insert(0, self.first)
        return {specialization.key: specialization for specialization in owned}

    @property
    def subtitle(self) -> str:
        """Such as "Human Smuggler · Pilot"."""
        names = []
        if self.species is not NO_SPECIES:
            names.append(self.species.name)
        if self.career:
            names.append(self.career.name)
        who = " ".join(names)
        return f"{who} · {self.first.name}" if self.first else who

    @cached_property
    def trades(self) -> list[Trade]:
        return self.entries(Trade)

    @property
    def starting_xp(self) -> int:
        extras: list[Trade | SpeciesOption] = [*self.trades, *self.entries(SpeciesOption)]
        return self.species.xp + sum(extra.xp for extra in extras)

    @property
    def starting_credits(self) -> int:
        return self.options.starting_credits + sum(trade.credits for trade in self.trades)

    # Trees and talents

    @cached_property
    def places(self) -> dict[str, PlacedCell]:
        """The cells held, by trait."""
        found = ((trait, place_of(self.content, trait)) for trait in self.build.traits)
        return {trait: place for trait, place in found if place}

    def cells_in(self, owner: Specialization | Power) -> dict[str, str]:
        """The trait in each held cell of a tree."""
        return {p.cell.key: trait for trait, p in self.places.items() if p.owner is owner}

    @cached_property
    def powers(self) -> dict[str, Power]:
        owners = (place.owner for place in self.places.values())
        return {owner.key: owner for owner in owners if isinstance(owner, Power)}

    @cached_property
    def own_talents(self) -> dict[str, HeldTalent]:
        """By key, whether from the species, a tree or a grant."""
        known = self.content.of(Talent)
        talents = {
            key: HeldTalent(known[key], ranks) for key, ranks in self.species.talents.items()
        }
        for trait, rank in self.build.of_kind("talent"):
            if place := self.places.get(str(trait)):
                talent = place.talent
                copies = 1
            else:
                talent = known.get(trait.key)
                copies = rank
            if talent and rank > 0:
                held = talents.setdefault(talent.key, HeldTalent(talent))
                held.copies += copies
                held.traits.append(str(trait))
                held.choices.update(dict.fromkeys(chosen(trait.detail), copies))
        return talents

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

    @cached_property
    def force_source(self) -> Term | None:
        """The best Force rating that anything gives outright, since these do not add up."""
        trees: list[Career | Specialization] = [*self.entries(Career)]
        trees += self.specializations.values()
        given = [(one.name, one.force_rating) for one in trees]
        given += [(held.name, held.talent.force_floor) for held in self.own_talents.values()]
        name, rating = max(given, key=lambda pair: pair[1], default=("", 0))
        return Term(name, rating) if rating else None

    @cached_property
    def force_terms(self) -> list[Term]:
        rated = (held for held in self.own_talents.values() if held.talent.force_rating)
        terms = [Term(held.name, held.talent.force_rating * held.ranks) for held in rated]
        if source := self.force_source:
            terms.insert(0, source)
        return terms

    @property
    def force_rating(self) -> int:
        return added(self.force_terms)

    # Characteristics and skills

    def species_rating(self, attribute: str) -> int:
        return int(getattr(self.species, attribute))

    def bought_rating(self, attribute: str) -> int:
        return self.build.rank(f"attribute:{attribute}") or self.species_rating(attribute)

    def own_rating_terms(self, attribute: str) -> list[Term]:
        terms = [Term(self.species.name, self.species_rating(attribute))]
        if raised := self.bought_rating(attribute) - self.species_rating(attribute):
            terms.append(Term("As typed" if self.build.as_is else "Raised", raised))
        for held in self.own_talents.values():
            if held.talent.choice == "attribute" and attribute in held.choices:
                terms.append(Term(held.talent.name, held.choices[attribute]))
        return terms

    @cached_property
    def own_ratings(self) -> dict[str, int]:
        return {key: added(self.own_rating_terms(key)) for key in self.content.of(Attribute)}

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

    @cached_property
    def _free_terms(self) -> dict[str, list[Term]]:
        found = {key: [Term(self.species.name, n)] for key, n in self.species.skills.items()}
        for kind, source in FREE_RANKS.items():
            for trait, rank in self.build.of_kind(kind):
                if rank > 0:
                    found.setdefault(trait.key, []).append(Term(f"Free {source} rank", 1))
        return found

    def free_terms(self, skill: str) -> list[Term]:
        return list(self._free_terms.get(skill, ()))

    def free_ranks(self, skill: str) -> int:
        if skill not in self._free_terms:
            return 0
        return added(self._free_terms[skill])

    def rank(self, skill: str) -> int:
        return self.build.rank(f"skill:{skill}") or self.free_ranks(skill)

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

    def standing(self, trait: str) -> int:
        """A trait's rank, where its absence means the species' rating or the free ranks."""
        kind, key, _ = split(trait)
        if kind == "attribute":
            return self.bought_rating(key)
        if kind == "skill":
            return self.rank(key)
        return self.build.rank(trait)

    @cached_property
    def career_skills(self) -> set[str]:
        skills = set(self.species.career_skills)
        if self.career:
            skills.update(self.career.skills)
        for specialization in self.specializations.values():
            skills.update(specialization.skills)
        for held in self.own_talents.values():
            skills.update(held.talent.career_skills)
            if held.talent.choice == "career-skills":
                for trait in held.traits:
                    skills.update(chosen(split(trait).detail)[: held.talent.picks])
        return skills

    @cached_property
    def skills(self) -> list[Skill]:
        """Those for the sheet: the sister games' skills show only once they matter."""
        theirs = self.career_skills.union(skill.key for skill in self.trained)
        every, common = _skills_by_name(self.build.rules)
        return [skill for key, skill in every if key in common or key in theirs]

    @cached_property
    def trained(self) -> list[Skill]:
        """The skills with a rank, by name."""
        known = self.content.of(Skill)
        keys = dict.fromkeys([*self.build.keys("skill"), *self._free_terms])
        ranked = (known[key] for key in keys if key in known and self.rank(key))
        return sorted(ranked, key=lambda skill: skill.name)

    # Gear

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

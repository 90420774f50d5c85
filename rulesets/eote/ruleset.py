"""The game's answers, each handed to the character's rules or the ship's."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from rulesets.core import Build, Currency, Problem, Quote, Rules, Ruleset, Value
from rulesets.core.build import Amounts, Changes
from rulesets.core.choices import Bench, Budget, Section, Step
from rulesets.core.gear import CREDITS, Ware
from rulesets.core.traits import split
from rulesets.eote import hardware, models, ships
from rulesets.eote.builder import edits, sections, steps
from rulesets.eote.encounter import EdgeEncounter
from rulesets.eote.forum import FORUM
from rulesets.eote.homebrew import EdgeGuide
from rulesets.eote.importers import IMPORTERS
from rulesets.eote.play import Play
from rulesets.eote.printing import PRINTING
from rulesets.eote.record import RECORD
from rulesets.eote.rules import (
    advancement,
    creation,
    equipment,
    legality,
    obligation,
    prices,
    values,
)
from rulesets.eote.rules import traits as cells
from rulesets.eote.rules.dice import DIFFICULTIES
from rulesets.eote.rules.stats import NO_SPECIES, CharacterStats

_RATED_KINDS = ("attribute", "skill", "obligation", "base", "ship-weapon")


class EdgeOfTheEmpire(Ruleset):
    key = "eote"
    name = "Edge of the Empire"
    short_name = "Edge"
    blurb = "Smugglers and scoundrels in debt, with talent trees, narrative dice and a shared ship."
    notice = (
        "Edge of the Empire is a game by Fantasy Flight Games. Holosheet carries its names and "
        "numbers with summaries and dice symbols of its own; you need the rulebook to play."
    )
    options_model = models.HouseRules
    content_folder = Path(__file__).parent / "content"
    content_kinds = (
        models.Attribute,
        models.Skill,
        models.Species,
        models.SpeciesOption,
        models.Career,
        models.Specialization,
        models.Talent,
        models.Power,
        models.Obligation,
        models.Trade,
        models.Motivation,
        models.Injury,
        hardware.Quality,
        hardware.Weapon,
        hardware.Armor,
        hardware.Equipment,
        hardware.Ship,
        hardware.ShipWeapon,
        hardware.CrewAction,
    )
    currencies = (Currency(prices.XP, "XP", "XP"), Currency(CREDITS, "Credits", "cr", pocket=True))
    difficulties = tuple(enumerate(DIFFICULTIES))
    default_difficulty = 2
    has_ships = True
    party_kinds = (obligation.KIND,)
    stylesheet = "css/games/eote.css"

    play = Play()
    encounter = EdgeEncounter()
    homebrew = EdgeGuide()
    printing = PRINTING
    forum = FORUM
    importers = IMPORTERS
    record = RECORD

    def catalogue(self, rules: Rules) -> Sequence[Ware]:
        return equipment.catalogue(rules)

    def label(self, rules: Rules, trait: str) -> str | None:
        return cells.label(rules.content, trait)

    def describe_rank(self, build: Build, trait: str) -> str:
        rank = CharacterStats.of(build).standing(trait)
        if split(trait).kind in _RATED_KINDS:
            return str(rank)
        return {0: "None", 1: "Taken"}.get(rank, str(rank))

    def simply_held(self, trait: str) -> bool:
        return split(trait).kind not in _RATED_KINDS

    def grantable(self, build: Build) -> Sequence[tuple[str, str]]:
        if build.kind == "ship":
            traits = [weapon.id for weapon in build.content.of(hardware.ShipWeapon).values()]
        else:
            traits = list(advancement.grantable(CharacterStats.of(build)))
        return [(trait, self.label(build.rules, trait) or trait) for trait in traits]

    def is_force(self, trait: str) -> bool:
        kind, key, _ = split(trait)
        return kind == "power" or (kind in ("specialization", "talent") and "force-" in key)

    def values(self, build: Build) -> Mapping[str, Value]:
        if build.kind == "ship":
            return ships.values(build)
        return values.character_values(CharacterStats.of(build))

    def subtitle(self, build: Build) -> str:
        if build.kind == "ship":
            return ships.model_of(build).name
        stats = CharacterStats.of(build)
        who = " ".join(e.name for e in (stats.species, stats.career) if e and e is not NO_SPECIES)
        return f"{who} · {stats.first.name}" if stats.first else who

    def creation_problems(self, build: Build) -> Iterable[Problem]:
        if build.kind == "ship":
            return ships.creation_problems(build)
        return creation.creation_problems(CharacterStats.of(build))

    def standing_problems(self, build: Build) -> Iterable[Problem]:
        if build.kind == "ship":
            return ships.standing_problems(build)
        return legality.standing_problems(CharacterStats.of(build))

    def settled(self, build: Build) -> Build:
        return build.with_ranks(obligation.entries(CharacterStats.of(build)))

    def opening(self, build: Build) -> Amounts:
        if build.kind == "ship":
            return {}
        stats = CharacterStats.of(build)
        left = stats.starting_xp - prices.xp_spent(build)
        return {prices.XP: left, CREDITS: stats.starting_credits}

    def price(self, build: Build, changes: Changes, flags: Mapping[str, bool]) -> Quote:
        return (ships.price if build.kind == "ship" else advancement.price)(build, changes)

    def standing_rank(self, build: Build, trait: str) -> int:
        return CharacterStats.of(build).standing(trait)

    def arrange(self, build: Build, changes: Changes) -> Changes:
        return prices.cheapest_order(build, changes)

    def steps(self, bench: Bench) -> Sequence[Step]:
        return (ships.steps if bench.build.kind == "ship" else steps.steps)(bench)

    def sections(self, bench: Bench, step: str) -> Sequence[Section]:
        return (ships.sections if bench.build.kind == "ship" else sections.sections)(bench, step)

    def budgets(self, build: Build) -> Sequence[Budget]:
        return [] if build.kind == "ship" else steps.budgets(build)

    def highlights(self, build: Build) -> tuple[Sequence[Value], Sequence[Value]]:
        if build.kind == "ship":
            figures = [v for key, v in ships.values(build).items() if key.startswith("derived:")]
            return figures[3:7], figures[:3]
        return steps.highlights(build)

    def edit(self, bench: Bench, field: str, value: str) -> Build:
        return edits.edit(bench, field, value)

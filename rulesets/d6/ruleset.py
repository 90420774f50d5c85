"""The D6 ruleset, which hands each question to the character's rules or the ship's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from rulesets.core import Build, Currency, Flag, Problem, Quote, Rules, Ruleset, Value
from rulesets.core.aside import without_aside
from rulesets.core.build import Amounts, Changes
from rulesets.core.choices import Bench, Budget, Section, Step
from rulesets.core.gear import CREDITS, Ware
from rulesets.core.traits import split
from rulesets.core.values import percent
from rulesets.d6.builder import edits
from rulesets.d6.builder import steps as rail
from rulesets.d6.builder.rows import chance_of
from rulesets.d6.encounter import D6Encounter
from rulesets.d6.forum import FORUM
from rulesets.d6.homebrew import D6Guide
from rulesets.d6.importers import IMPORTERS
from rulesets.d6.models import KINDS
from rulesets.d6.options import D6Options, options_of
from rulesets.d6.play import PLAY
from rulesets.d6.printing import PRINTING
from rulesets.d6.record import RECORD
from rulesets.d6.rules import advancement, creation, drafts, equipment, legality, traits, values
from rulesets.d6.rules.codes import show_code
from rulesets.d6.rules.levels import LEVELS, level_name
from rulesets.d6.rules.prices import Training
from rulesets.d6.rules.totals import MOVE, SENSITIVE
from rulesets.d6.ships import builder as ship_builder
from rulesets.d6.ships import rules as ship_rules
from rulesets.d6.ships import traits as ship_traits
from rulesets.d6.ships import values as ship_values


def _ship(build: Build) -> bool:
    return build.kind == "ship"


class D6(Ruleset):
    key = "d6"
    name = "Star Wars D6"
    short_name = "D6"
    blurb = "The West End Games classic: handfuls of dice, a wild die, and three ways of the Force."
    notice = (
        "The D6 rules are those of the West End Games Star Wars roleplaying game, second edition, "
        "revised. The Force attribute is a fan variant that began on the RancorPit forums, and "
        "TAFS is Traveller's Alternative Force System."
    )
    options_model = D6Options
    content_folder = Path(__file__).parent / "content"
    content_kinds = KINDS
    held_kinds = (*traits.HELD_OR_NOT, "ship", "part")
    presets = MappingProxyType({"pick:template": "template"})
    currencies = (
        Currency("cp", "Character Points", "CP"),
        Currency(CREDITS, "Credits", "credits", pocket=True),
    )
    flags = (
        Flag("teacher", "I have a teacher", True),
        Flag("used", "I used these skills in the last adventure", True),
    )
    difficulties = tuple((n, f"{level_name(level)} ({n})") for level, n in LEVELS.items())
    default_difficulty = LEVELS["moderate"]
    has_ships = True
    stylesheet = "css/games/d6.css"

    play = PLAY
    encounter = D6Encounter()
    homebrew = D6Guide()
    printing = PRINTING
    forum = FORUM
    importers = IMPORTERS
    record = RECORD

    def catalogue(self, rules: Rules) -> Sequence[Ware]:
        return equipment.catalogue(rules)

    def label(self, rules: Rules, trait: str) -> str | None:
        return traits.label(rules, trait)

    def parse_rank(self, trait: str, written: int | str) -> int:
        return traits.parse_rank(trait, written)

    def format_rank(self, trait: str, rank: int) -> int | str:
        return traits.format_rank(trait, rank)

    def describe_rank(self, build: Build, trait: str) -> str:
        if _ship(build):
            return ship_values.describe_rank(build, trait)
        return values.describe_rank(build, trait)

    def simply_held(self, trait: str) -> bool:
        return trait == SENSITIVE or super().simply_held(trait)

    def listed_rank(self, build: Build, value: Value) -> int | str:
        """Move and a ship's numbers are stored as steps or places in a list."""
        if value.id == MOVE or (_ship(build) and not self.simply_held(value.id)):
            return self.describe_rank(build, value.id)
        return super().listed_rank(build, value)

    def grantable(self, build: Build) -> Sequence[tuple[str, str]]:
        return list(ship_traits.grantable(build) if _ship(build) else traits.grantable(build))

    def is_force(self, trait: str) -> bool:
        return trait == SENSITIVE or super().is_force(trait)

    def values(self, build: Build) -> Mapping[str, Value]:
        return ship_values.values(build) if _ship(build) else values.values(build)

    def explain(self, bench: Bench, value: str) -> Value | None:
        build, found = bench.build, super().explain(bench, value)
        if found is None or _ship(build):
            return found
        entry = build.content.find(*split(value)[:2])
        notes = [entry.summary, *found.notes] if entry and entry.summary else list(found.notes)
        if (chance := chance_of(bench, value)) is not None:
            notes.append(
                f"{percent(chance)} chance of {bench.difficulty} or more, wild die included."
            )
        if not (build.in_play or build.as_is) and (cap := creation.starting_cap(build, value)):
            notes.append(f"A new character may put up to {show_code(cap)} in it.")
        return replace(found, notes=tuple(notes))

    def subtitle(self, build: Build) -> str:
        return ship_values.subtitle(build) if _ship(build) else values.subtitle(build)

    def creation_problems(self, build: Build) -> Iterable[Problem]:
        if _ship(build):
            return ship_rules.creation_problems(build)
        return creation.creation_problems(build)

    def standing_problems(self, build: Build) -> Iterable[Problem]:
        if _ship(build):
            return ship_rules.standing_problems(build)
        return legality.standing_problems(build)

    def opening(self, build: Build) -> Amounts:
        if _ship(build):
            return {}
        return {"cp": options_of(build).starting_cp, CREDITS: equipment.starting_credits(build)}

    def price(self, build: Build, changes: Changes, flags: Mapping[str, bool]) -> Quote:
        if _ship(build):
            return ship_rules.price(build, changes)
        training = Training(flags.get("teacher", True), flags.get("used", True))
        return advancement.price(build, changes, training)

    def direction_problems(self, build: Build, changes: Changes) -> Iterable[Problem]:
        if _ship(build):
            return ship_rules.direction_problems(build, changes)
        return advancement.direction_problems(build, changes)

    def arrange(self, build: Build, changes: Changes) -> Changes:
        return ship_rules.arrange(changes) if _ship(build) else advancement.arrange(build, changes)

    def settled(self, build: Build) -> Build:
        return without_aside(build)

    def blank(self, build: Build) -> Build:
        return build if _ship(build) else drafts.blank(build)

    def steps(self, bench: Bench) -> Sequence[Step]:
        return ship_builder.steps(bench) if _ship(bench.build) else rail.steps(bench)

    def sections(self, bench: Bench, step: str) -> Sequence[Section]:
        if _ship(bench.build):
            return ship_builder.sections(bench, step)
        return rail.sections(bench, step)

    def step_for(self, steps: Sequence[Step], trait: str) -> Step | None:
        key = rail.step_key(trait)
        return next((step for step in steps if step.key == key), super().step_for(steps, trait))

    def budgets(self, build: Build) -> Sequence[Budget]:
        return () if _ship(build) or build.as_is else creation.budgets(build)

    def highlights(self, build: Build) -> tuple[Sequence[Value], Sequence[Value]]:
        return ship_values.highlights(build) if _ship(build) else values.highlights(build)

    def edit(self, bench: Bench, field: str, value: str) -> Build:
        if _ship(bench.build):
            return ship_builder.edit(bench, field, value)
        return edits.edit(bench, field, value)

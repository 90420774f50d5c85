"""The game as the app sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from rulesets.core import Build, Currency, Problem, Quote, Rules, Ruleset, Value
from rulesets.core.aside import without_aside
from rulesets.core.build import Amounts, Changes
from rulesets.core.choices import Bench, Budget, Section, Step
from rulesets.core.traits import split
from rulesets.core.values import percent
from rulesets.fate.builder import edits, steps
from rulesets.fate.encounter import FateEncounter
from rulesets.fate.forum import FORUM
from rulesets.fate.homebrew import FateGuide
from rulesets.fate.importers import IMPORTERS
from rulesets.fate.models import Extra, ExtraSkill, FateOptions, SampleShip, Skill, Stunt
from rulesets.fate.play import FatePlay
from rulesets.fate.printing import PRINTING
from rulesets.fate.record import RECORD
from rulesets.fate.rules import advancement, dice, ladder, legality, traits, values


class Fate(Ruleset):
    key = "fate"
    name = "Star Wars Fate"
    short_name = "Fate"
    blurb = "Fate Core, with a starship, an army, the Force or a spy network at your back."
    notice = (
        "This work is based on Fate Core System and Fate Accelerated Edition (found at "
        "http://www.faterpg.com/), products of Evil Hat Productions, LLC, developed, authored, "
        "and edited by Leonard Balsera, Brian Engard, Jeremy Keller, Ryan Macklin, Mike Olson, "
        "Clark Valentine, Amanda Valentine, Fred Hicks, and Rob Donoghue, and licensed for our "
        "use under the Creative Commons Attribution 3.0 Unported license "
        "(http://creativecommons.org/licenses/by/3.0/)."
    )
    options_model = FateOptions
    content_folder = Path(__file__).parent / "content"
    content_kinds = (Extra, ExtraSkill, Skill, Stunt, SampleShip)
    held_kinds = ("aspect", "extra", "extra-aspect", "stunt", "stunt-bonus")
    presets = MappingProxyType({"sample-ship": "sample ship"})
    currencies = (
        Currency(advancement.POINTS, "Skill points", "SP"),
        Currency(advancement.CHANGES, "Changes", "change", renews_to=advancement.CHANGES_GIVEN),
    )
    named_awards = advancement.MILESTONES
    difficulties = tuple((rating, ladder.word(rating)) for rating in range(ladder.HIGHEST + 1))
    default_difficulty = 2
    stylesheet = "css/games/fate.css"

    play = FatePlay()
    encounter = FateEncounter()
    homebrew = FateGuide()
    printing = PRINTING
    forum = FORUM
    importers = IMPORTERS
    record = RECORD

    def label(self, rules: Rules, trait: str) -> str | None:
        return traits.label(rules, trait)

    def describe_rank(self, build: Build, trait: str) -> str:
        rank = build.rank(trait)
        if traits.is_skill(trait):
            return ladder.rated(rank)
        return {0: "None", 1: "Held"}.get(rank, f"×{rank}")

    def simply_held(self, trait: str) -> bool:
        return trait == traits.SENSITIVE or super().simply_held(trait)

    def grantable(self, build: Build) -> Sequence[tuple[str, str]]:
        groups = (traits.OWN, *build.content.of(Extra))
        ids = [trait for group in groups for trait in traits.skills_on_offer(build, group)]
        ids += [*(e.id for e in build.content.of(Extra).values()), *build.traits]
        ids += [traits.SENSITIVE, traits.EARLIER_MAJORS]
        stunts = build.content.of(Stunt).values()
        found = {trait: traits.name(build, trait) for trait in ids}
        found |= {stunt.id + (":" if stunt.asks else ""): stunt.name for stunt in stunts}
        found |= {f"{slot}:": name for slot, name in traits.ASPECT_NAMES.items()}
        found |= {f"extra-aspect:{e.key}:": f"{e.name} aspect" for e in traits.extras(build)}
        found[f"{traits.CUSTOM}:"] = "A stunt of your own"
        return [item for item in found.items() if traits.stem(item[0]) not in build.rules.banned]

    def is_force(self, trait: str) -> bool:
        kind, key, _ = split(trait)
        entry = self.stock.find(kind, key)
        owner = entry.extra if isinstance(entry, ExtraSkill | Stunt) else key.partition("/")[0]
        return owner == traits.FORCE or trait == traits.SENSITIVE

    def values(self, build: Build) -> Mapping[str, Value]:
        return values.values(build)

    def explain(self, bench: Bench, value: str) -> Value | None:
        found = super().explain(bench, value)
        if found is None or not traits.is_skill(value):
            return found
        fail, tie, success, style = map(percent, dice.odds(int(found.shown) - bench.difficulty))
        chances = (
            f"Against {ladder.rated(bench.difficulty)}: fail {fail}, tie {tie}, "
            f"succeed {success} (with style {style})."
        )
        return replace(found, notes=(*found.notes, chances))

    def subtitle(self, build: Build) -> str:
        return next(iter(traits.aspects(build, traits.HIGH_CONCEPT)), "")

    def creation_problems(self, build: Build) -> Iterable[Problem]:
        return legality.creation_problems(build)

    def standing_problems(self, build: Build) -> Iterable[Problem]:
        return legality.standing_problems(build)

    def settled(self, build: Build) -> Build:
        return edits.without_places(without_aside(build))

    def opening(self, build: Build) -> Amounts:
        return {}

    def price(self, build: Build, changes: Changes, flags: Mapping[str, bool]) -> Quote:
        return advancement.price(build, changes)

    def direction_problems(self, build: Build, changes: Changes) -> Iterable[Problem]:
        return advancement.direction_problems(build, changes)

    def named_award(self, build: Build, name: str) -> Amounts:
        return advancement.award(build, name)

    def steps(self, bench: Bench) -> Sequence[Step]:
        return steps.steps(bench)

    def sections(self, bench: Bench, step: str) -> Sequence[Section]:
        return steps.sections(bench, step)

    def budgets(self, build: Build) -> Sequence[Budget]:
        return legality.budgets(build)

    def highlights(self, build: Build) -> tuple[Sequence[Value], Sequence[Value]]:
        best = sorted(filter(traits.is_skill, build.traits), key=build.rank, reverse=True)[:4]
        stress = [values.own_stress(build, kind) for kind in ("physical", "mental")]
        return [values.skill(build, trait) for trait in best], [values.refresh(build), *stress]

    def edit(self, bench: Bench, field: str, value: str) -> Build:
        return edits.edit(bench, field, value)

"""Ush's game, as the app asks about it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from rulesets.core import Build, Currency, Problem, Quote, Rules, Ruleset, Value
from rulesets.core.build import Amounts, Changes
from rulesets.core.choices import Bench, Budget, Section, Step
from rulesets.core.text import counted
from rulesets.core.traits import split
from rulesets.core.values import percent
from rulesets.ush.builder import edits, sections, steps
from rulesets.ush.encounter import UshEncounter
from rulesets.ush.forum import FORUM
from rulesets.ush.homebrew import UshGuide
from rulesets.ush.importers import IMPORTERS
from rulesets.ush.models import KINDS, Skill
from rulesets.ush.options import UshOptions, options_of
from rulesets.ush.play import UshPlay
from rulesets.ush.printing import PRINTING
from rulesets.ush.record import RECORD
from rulesets.ush.rules import advancement, creation, legality, traits, values


class Ush(Ruleset):
    key = "ush"
    name = "Ush's Star Wars game"
    short_name = "Ush"
    blurb = "Pools of d6, lightsabre Guards and schticks to tap, in a game made for forum play."
    notice = (
        "Ush's Star Wars game, in its “Lego” edition of 2009, is a fan work by Ush. "
        "Its templates, creation budgets and XP prices here are Holosheet's own."
    )
    options_model = UshOptions
    content_folder = Path(__file__).parent / "content"
    content_kinds = KINDS
    held_kinds = ("template", "side", "merit", "schtick", "ship")
    presets = MappingProxyType({"example": "example"})
    currencies = (Currency(advancement.XP, "Experience", "XP"),)
    difficulties = tuple((n, counted(n, "success", "successes")) for n in range(1, 6))
    default_difficulty = 1
    stylesheet = "css/games/ush.css"

    play = UshPlay()
    encounter = UshEncounter()
    homebrew = UshGuide()
    printing = PRINTING
    forum = FORUM
    importers = IMPORTERS
    record = RECORD

    def label(self, rules: Rules, trait: str) -> str | None:
        return traits.label(rules, trait)

    def describe_rank(self, build: Build, trait: str) -> str:
        rank = traits.rank_of(build, trait)
        if split(trait).kind in traits.RATED_KINDS:
            return str(rank)
        names = advancement.POWER_RANKS if split(trait).kind == "power" else ("None", "Held")
        return names[min(max(rank, 0), len(names) - 1)]

    def listed_rank(self, build: Build, value: Value) -> int | str:
        if split(value.id).kind == "power":
            return self.describe_rank(build, value.id)
        return super().listed_rank(build, value)

    def grantable(self, build: Build) -> Sequence[tuple[str, str]]:
        return advancement.grantable(build)

    def values(self, build: Build) -> Mapping[str, Value]:
        return values.values(build)

    def explain(self, bench: Bench, value: str) -> Value | None:
        found, skill = super().explain(bench, value), traits.entry_of(bench.build.rules, value)
        if found and isinstance(skill, Skill) and value != traits.LIGHTSABRE:
            plan = sections.skill_plan(bench, skill)
            if plan is not None:
                pool = f"{plan.title} is {counted(plan.throw.pool, 'die', 'dice')}"
                odds = f"{pool} on {plan.throw.hits_on}+: {percent(plan.chance)} {plan.goal}."
                return replace(found, notes=(odds,))
        return found

    def subtitle(self, build: Build) -> str:
        return steps.subtitle(build)

    def creation_problems(self, build: Build) -> Iterable[Problem]:
        return creation.creation_problems(build)

    def standing_problems(self, build: Build) -> Iterable[Problem]:
        return legality.standing_problems(build)

    def opening(self, build: Build) -> Amounts:
        return {advancement.XP: options_of(build).starting_xp}

    def price(self, build: Build, changes: Changes, flags: Mapping[str, bool]) -> Quote:
        return advancement.price(build, changes)

    def standing_rank(self, build: Build, trait: str) -> int:
        return traits.rank_of(build, trait)

    def grant_problems(self, build: Build, changes: Changes) -> Iterable[Problem]:
        return advancement.grant_problems(build, changes)

    def settled(self, build: Build) -> Build:
        return traits.settled(build)

    def blank(self, build: Build) -> Build:
        return build.with_ranks(dict.fromkeys(traits.ATTRIBUTES, 1))

    def steps(self, bench: Bench) -> Sequence[Step]:
        return steps.steps(bench)

    def sections(self, bench: Bench, step: str) -> Sequence[Section]:
        return sections.sections(bench, step)

    def budgets(self, build: Build) -> Sequence[Budget]:
        return creation.allowances(build)

    def highlights(self, build: Build) -> tuple[Sequence[Value], Sequence[Value]]:
        found = build.values
        likely = values.likely_best(build)
        skills = (id for id in likely if id in found and traits.rank_of(build, id))
        trained = [found[skill] for skill in skills if found[skill].shown]
        pool = "derived:force-pool" if "derived:force-pool" in found else traits.FORTUNE
        key = [found[value] for value in ("derived:health", traits.DEFENCE, pool) if value in found]
        return sorted(trained, key=lambda value: -int(value.shown))[:4], key

    def edit(self, bench: Bench, field: str, value: str) -> Build:
        return edits.edit(bench, field, value)

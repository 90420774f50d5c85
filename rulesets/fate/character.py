"""The rules for a Fate character. Each question is handed to `rules` or `builder`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rulesets.core import Build, Problem, Quote, Value
from rulesets.core.aside import without_aside
from rulesets.core.build import Amounts, Changes
from rulesets.core.build_rules import BuildRules
from rulesets.core.choices import Bench, Budget, Step
from rulesets.core.values import percent
from rulesets.fate.builder import edits
from rulesets.fate.builder.steps import ADVANCE_ORDER, STEPS
from rulesets.fate.rules import advancement, creation, dice, ladder, legality, traits, values


class FateCharacter(BuildRules):
    step_table = STEPS

    def values(self, build: Build) -> Mapping[str, Value]:
        return values.values(build)

    def explain(self, bench: Bench, value: str) -> Value | None:
        found = super().explain(bench, value)
        if found is None or not traits.is_skill(value):
            return found
        odds = dice.odds(int(found.shown) - bench.difficulty)
        chances = (
            f"Against {ladder.rated(bench.difficulty)}: "
            f"fail {percent(odds.fail)}, tie {percent(odds.tie)}, "
            f"succeed {percent(odds.success)} (with style {percent(odds.style)})."
        )
        return replace(found, notes=(*found.notes, chances))

    def subtitle(self, build: Build) -> str:
        return next(iter(traits.aspects(build, traits.HIGH_CONCEPT)), "")

    def describe_rank(self, build: Build, trait: str) -> str:
        rank = build.rank(trait)
        if traits.is_skill(trait):
            return ladder.rated(rank)
        return {0: "None", 1: "Held"}.get(rank, f"×{rank}")

    def grantable(self, build: Build) -> Sequence[tuple[str, str]]:
        return traits.grantable(build)

    def creation_problems(self, build: Build) -> Iterable[Problem]:
        return creation.problems(build)

    def standing_problems(self, build: Build) -> Iterable[Problem]:
        return legality.standing_problems(build)

    def settled(self, build: Build) -> Build:
        return edits.without_places(without_aside(build))

    def price(self, build: Build, changes: Changes, flags: Mapping[str, bool]) -> Quote:
        return advancement.price(build, changes)

    def direction_problems(self, build: Build, changes: Changes) -> Iterable[Problem]:
        return advancement.direction_problems(build, changes)

    def named_award(self, build: Build, name: str) -> Amounts:
        return advancement.award(build, name)

    def steps(self, bench: Bench) -> Sequence[Step]:
        steps = super().steps(bench)
        if bench.advancing:
            return sorted(steps, key=lambda step: ADVANCE_ORDER.index(step.key))
        return steps

    def budgets(self, build: Build) -> Sequence[Budget]:
        return creation.budgets(build)

    def highlights(self, build: Build) -> tuple[Sequence[Value], Sequence[Value]]:
        best = sorted(filter(traits.is_skill, build.traits), key=build.rank, reverse=True)[:4]
        stress = [values.own_stress(build, kind) for kind in values.STRESS_SKILLS]
        return [values.skill(build, trait) for trait in best], [values.refresh(build), *stress]

    def edit(self, bench: Bench, field: str, value: str) -> Build:
        return edits.edit(bench, field, value)

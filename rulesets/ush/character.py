"""The rules for a character. Each question is handed to `rules/` or `builder/`."""

from collections.abc import Iterable, Mapping, Sequence

from rulesets.core import Build, Problem, Quote, Value
from rulesets.core.build import Amounts, Changes
from rulesets.core.build_rules import BuildRules
from rulesets.core.choices import Bench, Budget
from rulesets.core.traits import split
from rulesets.ush.builder import chances, edits
from rulesets.ush.builder.steps import STEPS
from rulesets.ush.options import options_of
from rulesets.ush.rules import advancement, creation, legality, traits, values


class UshCharacter(BuildRules):
    step_table = STEPS

    # The sheet

    def values(self, build: Build) -> Mapping[str, Value]:
        return values.values(build)

    def explain(self, bench: Bench, value: str) -> Value | None:
        return chances.explain(bench, value)

    def subtitle(self, build: Build) -> str:
        return traits.subtitle(build)

    def describe_rank(self, build: Build, trait: str) -> str:
        return traits.describe_rank(build, trait)

    def listed_rank(self, build: Build, value: Value) -> int | str:
        if split(value.id).kind == "power":
            return traits.describe_rank(build, value.id)
        return super().listed_rank(build, value)

    def grantable(self, build: Build) -> Sequence[tuple[str, str]]:
        return advancement.grantable(build)

    # What is wrong

    def creation_problems(self, build: Build) -> Iterable[Problem]:
        return creation.creation_problems(build)

    def standing_problems(self, build: Build) -> Iterable[Problem]:
        return legality.standing_problems(build)

    # Points

    def settled(self, build: Build) -> Build:
        return traits.settled(build)

    def opening(self, build: Build) -> Amounts:
        return {advancement.XP: options_of(build).starting_xp}

    def price(self, build: Build, changes: Changes, flags: Mapping[str, bool]) -> Quote:
        return advancement.price(build, changes)

    def standing_rank(self, build: Build, trait: str) -> int:
        return traits.rank_of(build, trait)

    def grant_problems(self, build: Build, changes: Changes) -> Iterable[Problem]:
        return advancement.grant_problems(build, changes)

    # The builder

    def blank(self, build: Build) -> Build:
        return build.with_ranks(dict.fromkeys(traits.ATTRIBUTES, 1))

    def budgets(self, build: Build) -> Sequence[Budget]:
        return creation.allowances(build)

    def highlights(self, build: Build) -> tuple[Sequence[Value], Sequence[Value]]:
        return values.best_skills(build), values.key_numbers(build)

    def edit(self, bench: Bench, field: str, value: str) -> Build:
        return edits.edit(bench, field, value)

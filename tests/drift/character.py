"""What a courier has, may have and pays, and the builder's one step."""

from collections.abc import Iterator, Mapping

from rulesets.core import Build, Code, PriceLine, Problem, Quote, Term, Value
from rulesets.core.build import Changes
from rulesets.core.build_rules import BuildRules
from rulesets.core.choices import Bench, Budget, Row, Section, Step, Stepper
from rulesets.core.steps import StepRow
from rulesets.core.values import derived_sum
from tests.drift.models import DriftOptions, Knack

HIGHEST = 3


def knack_sections(bench: Bench) -> list[Section]:
    rows = []
    for knack in bench.build.unbanned(Knack):
        rank = bench.build.rank(knack.id)
        stepper = Stepper(f"rank:{knack.id}", rank, low=bench.owned(knack.id), high=HIGHEST)
        rows.append(Row(knack.id, knack.name, stepper, knack.summary, total=knack.id))
    return [Section("knacks", rows=tuple(rows), wide=True)]


class DriftCharacter(BuildRules):
    step_table = (StepRow(Step("knacks", "Knacks", kinds=("knack",)), knack_sections),)

    def values(self, build: Build) -> Mapping[str, Value]:
        grit = derived_sum(
            "grit", "Grit", [Term("Base", 2), Term("Nerve", build.rank("knack:nerve"))]
        )
        found = {grit.id: grit}
        for knack in build.unbanned(Knack):
            rank = build.rank(knack.id)
            found[knack.id] = Value(knack.id, knack.name, rank, (Term("Rating", rank),))
        return found

    def budgets(self, build: Build) -> list[Budget]:
        points = build.rules.options_as(DriftOptions).starting_points
        spent = sum(rank for _, rank in build.of_kind("knack"))
        return [Budget("Knack points", spent=spent, total=points)]

    def creation_problems(self, build: Build) -> Iterator[Problem]:
        left = self.budgets(build)[0].left
        if left < 0:
            yield Problem(Code.OVER_BUDGET, "knack", f"Too many points. Give back {-left}.")

    def standing_problems(self, build: Build) -> Iterator[Problem]:
        for trait, rank in build.of_kind("knack"):
            if rank > HIGHEST:
                yield Problem(Code.OUT_OF_RANGE, str(trait), f"No knack goes above {HIGHEST}.")

    def price(self, build: Build, changes: Changes, flags: Mapping[str, bool]) -> Quote:
        lines = []
        for trait, target in changes.items():
            cost = sum(2 * rank for rank in range(build.rank(trait) + 1, target + 1))
            label = f"{build.ruleset.label(build.rules, trait)} to {target}"
            lines.append(PriceLine(trait, label, "xp", cost, rule="2 × each new rating"))
        return Quote(tuple(lines))

"""The rules for a ship. Each method hands its question to the module that answers it."""

from collections.abc import Iterable, Mapping, Sequence

from rulesets.core import Build, Problem, Quote, Value
from rulesets.core.build import Changes
from rulesets.core.build_rules import BuildRules
from rulesets.core.choices import Bench
from rulesets.eote.builder import edits
from rulesets.eote.models.ships import ShipWeapon
from rulesets.eote.rules.prices import cheapest_order
from rulesets.eote.rules.stats import CharacterStats
from rulesets.eote.rules.traits import rank_in_words
from rulesets.eote.ships import builder, rules, values
from rulesets.eote.ships.traits import model_of


class EdgeShip(BuildRules):
    step_table = builder.STEPS

    def values(self, build: Build) -> Mapping[str, Value]:
        return values.ship_values(build)

    def subtitle(self, build: Build) -> str:
        return model_of(build).name

    def describe_rank(self, build: Build, trait: str) -> str:
        return rank_in_words(trait, self.standing_rank(build, trait))

    def grantable(self, build: Build) -> Sequence[tuple[str, str]]:
        return [(weapon.id, weapon.name) for weapon in build.content.of(ShipWeapon).values()]

    def creation_problems(self, build: Build) -> Iterable[Problem]:
        return rules.creation_problems(build)

    def standing_problems(self, build: Build) -> Iterable[Problem]:
        return rules.standing_problems(build)

    def price(self, build: Build, changes: Changes, flags: Mapping[str, bool]) -> Quote:
        return rules.price(build, changes)

    def standing_rank(self, build: Build, trait: str) -> int:
        return CharacterStats.of(build).standing(trait)

    def arrange(self, build: Build, changes: Changes) -> Changes:
        return cheapest_order(build, changes)

    def highlights(self, build: Build) -> tuple[Sequence[Value], Sequence[Value]]:
        return values.highlights(build)

    def edit(self, bench: Bench, field: str, value: str) -> Build:
        return edits.edit(bench, field, value)

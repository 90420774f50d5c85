"""Whether a skill or one of its specializations is rolled with a weapon, or aboard a ship."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core import Build
from rulesets.core.traits import split
from rulesets.d6.rules.codes import show_dice
from rulesets.d6.rules.matching import Thing, fits
from rulesets.d6.rules.totals import name_of, pips_of


@dataclass(frozen=True)
class SkillUse:
    """A `skill`, by its id, at work on a `thing`. The player may have `chosen` the trait."""

    build: Build
    skill: str
    thing: Thing
    chosen: str = ""

    @property
    def specializations(self) -> list[str]:
        key = split(self.skill).key
        return [str(trait) for trait, _ in self.build.of_kind("specialization") if trait.key == key]

    @property
    def is_chosen(self) -> bool:
        """A choice lapses while its specialization is not held, or is of another skill."""
        return bool(self.chosen) and self.chosen in (self.skill, *self.specializations)

    @property
    def best(self) -> str:
        """The skill, unless a specialization that fits is better."""
        held = self.specializations
        if not held:
            return self.skill
        thing = self.thing._replace(skill=name_of(self.build, self.skill))
        fitting = [trait for trait in held if fits(split(trait).detail, thing)]
        return max((self.skill, *fitting), key=lambda trait: pips_of(self.build, trait))

    @property
    def trait(self) -> str:
        return self.chosen if self.is_chosen else self.best

    @property
    def options(self) -> Sequence[tuple[str, str]]:
        """(value, label) of what may be chosen, or nothing if there is only the skill."""
        held = self.specializations
        if not held:
            return ()
        traits = ((trait, self._rated(trait)) for trait in (self.skill, *held))
        return [("", f"Best fit: {self._rated(self.best)}"), *traits]

    def _rated(self, trait: str) -> str:
        name = split(trait).detail or name_of(self.build, trait)
        return f"{name} {show_dice(pips_of(self.build, trait))}"

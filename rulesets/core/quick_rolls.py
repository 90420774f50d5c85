"""Rolls that take one tap: the sheet's most used, its search box, and a GM's call for a roll.

A game's answers are its `Ruleset.rolls`. No switch that was set for another roll bears on these.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from rulesets.core.play import Rolled, Scene
from rulesets.core.stat_lines import Field
from rulesets.core.values import Value


class Rollable(NamedTuple):
    """Something that a character can roll. `logged_as` is the label that its rolls get."""

    key: str
    name: str
    group: str  # such as "Skill" or "Power"
    logged_as: str


@dataclass(frozen=True, kw_only=True)
class QuickRoll:
    """A pool as it stands, and the play action with the fields that roll it.

    One that needs choices first, as some powers do, names the `tab` that its action sets up.
    """

    name: str
    pool: Value
    action: str
    fields: Mapping[str, str | int] = field(default_factory=dict)
    chance: float | None = None
    tab: str = ""


class QuickRolls(ABC):
    search_hint: ClassVar[str]  # as in "a skill, a power or 4D+1"
    difficulty: ClassVar[Field]  # what a GM sets when calling for a roll

    @abstractmethod
    def rollables(self, scene: Scene) -> Sequence[Rollable]:
        """All that the character can roll, the likeliest to be wanted first. It must be cheap."""

    @abstractmethod
    def quick(self, scene: Scene, key: str) -> QuickRoll:
        """One of `rollables`, against what `against` names."""

    @abstractmethod
    def against(self, scene: Scene) -> str:
        """What quick rolls' chances are of, as in "against Moderate"."""

    def typed(self, scene: Scene, text: str) -> QuickRoll | None:
        """The pool that someone typed into the search box, if the text is one."""
        return None

    @abstractmethod
    def called(self, scene: Scene, skill: str, difficulty: int) -> QuickRoll | None:
        """One of `EncounterRules.skills`, or None if this character cannot roll it."""

    def difficulty_name(self, difficulty: int) -> str:
        return self.difficulty.at(difficulty).shown

    @abstractmethod
    def succeeded(self, roll: Rolled) -> bool | None:
        """Whether a called roll passed, with whatever has been spent on it. A tie may be None."""

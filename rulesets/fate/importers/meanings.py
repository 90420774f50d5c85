"""What a span of a Fate sheet can mean, besides what every game's can.

An `extra` is the name of the extra that it stands under, or empty for the character's own.
"""

from dataclasses import dataclass

from rulesets.core.importing.meanings import Meaning


@dataclass(frozen=True)
class Aspect(Meaning):
    slot: str
    text: str
    extra: str = ""


@dataclass(frozen=True)
class Rated(Meaning):
    """A skill. `entry` is its id, if a person picked one."""

    name: str
    rating: int
    extra: str = ""
    entry: str = ""


@dataclass(frozen=True)
class WrittenStunt(Meaning):
    """`Name x2 (detail): what it does`."""

    written: str


@dataclass(frozen=True)
class HeldExtra(Meaning):
    extra: str


@dataclass(frozen=True)
class ExtraName(Meaning):
    extra: str
    name: str


@dataclass(frozen=True)
class Sensitivity(Meaning):
    answer: bool


@dataclass(frozen=True)
class Majors(Meaning):
    count: int


@dataclass(frozen=True)
class FatePoints(Meaning):
    points: int

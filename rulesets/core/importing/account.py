"""What became of each part of a pasted text."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from rulesets.core.importing.assignments import Assignment, Choice

Standing = Literal["read", "guessed", "left"]


@dataclass(frozen=True, slots=True)
class Part:
    """Something that the text says. Its `id` is the same whatever is assigned or matched.

    `taken_for` is a few words, and `remarks` are the report's sentences about it. It `asks` if a
    number in it was not used. `refusal` says why its `assignment` was not followed.
    """

    id: str
    line: int
    text: str
    standing: Standing
    taken_for: str
    remarks: tuple[str, ...] = ()
    asks: bool = False
    assignment: Assignment | None = None
    refusal: str = ""


@dataclass(frozen=True, slots=True)
class Stretch:
    """A run of the source. With no `part`, it is only spacing, punctuation and markup."""

    text: str
    part: Part | None


@dataclass(frozen=True)
class Account:
    """The `stretches`, end to end, are the source. A part of a table may have several.

    `choices` are what any part can be reassigned to.
    """

    parts: tuple[Part, ...]
    stretches: tuple[Stretch, ...]
    choices: tuple[Choice, ...]

    @property
    def tally(self) -> str:
        count = Counter(part.standing for part in self.parts)
        return (
            f"Parts of the text: {count['read']:,} read, {count['guessed']:,} guessed, "
            f"{count['left']:,} left over."
        )

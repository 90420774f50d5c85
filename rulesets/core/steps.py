"""The table of a game's builder steps."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rulesets.core.choices import Bench, Section, Step


def as_written(bench: Bench, step: Step) -> Step:
    """For a step that is always offered, and says the same to everyone."""
    return step


@dataclass(frozen=True)
class StepRow:
    """One step of the builder.

    `step` has what never changes, such as its key and title. `describe` returns it with the
    words and progress of the build in hand, or None to leave it out. `sections` draws its page.
    """

    step: Step
    sections: Callable[[Bench], Iterable[Section]]
    describe: Callable[[Bench, Step], Step | None] = as_written

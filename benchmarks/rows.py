from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """A result, which meets its target by being no more than it or, with `at_least`, no less."""

    name: str
    value: float
    target: float
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.value >= self.target if self.at_least else self.value <= self.target

"""Refusals that rest on a rule of the game, which a GM may overrule for one press."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rulesets.core.errors import BadInput


class Breach(NamedTuple):
    """A rule that a press would break.

    `rule` is its name in a few words, the same every time. `why` is a sentence on how it is
    broken just now. Everyone may read both, so they hold no secret number.
    """

    rule: str
    why: str

    def __str__(self) -> str:
        return f"{self.rule}: {self.why}"


class RuleRefusal(BadInput):
    """The press could be carried out, but a rule forbids it."""

    def __init__(self, breach: Breach) -> None:
        super().__init__(str(breach))
        self.breach = breach


@dataclass(frozen=True)
class Overruling:
    """The `rules` that a GM has set aside for one press, and those of them that it has `broken`."""

    rules: frozenset[str] = frozenset()
    broken: list[str] = field(default_factory=list)

    def refuse(self, rule: str, why: str) -> None:
        """Raise `RuleRefusal`, unless the rule is overruled. Then the caller carries on."""
        if rule not in self.rules:
            raise RuleRefusal(Breach(rule, why))
        if rule not in self.broken:
            self.broken.append(rule)

    def refuse_any(self, breaches: Iterable[Breach]) -> None:
        for breach in breaches:
            self.refuse(*breach)

    @property
    def note(self) -> str:
        """A sentence for the log, if any rule was broken."""
        return overruled_note(self.broken)


def overruled_note(rules: Iterable[str]) -> str:
    named = "; ".join(rules)
    return f"Overruled: {named}." if named else ""

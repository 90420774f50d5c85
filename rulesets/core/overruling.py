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
    """The press could be carried out, but rules forbid it. `breach` is the first of them."""

    def __init__(self, breach: Breach, *more: Breach) -> None:
        self.breach = breach
        self.breaches = (breach, *more)
        super().__init__(" ".join(map(str, self.breaches)))


@dataclass(frozen=True)
class Overruling:
    """The `rules` that a GM has set aside for one press, and those of them that it has `broken`."""

    rules: frozenset[str] = frozenset()
    broken: list[str] = field(default_factory=list)

    def refuse(self, rule: str, why: str) -> None:
        """Raise `RuleRefusal`, unless the rule is overruled. Then the caller carries on."""
        self.refuse_any([Breach(rule, why)])

    def refuse_any(self, breaches: Iterable[Breach]) -> None:
        """As `refuse`, naming them all so that the GM is asked only once."""
        found = list(breaches)
        if standing := [breach for breach in found if breach.rule not in self.rules]:
            raise RuleRefusal(*standing)
        for rule, _ in found:
            if rule not in self.broken:
                self.broken.append(rule)

    @property
    def note(self) -> str:
        """A sentence for the log, if any rule was broken."""
        return f"Overruled: {'; '.join(self.broken)}." if self.broken else ""

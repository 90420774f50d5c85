"""What a game adds to a campaign's record."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulesets.core.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class JournalField:
    """One of `choices`, which are (number, label). With none, it is a list of short texts."""

    key: str
    label: str
    hint: str = ""
    choices: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, slots=True)
class JournalKind:
    key: str
    name: str
    plural: str
    icon: str
    fields: tuple[JournalField, ...] = ()


@dataclass(frozen=True, slots=True)
class Record:
    """`advance_kinds` are (trait kind, label) that a GM may keep for approval by hand.

    `released` names the fields of the play state that are dropped when a character leaves play.
    """

    advance_kinds: tuple[tuple[str, str], ...] = ()
    journal_kinds: tuple[JournalKind, ...] = ()
    released: tuple[str, ...] = ()

    def out_of_play(self, play: Mapping[str, object]) -> dict[str, object]:
        return {name: value for name, value in play.items() if name not in self.released}


def record_of(ruleset: "Ruleset") -> Record:
    return ruleset.record

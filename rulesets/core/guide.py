"""How a game's content is named, banned and described, on the homebrew pages and in search."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from rulesets.core.build import Rules
from rulesets.core.content import Entry, Frozen

if TYPE_CHECKING:
    from rulesets.core.ruleset import Ruleset

Fact = tuple[str, str]


class Packed(Frozen):
    """The parts of a line of text in a content model, so that a form can ask for each."""

    @abstractmethod
    def pack(self) -> str: ...

    @classmethod
    @abstractmethod
    def unpack(cls, written: str) -> Self: ...


class Guide:
    """A game's `Ruleset.homebrew`. A field of a content model is given as (kind, field name)."""

    names: ClassVar[Mapping[str, tuple[str, str]]] = {}  # a kind in the singular and the plural
    fixed: ClassVar[frozenset[str]] = frozenset()  # kinds that the game cannot run without
    unlisted: ClassVar[frozenset[str]] = frozenset()  # kinds that are no rules to read
    reserved: ClassVar[frozenset[str]] = frozenset()  # ids that mean something else
    prerequisites: ClassVar[Mapping[str, str]] = {}  # by kind, the field that must not loop
    repeats: ClassVar[frozenset[tuple[str, str]]] = frozenset()  # may name an entry twice
    packed: ClassVar[Mapping[tuple[str, str], type[Packed]]] = {}
    unsaid: ClassVar[frozenset[str]] = frozenset()  # names of fields that are no rule to read
    hints: ClassVar[Mapping[str, str]] = {}  # for lists and tables, by the kind that they name
    table_value: ClassVar[str] = "Amount"  # the heading of a table's second column

    def name(self, kind: str) -> str:
        return self.names[kind][0] if kind in self.names else kind.replace("-", " ")

    def plural(self, kind: str) -> str:
        return self.names[kind][1] if kind in self.names else f"{self.name(kind)}s"

    def bannable(self, kind: str) -> bool:
        return kind not in self.fixed and kind not in self.unlisted

    def key_for(self, entry: Entry, key: str) -> str:
        """A new entry's key, for a game that reads a meaning into keys."""
        return key

    def worded(self, rules: Rules, entry: Entry, field: str) -> str:
        """The game's own words for a field's value, if it has any. `; ` parts a list's records."""
        return ""

    def facts(self, rules: Rules, entry: Entry, plain: Mapping[str, Fact]) -> list[Fact]:
        """What readers are told of an entry. `plain` has a fact for each field that is set."""
        return list(plain.values())


def guide_of(ruleset: "Ruleset") -> Guide:
    return ruleset.homebrew

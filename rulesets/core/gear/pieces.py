"""An item's effective numbers: its catalogue entry, its own differences, and what is fitted to it.

Everything that needs a weapon's or an armour's numbers asks `pieces`, never the content.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar, cast

from pydantic import ValidationError

from rulesets.core.build import Build, Item, Rules, once_per_build
from rulesets.core.content import Entry
from rulesets.core.errors import BadInput
from rulesets.core.gear.refusals import first_refusal, model_for
from rulesets.core.gear.stacks import with_own_tags
from rulesets.core.traits import split
from rulesets.core.values import Term

E = TypeVar("E", bound=Entry, covariant=True)
M = TypeVar("M", bound=Entry)
OWN = "own"  # starts the key of an entry that the catalogue lacks


@dataclass(frozen=True)
class Piece(Generic[E]):
    """An item that has numbers.

    `entry` has the numbers that count, under the item's name. Its key tells it from all else of its
    kind that is carried, and stays the same while it is: the catalogue's for the first of a sort,
    and otherwise such as `blaster-pistol~2` or `own~1`. `base` is the same before anything is
    fitted, and `listed` is the catalogue's. `fault` says why its own numbers cannot be used.
    """

    item: Item
    entry: E
    base: E
    listed: E | None
    adjustments: Mapping[str, tuple[Term, ...]] = field(default_factory=dict)
    fault: str = ""

    @property
    def changed(self) -> list[str]:
        """The fields in which its own numbers differ from the catalogue's."""
        if self.listed is None:
            return []
        names = (name for name in type(self.base).model_fields if name in self.item.own)
        return [name for name in names if getattr(self.base, name) != getattr(self.listed, name)]

    @property
    def is_own(self) -> bool:
        """Whether any of its numbers were typed."""
        return self.listed is None or bool(self.changed)

    def adjusted(self, name: str, value: Any, term: Term) -> Self:
        """With a field set by something fitted, and the line of working that says so."""
        terms = (*self.adjustments.get(name, ()), term)
        entry = self.entry.but(**{name: value})
        return replace(self, entry=entry, adjustments={**self.adjustments, name: terms})

    def working(self, name: str) -> list[Term]:
        """How a field that holds a number or a die code comes to what it is."""
        amount = getattr(self.base, name)
        note = ""
        if self.listed is None:
            note = "its own number"
        elif name in self.changed:
            note = f"its own number; listed as {getattr(self.listed, name)}"
        return [Term(self.item.name, amount, note), *self.adjustments.get(name, ())]


@once_per_build
def pieces(build: Build) -> list[Piece[Entry]]:
    """The gear that has numbers, in the order carried."""
    found = (piece_of(build.rules, item) for item in with_own_tags(build.gear))
    return [piece for piece in found if piece]


def pieces_of(build: Build, model: type[M]) -> list[Piece[M]]:
    """Those of one kind."""
    return [cast(Piece[M], piece) for piece in pieces(build) if isinstance(piece.entry, model)]


def piece_of(rules: Rules, item: Item) -> Piece[Entry] | None:
    """An item's numbers, if it has any. Own numbers that the rules cannot use are passed over."""
    listed = listed_entry(rules, item)
    fault = ""
    try:
        base = own_entry(rules, item) or listed
    except BadInput as error:
        base = listed
        fault = str(error)
    if base is None:
        return None
    key = listed.key if listed else OWN
    if listed is None or item.tag > 1:
        key += f"~{item.tag}"
    if (base.key, base.name) != (key, item.name):
        base = base.but(key=key, name=item.name)
    return rules.ruleset.gear.fitted(rules, Piece(item, base, base, listed, fault=fault))


def kind_of(item: Item) -> str:
    """Such as `weapon`, or nothing for a keepsake."""
    return split(item.key).kind or item.kind


def listed_entry(rules: Rules, item: Item) -> Entry | None:
    kind, key, _ = split(item.key)
    return rules.content.find(kind, key)


def own_entry(rules: Rules, item: Item) -> Entry | None:
    """The entry that an item's own numbers make, if it has any. Unusable ones raise `BadInput`."""
    if not (item.own or item.kind):
        return None
    listed = listed_entry(rules, item)
    if item.key and listed is None:
        raise BadInput(f"These rules have no {item.key}.")
    model = model_for(rules, kind_of(item), item.own)
    values: dict[str, Any] = dict(listed) if listed else {"key": OWN, "name": OWN}
    for name, value in item.own.items():
        # A database may reorder a table, so it is always read in one order.
        values[name] = dict(sorted(value.items())) if isinstance(value, dict) else value
    try:
        entry = model.model_validate(values)
    except ValidationError:
        raise first_refusal(rules, item.key or item.kind, item.own) from None
    for named_kind, key in entry.references():
        if rules.content.find(named_kind, key) is None:
            raise BadInput(f"These rules have no {named_kind}:{key}.")
    return entry


def fault_of(rules: Rules, item: Item) -> str:
    """Why an item's own numbers cannot be used, or nothing if they can."""
    try:
        own_entry(rules, item)
    except BadInput as error:
        return str(error)
    return ""

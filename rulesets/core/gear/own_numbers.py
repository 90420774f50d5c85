"""Giving an item its own numbers, and saying how they differ."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from rulesets.core.build import Item, Rules
from rulesets.core.content import Entry
from rulesets.core.errors import BadInput, first_error
from rulesets.core.gear.catalogue import wares_under
from rulesets.core.gear.pieces import kind_of, listed_entry, own_entry, piece_of
from rulesets.core.shapes import Shape, Slot, shape_of


@dataclass(frozen=True, slots=True)
class Difference:
    """One field of an item, before and after, for people. What had no numbers has no `before`."""

    field: str
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        if self.before:
            return f"{self.label} {self.before} → {self.after}"
        return f"{self.label} {self.after}"


def with_numbers(rules: Rules, item: Item, base: str, numbers: Mapping[str, Any]) -> Item:
    """The item with these numbers in place of any own ones that it had.

    `base` is a key of the catalogue, a bare kind such as `weapon`, or nothing for a keepsake.
    Over a catalogue entry only the differences are kept, so the rest follows the campaign's rules.
    """
    key = base if ":" in base else ""
    if key and key != item.key and key not in wares_under(rules):
        raise BadInput("That item is not in the catalogue.")
    try:
        typed = Item.model_validate(
            dict(item) | {"key": key, "kind": "" if key else base, "own": numbers}
        )
    except ValidationError as error:
        raise first_error(error) from None
    if kind_of(typed) != kind_of(item):
        if item.fittings or item.mods:
            raise BadInput(f"{item.name} has attachments or mods, so it must stay what it is.")
        typed = typed.but(equipped=False, uses="")
    entry = own_entry(rules, typed)
    if entry is None:
        return typed
    listed = listed_entry(rules, typed)
    names = list(rules.ruleset.gear.kinds[entry.kind].fields)
    if listed:
        names = [name for name in names if getattr(entry, name) != getattr(listed, name)]
    return typed.but(own=entry.model_dump(mode="json", include=set(names)))


def has_same_numbers(one: Item, other: Item) -> bool:
    return (one.key, one.kind, one.own) == (other.key, other.kind, other.own)


def shapes_of_item(rules: Rules, kind: str) -> list[Shape]:
    """The fields that an item of this kind may have its own numbers in."""
    game = rules.ruleset
    found = game.gear.kinds[kind]
    infos = found.model.model_fields
    return [shape_of(game.homebrew, kind, name, infos[name]) for name in found.fields]


def differences(rules: Rules, before: Item, after: Item) -> list[Difference]:
    """How an item's numbers change, leaving aside what is fitted to it."""
    old = piece_of(rules, before)
    new = piece_of(rules, after)
    if new is None:
        return []
    if old is None or old.base.kind != new.base.kind:
        return _differences(rules, None, new.base)
    return _differences(rules, old.base, new.base)


def marks(rules: Rules, item: Item) -> list[Difference]:
    """How an item differs from the catalogue. One that it lacks has all its numbers listed."""
    piece = piece_of(rules, item)
    if piece is None or not piece.is_own:
        return []
    return _differences(rules, piece.listed, piece.base)


def _differences(rules: Rules, old: Entry | None, new: Entry) -> list[Difference]:
    kind = rules.ruleset.gear.kinds.get(new.kind)
    if kind is None:
        return []
    found = []
    for shape in shapes_of_item(rules, new.kind):
        value = getattr(new, shape.name)
        if old is None:
            before = ""
            is_news = bool(value) or bool(shape.default)
        else:
            before = _said(rules, shape, getattr(old, shape.name))
            is_news = value != getattr(old, shape.name)
        if is_news:
            after = _said(rules, shape, value)
            found.append(Difference(shape.name, kind.fields[shape.name], before, after))
    return found


def _said(rules: Rules, shape: Shape, value: Any) -> str:
    rows = []
    for row in shape.rows(value):
        cells = zip(shape.slots, row, strict=True)
        # A table's 0 is a quality with no rating.
        said = [_cell(rules, slot, cell) for slot, cell in cells if cell or shape.form != "table"]
        rows.append(" ".join(said))
    return ", ".join(rows) or "none"


def _cell(rules: Rules, slot: Slot, value: Any) -> str:
    if slot.ref:
        entry = rules.content.find(slot.ref, value)
        return entry.name if entry else str(value)
    if slot.type == "text":
        return str(value)
    return slot.spoken(value)

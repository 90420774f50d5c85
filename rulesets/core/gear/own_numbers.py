"""Giving an item its own numbers, and saying how they differ."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from rulesets.core.build import Item, Rules
from rulesets.core.content import Entry
from rulesets.core.errors import BadInput
from rulesets.core.gear.catalogue import wares_under
from rulesets.core.gear.pieces import fault_of, kind_of, listed_entry, own_entry, piece_of
from rulesets.core.gear.refusals import first_refusal
from rulesets.core.shapes import Shape, Slot, shape_of

KEEPSAKE = "A keepsake, with no numbers"
_UNCOUNTED = ("armour", "armor", "equipment", "gear")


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
    except ValidationError:
        raise first_refusal(rules, base, numbers) from None
    if kind_of(typed) != kind_of(item):
        if item.fittings or item.mods:
            raise BadInput(f"{item.name} has attachments or mods, so it must stay what it is.")
        typed = typed.but(equipped=False, uses="")
    entry = own_entry(rules, typed)
    listed = listed_entry(rules, typed)
    is_comparable = base_of(item) == base and not fault_of(rules, item)
    if is_comparable and (own_entry(rules, item) or listed) == (entry or listed):
        return item  # however its numbers were written, they have not changed
    if entry is None:
        return typed
    names = list(rules.ruleset.gear.kinds[entry.kind].fields)
    if listed:
        names = [name for name in names if getattr(entry, name) != getattr(listed, name)]
    return typed.but(own=entry.model_dump(mode="json", include=set(names)))


def base_of(item: Item) -> str:
    """What an item is, as `with_numbers` takes it."""
    return item.key or item.kind


def base_name(rules: Rules, base: str) -> str:
    """What an item is, for people."""
    if not base:
        return KEEPSAKE
    if kind := rules.ruleset.gear.kinds.get(base):
        if kind.noun.endswith(_UNCOUNTED):
            return f"{kind.noun.capitalize()} of its own"
        return f"{'An' if kind.noun[0] in 'aeiou' else 'A'} {kind.noun} of its own"
    kind_key, _, key = base.partition(":")
    entry = rules.content.find(kind_key, key)
    return entry.name if entry else f"{base}, which these rules lack"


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
    if old and old.base.kind == new.base.kind:
        return _differences(rules, old.base, new.base)
    if new.listed is None:
        return _differences(rules, None, new.base)
    # It had no such numbers, so the news is only where they are not the catalogue's.
    return [
        replace(one, before="", after=f"{one.after} (listed: {one.before})")
        for one in _differences(rules, new.listed, new.base)
    ]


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
        before = ""
        if old is None:
            is_idle = rules.ruleset.gear.spellings(new).get(shape.name) == ""
            is_news = bool(value or shape.default) and not is_idle
        else:
            before = _spelt(rules, shape, old)
            is_news = value != getattr(old, shape.name)
        if is_news:
            after = _spelt(rules, shape, new)
            found.append(Difference(shape.name, kind.fields[shape.name], before, after))
    return found


def _spelt(rules: Rules, shape: Shape, entry: Entry) -> str:
    spelling = rules.ruleset.gear.spellings(entry).get(shape.name)
    return spelling or said(rules, shape, getattr(entry, shape.name))


def said(rules: Rules, shape: Shape, value: Any) -> str:
    """A field's value, for people."""
    rows = []
    for row in shape.rows(value):
        cells = zip(shape.slots, row, strict=True)
        # A table's 0 is a quality with no rating.
        words = [_cell(rules, slot, cell) for slot, cell in cells if cell or shape.form != "table"]
        rows.append(" ".join(words))
    return ", ".join(rows) or "none"


def _cell(rules: Rules, slot: Slot, value: Any) -> str:
    if slot.ref:
        entry = rules.content.find(slot.ref, value)
        return entry.name if entry else str(value)
    if slot.type == "text":
        return str(value)
    return slot.spoken(value)

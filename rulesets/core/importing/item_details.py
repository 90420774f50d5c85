"""What stands in an item's brackets in our own text, as `gear/writing.py` writes it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulesets.core.build import ITEM_NAME_LENGTH, MAX_FITTINGS, MAX_MODS, Build, Fitting, Item, Mod
from rulesets.core.errors import BadInput
from rulesets.core.gear import Ware, wares_under, writing
from rulesets.core.gear.own_numbers import shapes_of_item, with_numbers
from rulesets.core.gear.pieces import kind_of, piece_of
from rulesets.core.importing import markup
from rulesets.core.importing.names import squashed
from rulesets.core.importing.reading import Reading, brief
from rulesets.core.shapes import Shape, Slot
from rulesets.core.traits import split

_WHOLE = re.compile(r"-?\d{1,9}", re.ASCII)
_NUMBERED = re.compile(r".+ #([2-9]|[1-9]\d{1,2})")


def _after(part: str, start: str) -> str | None:
    """The rest of a part that starts with these words."""
    if part == start or part.startswith(f"{start} "):
        return part[len(start) :].strip()
    return None


def _whole(written: str) -> int:
    if not _WHOLE.fullmatch(written):
        raise BadInput(f"“{brief(markup.unmasked(written))}” is not a whole number.")
    return int(written)


def _mod(part: str) -> Mod | None:
    for start in (writing.MOD, writing.FAILED_MOD):
        if option := brief(markup.unmasked(_after(part, start) or ""), 100):
            return Mod(option=option, failed=start == writing.FAILED_MOD)
    return None


@dataclass
class Details:
    """Gives an `item` what its masked brackets say. What cannot be kept is reported, and noted.

    `wares` are by squashed name. `worn` is None unless the brackets say.
    """

    reading: Reading
    wares: Mapping[str, Ware]
    item: Item
    worn: bool | None = None
    notes: list[str] = field(default_factory=list)

    def read(self, aside: str) -> None:
        rest = []
        for part in markup.items(aside, ";"):
            try:
                if not self._take(part):
                    rest.append(part)
            except BadInput as error:
                self._lose(part, str(error))
        self._note(rest)
        if numbered := _NUMBERED.fullmatch(self.item.name):
            self.item = self.item.but(tag=int(numbered[1]) if kind_of(self.item) else 1)

    def _lose(self, part: str, why: str) -> None:
        said = markup.unmasked(part)
        self.notes.append(said)
        self.reading.say("differs", f"{self.item.name}: “{brief(said)}” is only a note. {why}")

    def _take(self, part: str) -> bool:
        """Act on one part. False if it is a figure or a note."""
        item = self.item
        if part in (writing.STOWED, writing.IN_USE):
            self.worn = part == writing.IN_USE
        elif part == writing.UNUSABLE:
            raise BadInput("Its own numbers were not in the text.")
        elif base := _after(part, writing.BASED_ON):
            self.item = item.but(key=self._key_of(markup.unmasked(base)))
        elif own := _after(part, writing.OWN):
            return self._own(own)
        elif fitted := _after(part, writing.WITH):
            if len(item.fittings) >= MAX_FITTINGS:
                raise BadInput(f"An item is limited to {MAX_FITTINGS} attachments.")
            self.item = item.but(fittings=(*item.fittings, self._fitting(fitted)))
        elif mod := _mod(part):
            self.item = item.but(mods=_within_limit([*item.mods, mod]))
        elif uses := _after(part, writing.USES):
            self.item = item.but(uses=brief(markup.unmasked(uses), 350))
        elif (condition := _after(part, writing.CONDITION)) and len(item.condition) < 20:
            name, _, number = condition.rpartition(" ")
            left = {brief(markup.unmasked(name), 100): _whole(number)}
            self.item = item.but(condition=item.condition | left)
        else:
            return False
        return True

    def _key_of(self, written: str) -> str:
        """The id that is written, or that of the ware which is named."""
        kind, key, detail = split(written)
        if not detail and self.reading.content.find(kind, key):
            return written
        if ware := self.wares.get(squashed(written) or written):
            return ware.key
        raise BadInput(f"These rules have no {brief(written)}.")

    def _fitting(self, written: str) -> Fitting:
        name, aside = markup.bracketed(written)
        name = brief(markup.unmasked(name), ITEM_NAME_LENGTH) or "Attachment"
        base = name
        mods = []
        notes = []
        for part in markup.items(aside, ";"):
            if other := _after(part, writing.BASED_ON):
                base = markup.unmasked(other)
            elif mod := _mod(part):
                mods.append(mod)
            else:
                notes.append(markup.unmasked(part))
        note = self.reading.fitted(", ".join(notes))
        return Fitting(key=self._key_of(base), name=name, note=note, mods=_within_limit(mods))

    def _own(self, written: str) -> bool:
        rules = self.reading.rules
        kinds = rules.ruleset.gear.kinds
        noun, aside = markup.bracketed(written)
        base = next((key for key, kind in kinds.items() if kind.noun == noun), "")
        if noun == writing.NUMBERS:
            base = self.item.key
        elif not base:
            return False
        kind = split(base).kind
        if kind not in kinds:
            raise BadInput("They differ from an entry that these rules lack.")
        numbers: dict[str, Any] = {}
        for said in markup.items(aside, ","):
            try:
                numbers |= self._number(kind, said)
            except BadInput as error:
                self._lose(said, str(error))
        self.item = with_numbers(rules, self.item, base, numbers)
        return True

    def _number(self, kind: str, said: str) -> dict[str, Any]:
        """One field. The longest label is tried first, since one may start another."""
        rules = self.reading.rules
        labels = rules.ruleset.gear.kinds[kind].fields
        for shape in sorted(shapes_of_item(rules, kind), key=lambda one: -len(labels[one.name])):
            written = _after(said, labels[shape.name])
            if written is not None:
                return {shape.name: self._value(shape, written)}
        raise BadInput("It is not one of the numbers that such an item has.")

    def _value(self, shape: Shape, written: str) -> Any:
        if shape.form == "one":
            return self._cell(shape.slots[0], written)
        rows = markup.items(written.removeprefix("(").removesuffix(")"), ",")
        if shape.form != "table":
            return [self._cell(shape.slots[0], row) for row in rows]
        return dict(self._table(shape, rows))

    def _table(self, shape: Shape, rows: list[str]) -> Iterator[tuple[Any, int]]:
        for row in rows:
            name, _, amount = row.rpartition(" ")
            if not (name and _WHOLE.fullmatch(amount)):
                name = row
                amount = "0"
            try:
                yield self._cell(shape.slots[0], name), int(amount)
            except BadInput as error:
                self._lose(row, str(error))

    def _cell(self, slot: Slot, written: str) -> Any:
        text = markup.unmasked(written)
        if slot.type == "number":
            return _whole(text)
        if slot.ref and text:
            if entry := writing.entry_named(self.reading.rules, slot.ref, text):
                return entry.key
            raise BadInput(f"These rules have no {slot.ref} called {brief(text)}.")
        choices = {slot.spoken(choice): choice for choice in slot.choices}
        if slot.type == "flag":
            choices = {"": True, writing.NO: False}
        if choices and text not in choices:
            raise BadInput(f"“{brief(text)}” is not one of its choices.")
        return choices.get(text, text)

    def _note(self, parts: list[str]) -> None:
        """Figures follow from the rest, so they are only compared with ours."""
        labels = self._figure_labels() if parts else []
        said = []
        for part in parts:
            if any(_after(part, label) for label in labels):
                figure = (self.reading.part, self.item.name, markup.requoted(part))
                self.reading.figures.append(figure)
            else:
                said += markup.items(part)
        if writing.STOWED in said:  # after a comma, as the first release wrote it
            said.remove(writing.STOWED)
            self.worn = False
        unlisted = self.item.key not in wares_under(self.reading.rules) and not self.item.kind
        if unlisted and any(re.fullmatch(r"[A-Z][\w ]* [+\d].*", part) for part in said):
            why = "is not in this catalogue, so its numbers are only a note"
            self.reading.say("differs", f"{self.item.name} {why}.")
        note = ", ".join([*map(markup.unmasked, said), *self.notes])
        self.item = self.item.but(note=self.reading.fitted(note))

    def _figure_labels(self) -> list[str]:
        rules = self.reading.rules
        item = self.item.but(equipped=bool(self.worn))
        piece = piece_of(rules, item)
        if piece is None:
            return []
        holder = Build(rules, kind=self.reading.kind, gear=(item,), as_is=True)
        return [figure.label for figure in rules.ruleset.gear.figures(holder, piece)]


def _within_limit(mods: list[Mod]) -> tuple[Mod, ...]:
    if len(mods) > MAX_MODS:
        raise BadInput(f"An item is limited to {MAX_MODS} mods.")
    return tuple(mods)

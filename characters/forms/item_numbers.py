"""The fields for one item's numbers, and keeping what was typed when they are drawn again."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict
from pydantic import Field, ValidationError

from characters.forms.rows import Rows
from characters.forms.shapes import ShapeFields, entry_options, model_value, shown_value
from rulesets.core import Item, Rules
from rulesets.core.content import Frozen
from rulesets.core.gear.own_numbers import said, shapes_of_item
from rulesets.core.gear.refusals import asked_for
from rulesets.core.lists import WHOLE, Window
from rulesets.core.shapes import Shape, Slot

_CONTAINERS: dict[str, tuple[type, ...]] = {"one": (str, int), "list": (list,), "table": (dict,)}
_REFUSALS = ("required", "invalid", "invalid_choice", "min_value", "max_value")


class Typed(Frozen):
    """The fields of one kind that someone has typed in, and their inputs as a query string."""

    names: list[str] = Field(default_factory=list)
    inputs: str = ""


class Drawn(Frozen):
    """What a page remembers of how it was drawn.

    Its fields are for `base`, and those that nobody typed in have the numbers of `source`. `stored`
    is what the item was at the time. `typed` is by kind, so it outlasts a change of kind. `named`
    is the name of the last entry that was chosen.
    """

    base: str = ""
    source: str = ""
    stored: str = ""
    named: str = ""
    typed: dict[str, Typed] = Field(default_factory=dict)

    @classmethod
    def read(cls, data: QueryDict, stored: str) -> "Drawn":
        """A form that does not say is taken to have the fields of what it names."""
        try:
            return cls.model_validate_json(data.get("drawn", ""))
        except ValidationError:
            base = data.get("base", "")
            return cls.model_construct(base=base, source=base, stored=stored)


@dataclass(frozen=True)
class Number:
    """A field on the page. It has `listed` where it holds something else than the catalogue."""

    field: forms.BoundField
    listed: str = ""


class Numbers:
    """The fields of whatever `base` names. A keepsake has none, and nor has what the rules lack."""

    def __init__(
        self,
        rules: Rules,
        base: str,
        data: QueryDict | None = None,
        window: Window = WHOLE,
        source: str = "",
    ) -> None:
        self.rules = rules
        self.base = base
        self.kind, _, key = base.partition(":")
        self.listed = rules.content.find(self.kind, key)
        has_numbers = self.kind in rules.ruleset.gear.kinds
        self.is_known = bool(self.listed) if key else has_numbers or not base
        shapes = shapes_of_item(rules, self.kind) if has_numbers and self.is_known else []
        options = partial(entry_options, rules)
        drawn = ShapeFields(shapes, self.listed, data, options, window, source=source)
        self.shapes = {shape.name: shape for shape in shapes}
        self.drop_downs = drawn.drop_downs
        self.fields = {shape.name: _plainly(shape, drawn.field(shape)) for shape in shapes}
        self._start = {shape.name: drawn.start_of(shape) for shape in shapes}

    def values(self, item: Item | None = None) -> dict[str, Any]:
        """For the fields: the listed or usual numbers, under any of an item's own that fit."""
        found = {}
        for name, shape in self.shapes.items():
            value = item.own.get(name) if item else None
            if not isinstance(value, _CONTAINERS.get(shape.form, ())):
                value = self._start[name]
            found[name] = shown_value(shape, value)
        return found

    def read(self, data: QueryDict) -> dict[str, Any]:
        """What each field was sent with, right or wrong."""
        fields = self.fields.items()
        return {name: field.widget.value_from_datadict(data, {}, name) for name, field in fields}

    def model_values(self, cleaned: Mapping[str, Any]) -> dict[str, Any]:
        shapes = (shape for name, shape in self.shapes.items() if name in cleaned)
        return {one.name: self._model_value(one, cleaned[one.name]) for one in shapes}

    def _model_value(self, shape: Shape, cleaned: Any) -> Any:
        if shape.form == "table":  # such as a quality with no rating, which counts once
            cleaned = [(key, 1 if amount is None else amount) for key, amount in cleaned]
        return model_value(shape, cleaned, self.listed)

    def differs(self, name: str, value: Any) -> bool:
        """Whether a field holds anything but its listed or usual number."""
        start = self._start[name]
        try:
            found = self.model_values({name: self.fields[name].clean(value)})[name]
        except forms.ValidationError:
            return start is not None or bool(value)
        return bool((tuple(found) if isinstance(found, list) else found) != start)

    def number(self, field: forms.BoundField) -> Number:
        if self.listed is None or not self.differs(field.name, field.value()):
            return Number(field)
        return Number(field, said(self.rules, self.shapes[field.name], self._start[field.name]))


def _plainly(shape: Shape, field: forms.Field) -> forms.Field:
    """The field, saying what it wants in place of Django's sentences."""
    columns = field.columns if isinstance(field, Rows) else [field]
    for slot, column in zip(shape.slots, columns, strict=True):
        column.error_messages = {**column.error_messages, **_messages(slot)}
    if shape.form == "table":
        columns[-1].required = False
    return field


def _messages(slot: Slot) -> dict[str, str]:
    return dict.fromkeys(_REFUSALS, asked_for(slot))


def redrawn(
    drawn: Drawn, data: QueryDict, new: Numbers, own: Item | None = None
) -> tuple[Drawn, dict[str, Any]]:
    """The page for something else, and its numbers. Those that were typed stay; the rest follow.

    An entry that becomes a bare kind keeps all its numbers, as the start for its own. With `own`,
    the numbers that follow are that item's.
    """
    rules = new.rules
    old = Numbers(rules, drawn.source)
    typed = dict(drawn.typed)
    if old.fields:
        typed[old.kind] = _typed_in(old, data, typed.get(old.kind, Typed()))
    source = old if old.fields and new.base == old.kind and not own else new
    values = source.values(own)
    kept = typed.get(new.kind, Typed())
    inputs = new.read(QueryDict(kept.inputs))
    values |= {name: inputs[name] for name in kept.names if name in inputs}
    named = old.listed.name if old.listed else drawn.named
    name = data.get("name", "")
    if new.listed and name.partition(" #")[0].strip() in ("", named):
        values["name"] = new.listed.name  # a name that is only the catalogue's follows too
    return drawn.but(base=new.base, source=source.base, named=named, typed=typed), values


def _typed_in(numbers: Numbers, data: QueryDict, earlier: Typed) -> Typed:
    """A number that was typed stays so, even while it happens to be the listed one."""
    before = numbers.read(QueryDict(earlier.inputs))
    names = [
        name
        for name, value in numbers.read(data).items()
        if numbers.differs(name, value) or (name in earlier.names and value == before[name])
    ]
    inputs = QueryDict(mutable=True)
    for name, values in data.lists():
        if name.partition(".")[0] in names:
            inputs.setlist(name, values)
    return Typed(names=names, inputs=inputs.urlencode())

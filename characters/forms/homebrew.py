"""The homebrew form, drawn from a content model."""

from collections import Counter
from dataclasses import replace
from typing import Any

from django import forms
from pydantic import ValidationError

from characters.forms.drop_downs import DropDownField
from characters.forms.merging import MergingForm
from characters.forms.rows import Rows
from characters.forms.rules import ProposalForm, choice_field, plain_field
from characters.presenters.long_lists import DropDown, Option
from rulesets.core import BadInput, Entry, Rules
from rulesets.core.articles import title_of
from rulesets.core.build import once_per_rules
from rulesets.core.homebrew import keyed, with_bans, with_entries
from rulesets.core.lists import WHOLE, Window
from rulesets.core.shapes import Shape, Slot, shapes_of
from rulesets.core.text import line, paragraphs

LONGEST_LINE = 300


class Words(forms.CharField):
    """Text without the characters that a database would refuse."""

    def to_python(self, value: Any) -> str:
        tidy = paragraphs if isinstance(self.widget, forms.Textarea) else line
        try:
            return tidy(str(value or ""), self.max_length or LONGEST_LINE, "This")
        except BadInput as error:
            raise forms.ValidationError(str(error)) from None


@once_per_rules
def entry_options(rules: Rules, kind: str) -> list[Option]:
    """The entries of a kind by name, for a field that refers to one."""
    named: list[Option] = []
    for entry in rules.content.of(rules.content.kinds[kind]).values():
        title = title_of(rules, entry)
        if entry.id in rules.banned:
            title += " (banned)"
        named.append((entry.key, title))
    return sorted(named, key=lambda option: option[1].casefold())


class EntryForm(ProposalForm, MergingForm):
    """`start` fills the form. With `replaces`, the result takes its place, under its key.

    Long drop-downs show what the `window` asks for, and are searched at `source`.
    """

    def __init__(
        self,
        current: Rules,
        kind: str,
        start: Entry | None,
        data: Any,
        *,
        replaces: bool = False,
        window: Window = WHOLE,
        source: str = "",
    ) -> None:
        super().__init__(current, data)
        self.kind = kind
        self.start = start
        self.replaces = replaces
        self.shapes = shapes_of(current.ruleset, kind)
        self.drop_downs = {
            ref: DropDown(
                ref,
                self._options(ref),
                window,
                uses=uses,
                source=f"{source}?kind={ref}",
                again="edit",
            )
            for ref, uses in self._uses(data).items()
        }
        for shape in self.shapes:
            field = self._field(shape)
            value = getattr(start, shape.name) if start else shape.default
            if isinstance(field, Rows) and value is not None:
                value = shape.rows(value)
            self.fields[shape.name] = field
            self.initial[shape.name] = value
        if start and not replaces:
            self.initial["name"] = f"{start.name[:90]} (copy)"

    def _uses(self, data: Any) -> Counter[str]:
        """How many drop-downs the page has for each kind. A list has two spare rows."""
        uses: Counter[str] = Counter()
        for shape in self.shapes:
            count = 1
            if shape.form != "one":
                typed = data.getlist(f"{shape.name}.0") if data else ()
                count = max(len(typed), len(getattr(self.start, shape.name, ()))) + 2
            for slot in shape.slots:
                if slot.ref:
                    uses[slot.ref] += count
        return uses

    def _options(self, kind: str) -> list[Option]:
        options = entry_options(self.current, kind)
        if self.start and self.replaces and kind == self.kind:
            return [option for option in options if option[0] != self.start.key]
        return options

    def _field(self, shape: Shape) -> forms.Field:
        slot = shape.slots[0]
        common: dict[str, Any] = {"label": shape.title, "help_text": shape.hint}
        if shape.form == "one":
            # An empty reference is allowed only where the model starts with one.
            needed = slot.type == "ref" and shape.default != ""
            return self._input(replace(slot, low=1) if needed else slot, **common)
        if shape.form == "list" and slot.type == "choice":
            choices = [(choice, slot.spoken(choice)) for choice in slot.choices]
            boxes = forms.CheckboxSelectMultiple
            return forms.MultipleChoiceField(
                choices=choices, widget=boxes, required=shape.least > 0, **common
            )
        return Rows(shape, [self._column(shape, slot) for slot in shape.slots], **common)

    def _column(self, shape: Shape, slot: Slot) -> forms.Field:
        """Every cell can be left blank, so that a spare row sends nothing."""
        if slot.type == "flag":
            slot = replace(slot, type="choice", choices=(True, False))
        if slot.type == "choice":
            field: Any = choice_field(slot)
            field.choices = [("", "Choose…"), *field.choices]
            return field  # type: ignore[no-any-return]
        needed = slot.type == "ref" or (slot.type == "text" and shape.form != "records")
        return self._input(replace(slot, low=1) if needed else slot)

    def _input(self, slot: Slot, **common: Any) -> forms.Field:
        required = slot.low > 0
        if slot.type == "ref":
            blank = "Choose…" if required else "None"
            return DropDownField(self.drop_downs[slot.ref], blank, required=required, **common)
        if slot.type == "text":
            widget = forms.Textarea({"rows": 2}) if slot.high > LONGEST_LINE else None
            return Words(max_length=slot.high, required=required, widget=widget, **common)
        return plain_field(slot, **common)

    def _value(self, shape: Shape) -> Any:
        value = self.cleaned_data[shape.name]
        field = self.fields[shape.name]
        if isinstance(field, forms.MultipleChoiceField) and self.start:
            # Boxes come in the form's order, which is no change to an entry that had another.
            before = getattr(self.start, shape.name)
            return before if set(before) == set(value) else list(dict.fromkeys(value))
        return shape.value(value) if isinstance(field, Rows) else value

    def _refuse(self, error: ValidationError, name: str = "") -> None:
        for found in error.errors(include_url=False):
            place = name or next(iter(map(str, found["loc"])), "")
            reason = found["msg"].removeprefix("Value error, ").rstrip(".")
            self.add_error(place or None, f"{reason[:1].upper()}{reason[1:]}.")

    def propose(self) -> Rules:
        values = {"key": self.start.key if self.start and self.replaces else "new"}
        for shape in self.shapes:
            try:
                values[shape.name] = self._value(shape)
            except ValidationError as error:
                self._refuse(error, shape.name)
                return self.current
        try:
            entry = self.current.content.kinds[self.kind].model_validate(values)
        except ValidationError as error:
            self._refuse(error)
            return self.current
        if self.replaces:
            return with_entries(self.current, [entry])
        entry = keyed(self.current, entry)
        return with_bans(with_entries(self.current, [entry]), allow=[entry.id])

    def groups(self) -> dict[str, list[forms.BoundField]]:
        """The fields by the room that they need."""
        groups: dict[str, list[forms.BoundField]] = {"short": [], "flags": [], "long": []}
        for field in self.visible_fields():
            if field.name in ("name", "summary"):
                continue
            if field.use_fieldset or field.widget_type == "textarea":
                groups["long"].append(field)
            elif field.widget_type == "checkbox":
                groups["flags"].append(field)
            else:
                groups["short"].append(field)
        return groups

"""The homebrew form, drawn from a content model."""

from dataclasses import replace
from functools import cache
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from pydantic import ValidationError

from characters.forms.merging import MergingForm
from characters.forms.rows import Rows
from characters.forms.rules import ProposalForm, choice_field, number_or_flag_field
from rulesets.core import BadInput, Entry, Rules
from rulesets.core.articles import title_of
from rulesets.core.homebrew import keyed, with_bans, with_entries
from rulesets.core.shapes import Shape, Slot, shapes_of, spoken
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


class PlainSelect(forms.Select):
    """A tree has twenty lists of every talent: too many options to give each a template."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choices: Any = self.choices
        marked = ((key, " selected" * (key == str(value)), text) for key, text in choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', marked)
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), options)


class EntryForm(ProposalForm, MergingForm):
    """`start` fills the form. With `replaces`, the result takes its place, under its key."""

    def __init__(
        self, current: Rules, kind: str, start: Entry | None, data: Any, *, replaces: bool = False
    ) -> None:
        super().__init__(current, data)
        self.kind, self.start, self.replaces = kind, start, replaces
        self.shapes = shapes_of(current.ruleset, kind)
        self._named = cache(self._entries_of)
        for shape in self.shapes:
            self.fields[shape.name] = field = self._field(shape)
            value = getattr(start, shape.name) if start else shape.default
            rows = isinstance(field, Rows)
            self.initial[shape.name] = shape.rows(value) if rows and value is not None else value
        if start and not replaces:
            self.initial["name"] = f"{start.name[:90]} (copy)"

    def _entries_of(self, kind: str) -> list[tuple[str, str]]:
        rules = self.current
        named = [
            (entry.key, title_of(rules, entry) + " (banned)" * (entry.id in rules.banned))
            for entry in rules.content.of(rules.content.kinds[kind]).values()
            if not (self.replaces and entry is self.start)
        ]
        return sorted(named, key=lambda choice: choice[1].casefold())

    def _field(self, shape: Shape) -> forms.Field:
        slot = shape.slots[0]
        common: dict[str, Any] = {"label": shape.title, "help_text": shape.hint}
        if shape.form == "one":
            # An empty reference is allowed only where the model starts with one.
            needed = slot.type == "ref" and shape.default != ""
            return self._input(replace(slot, low=1) if needed else slot, **common)
        if shape.form == "list" and slot.type == "choice":
            choices = [(choice, spoken(choice)) for choice in slot.choices]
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
            choices = [("", "Choose…" if required else "None"), *self._named(slot.ref)]
            return forms.ChoiceField(
                choices=choices, required=required, widget=PlainSelect, **common
            )
        if slot.type == "text":
            widget = forms.Textarea({"rows": 2}) if slot.high > LONGEST_LINE else None
            return Words(max_length=slot.high, required=required, widget=widget, **common)
        return (choice_field if slot.type == "choice" else number_or_flag_field)(slot, **common)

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
            if field.name not in ("name", "summary"):
                long = field.use_fieldset or field.widget_type == "textarea"
                flag = field.widget_type == "checkbox"
                groups["long" if long else "flags" if flag else "short"].append(field)
        return groups

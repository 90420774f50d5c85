"""Forms that edit what two people might both have open. Only what a person changed is saved."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import QueryDict

from characters.forms.base import Form, refusals
from characters.forms.rows import RowsInput
from characters.operations.game_sessions import Overtaken
from characters.queries.advances import digest


def _as_typed(value: Any) -> Any:
    """A value as a browser would send it back."""
    if isinstance(value, list | tuple):
        return [_as_typed(part) for part in value]
    if value is None:
        return ""
    return str(value).replace("\r\n", "\n").strip()


def _fingerprint(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.BooleanField):
        return digest(bool(value))
    if isinstance(field, forms.MultipleChoiceField):
        return digest(sorted(_as_typed(value or ())))
    return digest(_as_typed(value) or "")


def _put(data: QueryDict, field: forms.BoundField, value: Any) -> None:
    """Write a value into a form's data, as if it had been typed."""
    widget = field.field.widget
    if isinstance(widget, RowsInput):
        widget.put(data, field.html_name, _as_typed(value or ()))
    elif isinstance(field.field, forms.BooleanField):
        data.setlist(field.html_name, ["on"] if value else [])
    elif isinstance(value, list | tuple):
        data.setlist(field.html_name, _as_typed(value))
    else:
        data[field.html_name] = _as_typed(value)


def _spoken(field: forms.BoundField) -> str:
    """What a field holds in the database, for someone whose page is behind."""
    value = field.initial
    if isinstance(field.field, forms.BooleanField):
        return "ticked" if value else "not ticked"
    labels = {str(key): label for key, label in getattr(field.field, "choices", ())}
    parts = _as_typed(value) if isinstance(value, list | tuple) else [_as_typed(value)]
    words = [" ".join(part) if isinstance(part, list) else labels.get(part, part) for part in parts]
    return f"“{', '.join(words)}”" if any(words) else "empty"


def _read(written: str | None, kind: type) -> Any:
    """A hidden field's JSON, or None unless it is of this kind."""
    try:
        value = json.loads(written or "")
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, kind) else None


class MergingForm(Form):
    """A form that merges what was typed with what is stored, which must be its initial values.

    `shown` names the values that the page was drawn with. A field that was left alone takes
    today's value. One that someone else has changed as well is refused once, and keeps its text.
    `touched` is filled in by the browser, as a value typed back in after Back is still a change.
    """

    shown = forms.CharField(widget=forms.HiddenInput, required=False)
    touched = forms.CharField(widget=forms.HiddenInput, required=False)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "shown":
            stored = {one.name: _fingerprint(one.field, one.initial) for one in self._editable()}
            return json.dumps(stored, separators=(",", ":"))
        return super().get_initial_for_field(field, field_name)

    def _editable(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if not field.field.disabled]

    def _clean_fields(self) -> None:
        contested = self._merge()
        super()._clean_fields()  # type: ignore[misc]
        for field in contested:
            self.add_error(
                field.name,
                f"After you opened this form, this became {_spoken(field)}. "
                "Nothing was saved. Send the form again to put yours in its place.",
            )

    def _merge(self) -> list[forms.BoundField]:
        """Bring the data up to date, and return the fields that both sides have changed."""
        shown = _read(self.data.get("shown"), dict)
        if shown is None or not isinstance(self.data, QueryDict):
            return []
        touched_inputs = _read(self.data.get("touched"), list) or ()
        touched = {str(name).partition(".")[0] for name in touched_inputs}
        data = self.data.copy()
        contested = []
        for field in self._editable():
            stored = _fingerprint(field.field, field.initial)
            typed = _fingerprint(field.field, field.data)
            if typed == stored or shown.get(field.name) == stored:
                continue
            if typed == shown.get(field.name, typed) and field.name not in touched:
                _put(data, field, field.initial)
            else:
                contested.append(field)
        for name in {"shown", "touched", "stamp"} & set(self.fields):
            _put(data, self[name], self[name].initial)
        self.data = data
        return contested


class StampedForm(MergingForm):
    """`stamp` lets the operation see, under its lock, a change that came at the last moment."""

    stamp = forms.CharField(widget=forms.HiddenInput, required=False)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """If someone else got there first, warn once and keep what was typed."""
        with refusals(self):
            try:
                yield
            except Overtaken as error:
                self.data = {**{name: self.data[name] for name in self.data}, "stamp": error.stamp}
                raise

"""Typing a stat line. Its fields have the names that the table's `add-foe` move reads."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from characters.forms.base import Form
from rulesets.core import BadInput
from rulesets.core.encounter import Foe, Rated
from rulesets.core.enemies import MAX_RATED, NAME_LENGTH, NOTE_LENGTH
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field, Kind

SPARE_AT_TABLE = 2


def _widget(one: Field) -> forms.Widget:
    if one.tick:
        return forms.CheckboxInput(check_test=bool)
    if one.options:
        return forms.Select(choices=one.options)
    attrs = {"placeholder": one.typed, "maxlength": 12}
    if one.numeric and one.low >= 0:  # a phone's digits have no minus
        attrs["inputmode"] = "numeric"
    return forms.TextInput(attrs)


class Stat(forms.Field):
    """One of a stat line's numbers, as people write it. Left blank, it is the usual one."""

    def __init__(self, one: Field) -> None:
        super().__init__(label=one.label, required=False, widget=_widget(one))
        self.one = one
        if one.tick or one.options:
            self.initial = one.value

    def written(self, number: int) -> int | str:
        if self.one.tick or self.one.options:
            return number
        return self.one.show(number)

    def is_untouched(self, typed: object) -> bool:
        return not typed or not str(typed).strip() or str(typed) == str(self.initial)

    def to_python(self, value: Any) -> int:
        try:
            return self.one.read(Params({self.one.name: str(value or "")}))
        except BadInput as error:
            raise forms.ValidationError(str(error)) from None


@dataclass(frozen=True)
class Rows:
    """A stat line's weapons or skills. Each row is a list of fields, and `spare` ones are blank."""

    part: str
    shown: list[list[forms.BoundField]]
    spare: list[list[forms.BoundField]]


class StatLineForm(Form):
    """`foe` fills it in. A weapon or a skill is left out if its row is blank, or ticked to go.

    `spare` is the most blank rows that each list has.
    """

    name = forms.CharField(max_length=NAME_LENGTH)
    note = forms.CharField(label="Note, for GMs", max_length=NOTE_LENGTH, required=False)
    stamp = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        kind: Kind,
        foe: Foe | None,
        data: QueryDict | None = None,
        *,
        spare: int = MAX_RATED,
        **more: Any,
    ) -> None:
        super().__init__(data, **more)
        self.kind = kind
        self.spare = spare
        self.parts = {"weapon": kind.weapon, "skill": kind.skill}
        self.held = {"weapon": foe.weapons if foe else [], "skill": foe.skills if foe else []}
        self._add_stats("", kind.stats, foe.stats if foe else {})
        if foe:
            self.initial["name"] = foe.name
            self.initial["note"] = foe.note
        for part in self.parts:
            for row, stem in enumerate(self._stems(part)):
                self._add_row(part, stem, next(iter(self.held[part][row:]), None))

    def _stems(self, part: str) -> list[str]:
        rows = min(len(self.held[part]) + self.spare, MAX_RATED)
        return [f"{part}-{row}-" for row in range(rows) if self.parts[part]]

    def _add_stats(self, stem: str, fields: tuple[Field, ...], stats: dict[str, int]) -> None:
        for one in fields:
            field = Stat(one)
            self.fields[stem + one.name] = field
            if one.name in stats:
                self.initial[stem + one.name] = field.written(stats[one.name])

    def _add_row(self, part: str, stem: str, rated: Rated | None) -> None:
        self.fields[f"{stem}name"] = forms.CharField(
            label=f"Name of the {part}", max_length=NAME_LENGTH, required=False
        )
        self._add_stats(stem, self.parts[part], rated.stats if rated else {})
        if rated:
            self.initial[f"{stem}name"] = rated.name
            self.fields[f"{stem}gone"] = forms.BooleanField(label="Remove", required=False)

    def _row(self, stem: str) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(stem)]

    def _is_blank(self, stem: str) -> bool:
        numbers = [(one.field, one.value()) for one in self._row(stem)]
        touched = any(isinstance(f, Stat) and not f.is_untouched(typed) for f, typed in numbers)
        return not touched and not (self[f"{stem}name"].value() or "").strip()

    @property
    def stats(self) -> list[forms.BoundField]:
        return [self[one.name] for one in self.kind.stats]

    @property
    def lists(self) -> list[Rows]:
        found = []
        for part in self.parts:
            stems = self._stems(part)
            used = max(
                (n for n, stem in enumerate(stems, 1) if not self._is_blank(stem)), default=0
            )
            rows = [self._row(stem) for stem in stems]
            if rows:
                found.append(Rows(part, rows[:used], rows[used:]))
        return found

    def clean(self) -> None:
        self.rated = {part: self._read_rows(part) for part in self.parts}

    def _read_rows(self, part: str) -> list[Rated]:
        typed = self.cleaned_data
        found = []
        for stem in self._stems(part):
            row = self._row(stem)
            if typed.get(f"{stem}gone") or self._is_blank(stem):
                for field in row:
                    self.errors.pop(field.name, None)
            elif typed.get(f"{stem}name") == "":
                self.add_error(f"{stem}name", f"Give this {part} a name, or empty its numbers.")
            elif not any(field.errors for field in row):
                stats = {one.name: typed[stem + one.name] for one in self.parts[part]}
                found.append(Rated(name=typed[f"{stem}name"], stats=stats))
        return found

    @property
    def foe(self) -> Foe:
        typed = self.cleaned_data
        return Foe(
            id="",
            name=typed["name"],
            kind=self.kind.key,
            note=typed["note"],
            stats={one.name: typed[one.name] for one in self.kind.stats},
            weapons=self.rated["weapon"],
            skills=self.rated["skill"],
        )


def lists_at_table(kind: Kind, foe: Foe | None = None) -> list[Rows]:
    """The weapons and skills for one of the table's forms, of which a dialog holds several."""
    stem = f"edit-{foe.id}" if foe else f"add-{kind.key}"
    return StatLineForm(kind, foe, spare=SPARE_AT_TABLE, auto_id=f"{stem}-%s").lists

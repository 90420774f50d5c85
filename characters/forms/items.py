"""The form for one item: its name and note, what it is, and its numbers."""

import json
from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.safestring import SafeString

from characters.forms.base import WholeNumber, refusals
from characters.forms.drop_downs import DropDownField, DropDownInput
from characters.forms.item_numbers import Drawn, Number, Numbers, Typed, redrawn
from characters.forms.merging import MergingForm
from characters.forms.shapes import Words, by_room
from characters.models.ledger import NOTE_LENGTH
from characters.presenters.long_lists import DropDown, Option
from characters.queries.item_requests import Waiting
from rulesets.core import Build, Item, Rules
from rulesets.core.build import ITEM_NAME_LENGTH, MAX_AMOUNT, once_per_rules
from rulesets.core.gear import MAX_QUANTITY, wares_under
from rulesets.core.gear.changes import ItemChange, name_clash
from rulesets.core.gear.own_numbers import KEEPSAKE, base_name, base_of, with_numbers
from rulesets.core.gear.pieces import kind_of
from rulesets.core.gear.refusals import refusals as refused_numbers
from rulesets.core.lists import WHOLE, Window

# What a button sends as `do`.
SAVE = "save"
REDRAW = "edit"
AS_LISTED = "listed"

ONE = "one"
ALL = "all"


@once_per_rules
def _bases(rules: Rules) -> list[Option]:
    """All that an item can be, besides a keepsake."""
    groups: dict[str, list[Option]] = {}
    for ware in wares_under(rules).values():
        groups.setdefault(ware.group, []).append((ware.key, ware.name, ware.group))
    bare: list[Option] = [(kind, base_name(rules, kind)) for kind in rules.ruleset.gear.kinds]
    return bare + [option for group in groups.values() for option in group]


class BaseInput(DropDownInput):
    """With scripts, a choice sends the form, which comes back with that one's fields."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return super().render(name, value, {**attrs, **self.attrs, "data-submit": True})


def _amount(label: str, low: int, high: int, **more: Any) -> WholeNumber:
    sentence = f"Enter a whole number from {low:,} to {high:,}."
    messages = dict.fromkeys(("min_value", "max_value"), sentence)
    return WholeNumber(
        label=label, min_value=low, max_value=high, required=False, error_messages=messages, **more
    )


class ItemForm(MergingForm):
    """Edits the stack `start`, or makes a new item. Once it is valid, `item` is the result.

    It opens with the values of `suggested`, if that is given. Sent with another choice of what the
    item is, it is left unbound and shows that one's fields; `notice` may then say why nothing was
    saved. Long drop-downs show what the `window` asks for, and are searched at `source`.
    """

    name = Words(max_length=ITEM_NAME_LENGTH, required=False)
    note = Words(
        label="Note (optional)", max_length=2000, required=False, widget=forms.Textarea({"rows": 2})
    )
    quantity = _amount("How many", 1, MAX_QUANTITY, initial=1)
    drawn = forms.CharField(widget=forms.HiddenInput, required=False)

    item: Item

    def __init__(
        self,
        rules: Rules,
        data: QueryDict | None,
        *,
        start: Item | None = None,
        suggested: Item | None = None,
        window: Window = WHOLE,
        source: str = "",
    ) -> None:
        super().__init__()
        self.rules = rules
        self.start = start
        self.notice = ""
        self._stored = base_of(start) if start else ""
        self._choices = DropDown("base", self._options(), window, again=REDRAW)
        opening = suggested or start
        if data is None:
            base = base_of(opening) if opening else ""
            drawn = Drawn(base=base, source=base, stored=self._stored)
        else:
            drawn = Drawn.read(data, self._stored)
            base = self._chosen(drawn, data)
        self.numbers = Numbers(rules, base, data, window, source)
        self.add_fields()
        if data is None:
            self._open(drawn, opening)
        elif base != drawn.base or data.get("do") in (REDRAW, AS_LISTED):
            self._redraw(drawn, data)
        else:
            self._bind(drawn, data)

    def _options(self) -> list[Option]:
        options = _bases(self.rules)
        if self._stored and all(option[0] != self._stored for option in options):
            return [(self._stored, base_name(self.rules, self._stored)), *options]
        return options

    def _chosen(self, drawn: Drawn, data: QueryDict) -> str:
        """What the item is to be. Left alone, it follows someone else's change."""
        base = data.get("base", "")
        if self.start and base == drawn.stored != self._stored:
            now = base_name(self.rules, self._stored)
            self.notice = (
                f"After you opened this form, what it is became “{now}”. "
                "Nothing was saved. Check its numbers, and save again."
            )
            return self._stored
        return base if not base or base in self._choices.by_value else drawn.base

    def add_fields(self) -> None:
        """The fields that depend on the item, with what is stored as their initial values."""
        start = self.start
        self.fields["base"] = base = DropDownField(
            self._choices,
            KEEPSAKE,
            label="What it is",
            required=False,
            error_messages={"invalid_choice": "That is no longer in the catalogue."},
        )
        base.widget = BaseInput(self._choices, KEEPSAKE)
        self.fields.update(self.numbers.fields)
        self.initial = self._stored_values()
        if start is None:
            del self.fields["shown"], self.fields["touched"]
            return
        del self.fields["quantity"]
        if start.quantity > 1:
            self.fields["which"] = forms.ChoiceField(
                label=f"How many of the {start.quantity} to change",
                choices=[(ONE, "Just one"), (ALL, f"All {start.quantity}")],
                widget=forms.RadioSelect,
                error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one or all."),
            )

    def _stored_values(self) -> dict[str, Any]:
        start = self.start
        if start is None:
            return self.numbers.values()
        words = {"name": start.name, "note": start.note, "base": self._stored}
        if kind_of(start) != self.numbers.kind:
            return self.numbers.values() | words
        return self.numbers.values() | Numbers(self.rules, self._stored).values(start) | words

    def _show(self, drawn: Drawn, values: dict[str, Any], shown: dict[str, str]) -> None:
        """Fill an unbound form. Merging still goes by what is stored, or by what was `shown`."""
        if self.start:
            self["shown"].initial = json.dumps(json.loads(self["shown"].initial) | shown)
        self["drawn"].initial = drawn.but(stored=self._stored).model_dump_json()
        for name, value in values.items():
            self[name].initial = value

    def _open(self, drawn: Drawn, item: Item | None) -> None:
        values = self.numbers.values(item) | {"base": drawn.base}
        if item:
            values["name"] = item.name
        if item and not self.start:
            values |= {"note": item.note, "quantity": item.quantity}
        self._show(drawn, values, {})

    def _redraw(self, drawn: Drawn, data: QueryDict) -> None:
        numbers = self.numbers
        values = {
            name: field.widget.value_from_datadict(data, {}, name)
            for name, field in self.fields.items()
            if name not in ("shown", "touched", "drawn")
        }
        shown = self._still_shown(drawn, data)
        if numbers.base != drawn.base:
            is_overtaken = drawn.stored != self._stored == numbers.base
            theirs = self.start if is_overtaken else None
            drawn, redrawn_values = redrawn(drawn, data, numbers, theirs)
            values |= redrawn_values
            self.fields["base"].widget.attrs["autofocus"] = True
            if data.get("do") == SAVE and not self.notice:
                self.notice = "Nothing is saved yet, as what it is has changed. Check it, and save."
        elif data.get("do") == AS_LISTED:
            drawn = drawn.but(source=numbers.base, typed={**drawn.typed, numbers.kind: Typed()})
            values |= numbers.values()
            self.notice = "These are the listed numbers. Save to keep them."
        self._show(drawn, values | {"base": numbers.base}, shown)

    def _still_shown(self, drawn: Drawn, data: QueryDict) -> dict[str, str]:
        """What the first page showed, so that a redraw does not hide someone else's change."""
        names = ["name", "note"]
        if drawn.stored == self._stored:
            kinds = {base.partition(":")[0] for base in (drawn.base, self._stored)}
            if kinds == {self.numbers.kind}:
                names += self.numbers.fields
        with suppress(ValueError, RecursionError, TypeError, KeyError):
            shown = json.loads(data.get("shown", ""))
            return {name: str(shown[name]) for name in names}
        return {}

    def _bind(self, drawn: Drawn, data: QueryDict) -> None:
        self.is_bound = True
        self.data = data.copy()
        self.data["drawn"] = drawn.but(stored=self._stored).model_dump_json()
        if self.start is None:  # there is nothing to merge with
            self.data.pop("shown", None)

    def clean_name(self) -> str:
        listed = self.numbers.listed
        if name := self.cleaned_data["name"] or (listed and listed.name):
            return str(name)
        raise forms.ValidationError("Give it a name.")

    def clean(self) -> None:
        numbers = self.numbers
        typed = numbers.model_values(self.cleaned_data)
        is_complete = len(typed) == len(numbers.fields)
        if numbers.fields:
            refused = refused_numbers(self.rules, numbers.base, typed, whole=is_complete)
            for name, sentence in refused.items():
                if name not in self.errors:
                    self.add_error(name or None, sentence)
        if not self.errors:
            with refusals(self, "base"):
                self.item = self._result(typed)

    def _result(self, typed: dict[str, Any]) -> Item:
        data = self.cleaned_data
        item = self.start or Item(name=data["name"], quantity=data["quantity"] or 1)
        if self.numbers.is_known:  # otherwise its numbers wait for rules that can read them
            item = with_numbers(self.rules, item, self.numbers.base, typed)
        if data.get("which") == ONE:
            item = item.but(quantity=1)
        return item.but(name=data["name"], note=data["note"])

    def groups(self) -> dict[str, list[Number]]:
        """Its numbers, by the room that they need."""
        groups = by_room(self[name] for name in self.numbers.fields)
        return {room: [*map(self.numbers.number, fields)] for room, fields in groups.items()}

    def differs(self) -> bool:
        """Whether any of its numbers is not the listed one."""
        return any(self.numbers.number(self[name]).listed for name in self.numbers.fields)

    def drop_downs(self) -> list[DropDown]:
        return [self._choices, *self.numbers.drop_downs.values()]


class HeldItemForm(ItemForm):
    """For a character's own gear. `change` is the result.

    An item that `is_priced` costs what is typed, unless it is in the catalogue. One whose numbers
    would wait for the GM takes a `message`. `revised` is the request that filled the form in.
    """

    message = Words(label="A word for the GM (optional)", max_length=NOTE_LENGTH, required=False)
    replaces = forms.UUIDField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, build: Build, data: QueryDict | None, *, revised: Waiting | None = None, **more: Any
    ) -> None:
        self.build = build
        super().__init__(build.rules, data, **more)
        if data is None and revised:
            self["replaces"].initial = revised.request.pk
            if self.start and self.start.quantity > 1:
                self["which"].initial = ONE if revised.change.after.quantity == 1 else ALL

    @property
    def is_priced(self) -> bool:
        build = self.build
        pays = build.ruleset.has_credits and not (build.in_play or build.as_is)
        return pays and build.kind != "ship" and ":" not in self.numbers.base

    def add_fields(self) -> None:
        super().add_fields()
        # Hidden, it keeps what was typed.
        self.fields["paid"] = forms.CharField(widget=forms.HiddenInput, required=False, strip=False)
        if self.is_priced:
            about = "It comes out of the starting credits."
            self.fields["paid"] = _amount("Price of each", 0, MAX_AMOUNT, help_text=about)
        self.initial["paid"] = self.start.price if self.start else 0

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        if self.is_priced:
            self.item = self.item.but(price=self.cleaned_data["paid"] or 0)
        if clash := name_clash(self.build, self.change):
            self.add_error("name", clash)

    @property
    def change(self) -> ItemChange:
        return ItemChange(before=self.start, after=self.item)

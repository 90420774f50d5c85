"""Forms that propose new rules: the options, bans, and a rules file."""

import base64
import zlib
from typing import Any

from django import forms

from characters.forms.base import Form, WholeNumber
from characters.forms.merging import MergingForm
from rulesets.core import BadInput, Rules
from rulesets.core.file import MAX_BYTES
from rulesets.core.homebrew import restored, with_bans
from rulesets.core.rules_file import MAX_PACKED, loaded_into, read_rules
from rulesets.core.shapes import Slot, slot_of

MAX_CARRIED = MAX_PACKED // 3 * 4  # in base64


def choice_field(slot: Slot, **common: Any) -> forms.Field:
    values = {str(value): value for value in slot.choices}
    choices = [(key, slot.spoken(value)) for key, value in values.items()]
    return forms.TypedChoiceField(choices=choices, coerce=values.__getitem__, **common)


def plain_field(slot: Slot, **common: Any) -> forms.Field:
    """The field for a choice, a flag or a number."""
    if slot.type == "choice":
        return choice_field(slot, **common)
    if slot.type == "flag":
        return forms.BooleanField(required=False, **common)
    return WholeNumber(min_value=slot.low, max_value=slot.high, **common)


class ProposalForm(Form):
    """Once valid, `rules` is `current` with this form's change made."""

    def __init__(self, current: Rules, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.current = self.rules = current

    def propose(self) -> Rules:
        raise NotImplementedError

    def clean(self) -> None:
        if not self.errors:
            try:
                self.rules = self.propose()
            except BadInput as error:
                raise forms.ValidationError(str(error)) from None

    def carried(self) -> list[tuple[str, str]]:
        """The fields that the preview sends on, to make the same proposal again."""
        data: Any = self.data
        pairs = []
        for name, values in data.lists():
            if name.partition(".")[0] in self.fields:
                pairs += [(name, value) for value in values]
        return pairs


class ConfirmForm(Form):
    """`seen` is the revision that the preview was made against."""

    seen = forms.UUIDField(widget=forms.HiddenInput)
    reason = forms.CharField(
        label="Reason for the change",
        help_text="It goes in the history, which everyone at the table can read.",
        max_length=500,
        required=False,
    )


class RulesForm(ProposalForm, MergingForm):
    """Drawn from a game's options model."""

    def __init__(self, current: Rules, *args: Any, **kwargs: Any) -> None:
        super().__init__(current, *args, **kwargs)
        for name, info in current.ruleset.options_model.model_fields.items():
            slot = slot_of(name, info)
            hint = info.description or ""
            if "default" not in hint:
                hint = f"{hint} By the book: {slot.spoken(info.default)}.".strip()
            self.fields[name] = plain_field(slot, label=slot.title, help_text=hint)
            self.initial[name] = getattr(current.options, name)

    def propose(self) -> Rules:
        current = self.current
        options = {one.name: self.cleaned_data[one.name] for one in self.visible_fields()}
        return current.with_options(options)


class Ids(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        return list(value or ())


class BansForm(ProposalForm):
    """A row's button names its entry; `ticked` entries are banned or allowed together."""

    ban = Ids(required=False)
    allow = Ids(required=False)
    restore = forms.CharField(required=False)
    ticked = Ids(required=False)
    together = forms.ChoiceField(choices=[("ban", "Ban"), ("allow", "Allow")], required=False)

    def propose(self) -> Rules:
        data = self.cleaned_data
        if data["restore"]:
            return restored(self.current, data["restore"])
        if data["together"]:
            data[data["together"]] += data["ticked"]
        if not data["ban"] and not data["allow"]:
            raise BadInput("Tick at least one entry first.")
        return with_bans(self.current, data["ban"], data["allow"])


class LoadForm(ProposalForm):
    """A browser cannot send a file a second time, so the preview carries it, `packed`."""

    file = forms.FileField(
        label="Rules file",
        help_text=f"A .json file of at most {MAX_BYTES // 2**20} MB.",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
    take = forms.ChoiceField(
        label="What to take",
        choices=[("all", "Its house rules, bans and homebrew"), ("homebrew", "Only its homebrew")],
        initial="all",
        widget=forms.RadioSelect,
    )
    packed = forms.CharField(widget=forms.HiddenInput, required=False)

    def propose(self) -> Rules:
        data = self.cleaned_data
        content = data["file"].read(MAX_BYTES + 1) if data["file"] else _unpacked(data["packed"])
        file = read_rules(content)
        rules = loaded_into(self.current, file, whole=data["take"] == "all")
        data["matches"] = file.data_set.matches if file.data_set else {}
        data["packed"] = base64.urlsafe_b64encode(zlib.compress(content)).decode()
        if len(data["packed"]) > MAX_CARRIED:
            raise BadInput("This file holds too much text to load at once. Split its homebrew.")
        return rules

    def carried(self) -> list[tuple[str, str]]:
        return [(name, self.cleaned_data[name]) for name in ("take", "packed")]


def _unpacked(packed: str) -> bytes:
    if not packed:
        raise BadInput("Choose a file first.")
    try:
        return zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise BadInput("The file did not arrive whole. Choose it again.") from None

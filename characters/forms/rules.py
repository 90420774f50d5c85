"""The house-rules form, drawn from a game's options model."""

from typing import Any, Literal, get_args, get_origin

from django import forms
from pydantic.fields import FieldInfo

from characters.forms.base import Form, WholeNumber
from rulesets.core import BadInput, Rules


def bound(info: FieldInfo, name: str) -> Any:
    return next((getattr(mark, name) for mark in info.metadata if hasattr(mark, name)), None)


def spoken(value: object) -> str:
    """An option's value for people."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return str(value).replace("-", " ").replace("_", " ").capitalize()


def option_field(name: str, info: FieldInfo) -> forms.Field:
    hint = f"{info.description or ''} Default: {spoken(info.default)}.".strip()
    common: dict[str, Any] = {"label": info.title or spoken(name), "help_text": hint}
    if info.annotation is bool:
        return forms.BooleanField(required=False, **common)
    if get_origin(info.annotation) is Literal:
        values = {str(value): value for value in get_args(info.annotation)}
        choices = [(key, spoken(key)) for key in values]
        return forms.TypedChoiceField(choices=choices, coerce=values.__getitem__, **common)
    return WholeNumber(min_value=bound(info, "ge"), max_value=bound(info, "le"), **common)


class RulesForm(Form):
    """`rules` is set once the form is valid."""

    seen = forms.UUIDField(widget=forms.HiddenInput)

    def __init__(self, current: Rules, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = current
        for name, info in current.ruleset.options_model.model_fields.items():
            self.fields[name] = option_field(name, info)
            self.initial[name] = getattr(current.options, name)
        self.fields["reason"] = forms.CharField(
            label="Reason for the change (optional)", max_length=500, required=False
        )

    def clean(self) -> None:
        current = self.rules
        if not self.errors:
            options = {name: self.cleaned_data[name] for name, _ in current.options}
            try:
                self.rules = current.ruleset.rules(options, current.homebrew, current.banned)
            except BadInput as error:
                raise forms.ValidationError(str(error)) from None

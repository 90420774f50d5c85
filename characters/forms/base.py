"""How forms are drawn, and fields that read what people type."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from rulesets.core import BadInput
from rulesets.core.text import integer


class Renderer(TemplatesSetting):
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class WholeNumber(forms.IntegerField):
    """Also takes `1,000` and `+3`."""

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            return integer(str(value), -(10**12), 10**12)
        except BadInput:
            raise forms.ValidationError("Enter a whole number.") from None


@contextmanager
def refusals(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Show an operation's refusal on the form, which keeps what was typed."""
    try:
        yield
    except BadInput as error:
        form.add_error(field, str(error))

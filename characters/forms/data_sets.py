"""A data set's name, and whether new characters and campaigns start with it."""

from django import forms

from characters.forms.base import Form
from rulesets.core.importing.reading import NAME_LENGTH


class DataSetSettingsForm(Form):
    name = forms.CharField(max_length=NAME_LENGTH)
    is_default = forms.BooleanField(
        label="Start my new characters and campaigns with it",
        help_text="That includes characters that you import outside a campaign.",
        required=False,
    )

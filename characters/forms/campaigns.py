from typing import Any

from django import forms

from characters.forms.base import Form
from rulesets import all_rulesets


class CampaignForm(Form):
    name = forms.CharField(max_length=100, widget=forms.TextInput(attrs={"autofocus": True}))
    ruleset = forms.ChoiceField(label="Game", widget=forms.RadioSelect)
    about = forms.CharField(label="What it is about (optional)", max_length=500, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = [(ruleset.key, ruleset.name) for ruleset in all_rulesets()]
        field = self.fields["ruleset"]
        assert isinstance(field, forms.ChoiceField)
        field.choices, field.initial = games, games[0][0]

"""Making, setting up and deleting a campaign, and a member's choice of e-mail notices."""

from typing import Any

from django import forms

from characters.forms.base import Form, WholeNumber
from characters.forms.merging import MergingForm
from characters.models import Campaign
from characters.operations.campaigns import MAX_POLICY_PRICE, policy_kinds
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
        field.choices = games
        field.initial = games[0][0]


class SettingsForm(MergingForm):
    name = forms.CharField(max_length=100)
    about = forms.CharField(label="What it is about (optional)", max_length=500, required=False)
    policy = forms.ChoiceField(
        label="Approval policy",
        choices=Campaign.Policy.choices,
        widget=forms.RadioSelect,
        help_text="New characters, and advances that break a rule, always wait for a GM.",
    )
    policy_price = WholeNumber(
        label="The price to stay below",
        min_value=1,
        max_value=MAX_POLICY_PRICE,
        help_text="A request that costs this much or more, in all, waits for a GM.",
    )

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.fields["policy_kinds"] = forms.MultipleChoiceField(
            label="Always approve these by hand",
            choices=list(policy_kinds(campaign.game).items()),
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.initial = {one.name: getattr(campaign, one.name) for one in self.visible_fields()}


class DeletionForm(Form):
    confirmation = forms.CharField(label="Type the campaign’s name to confirm", max_length=200)

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.campaign = campaign

    def clean_confirmation(self) -> None:
        wanted = self.campaign.name
        if _letters(self.cleaned_data["confirmation"]) != _letters(wanted):
            raise forms.ValidationError(f"Nothing was deleted. The name is “{wanted}”.")


def _letters(name: str) -> str:
    """A phone may change the case, the spaces and the apostrophes of what is typed."""
    return "".join(name.casefold().replace("’", "'").split())


class NoticesForm(Form):
    wants_email = forms.BooleanField(label="Tell me by e-mail", required=False)
    email = forms.EmailField(
        label="Your address", max_length=254, required=False, help_text="Nobody else sees it."
    )

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["wants_email"] and not self.cleaned_data["email"]:
            self.add_error("email", "Enter the address to write to.")

"""Taking from the party's stash, selling from it, and splitting a sum."""

from collections.abc import Sequence
from typing import Any

from django import forms

from characters.forms.base import Form, WholeNumber
from characters.models import Character
from characters.operations.transfers import REASON_LENGTH
from characters.presenters.stash import Choices
from rulesets.core.build import MAX_AMOUNT
from rulesets.core.gear import MAX_QUANTITY
from rulesets.core.gear.moves import STASH

NOT_HERE = "That one is no longer here. Choose again."


def how_many() -> WholeNumber:
    return WholeNumber(label="How many", min_value=1, max_value=MAX_QUANTITY, initial=1)


def sum_of_credits(label: str = "Credits", *, required: bool = True) -> WholeNumber:
    low = 1 if required else 0
    return WholeNumber(label=label, min_value=low, max_value=MAX_AMOUNT, required=required)


class Target(forms.ChoiceField):
    """Who gets something."""

    default_error_messages = {"invalid_choice": NOT_HERE, "required": "Choose who it is for."}


class TargetForm(Form):
    target = Target(label="For")

    def __init__(self, targets: Choices, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["target"]
        assert isinstance(field, Target)
        field.choices = targets


class TakeForm(TargetForm):
    quantity = how_many()


class TakeCreditsForm(TargetForm):
    credits = sum_of_credits()


class SaleForm(Form):
    """It also throws things away, for which it needs no price."""

    quantity = how_many()
    price = sum_of_credits("Price for each", required=False)

    def __init__(self, *args: Any, sells: bool, **kwargs: Any) -> None:
        super().__init__(*args, prefix="sale", **kwargs)
        self.sells = sells

    @property
    def price_each(self) -> int:
        return self.cleaned_data["price"] if self.sells else 0

    def clean(self) -> None:
        if self.sells and not self.errors and not self.cleaned_data["price"]:
            self.add_error("price", "Enter what each one sells for, or throw it away.")


class SplitForm(Form):
    """`with_stash` offers the stash a share, for a sum that does not come from it."""

    total = sum_of_credits("Credits to split")
    among = forms.MultipleChoiceField(
        label="Among",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one.", "invalid_choice": NOT_HERE},
    )
    odd = forms.ChoiceField(
        label="Credits that do not divide evenly",
        choices=[("first", "One each, from the top of the list"), (STASH, "To the stash")],
        initial="first",
        widget=forms.RadioSelect,
    )
    reason = forms.CharField(label="What for (optional)", max_length=REASON_LENGTH, required=False)

    def __init__(
        self, party: Sequence[Character], *args: Any, with_stash: bool, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        choices = [(str(one.pk), str(one)) for one in party]
        among = self.fields["among"]
        assert isinstance(among, forms.MultipleChoiceField)
        among.initial = [pk for pk, _ in choices]
        if with_stash:
            choices.append((STASH, "The party’s stash"))
        among.choices = choices

    @property
    def details(self) -> dict[str, Any]:
        """The arguments of a split."""
        data = self.cleaned_data
        return {
            "total": data["total"],
            "among": data["among"],
            "odd_to_stash": data["odd"] == STASH,
            "reason": data["reason"],
        }

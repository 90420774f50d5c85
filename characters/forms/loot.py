"""What a GM hands out: from the catalogue, with numbers of its own, or from the fallen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from characters.forms.base import WholeNumber
from characters.forms.items import ItemForm
from characters.forms.stash import Target, TargetForm, how_many, sum_of_credits
from characters.operations.looting import Haul
from characters.presenters.stash import Choices
from characters.queries.fallen import Body
from rulesets.core import Item
from rulesets.core.gear import MAX_QUANTITY

OVERTAKEN = "Some of that has been taken since, or its owner has got up. Nothing was taken now."


class WareForm(TargetForm):
    """The button that is pressed names the ware."""

    quantity = how_many()
    ware = forms.CharField(max_length=100, error_messages={"required": "Choose an item."})


class OwnItemForm(ItemForm):
    target = Target(label="For")

    def __init__(self, targets: Choices, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["target"]
        assert isinstance(field, Target)
        field.choices = targets


@dataclass(frozen=True)
class Spoil:
    """An item on an enemy, with the fields that tick it and say how many."""

    item: Item
    tick: forms.BoundField
    count: forms.BoundField


class FallenForm(TargetForm):
    """Its fields are `take:`, `count:` and `credits:`, with the enemy's id and the item's name.

    The button `everything` takes what the page listed for those who were down, ticked or not.
    """

    def __init__(
        self, fallen: Sequence[Body], *args: Any, has_credits: bool, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.fallen = fallen
        for body in fallen:
            for item in body.items:
                self._add_item(body, item)
            if has_credits and body.credits != 0:
                credits = sum_of_credits(required=False)
                credits.widget.attrs["aria-label"] = f"Credits from {body.name}"
                self.fields[f"credits:{body.foe.id}"] = credits

    def _add_item(self, body: Body, item: Item) -> None:
        self.fields[f"take:{body.foe.id}:{item.name}"] = forms.BooleanField(required=False)
        self.fields[f"count:{body.foe.id}:{item.name}"] = WholeNumber(
            required=False,
            min_value=0,
            max_value=MAX_QUANTITY,
            initial=item.quantity,
            widget=forms.NumberInput({"aria-label": f"How many of {body.name}’s {item.name}"}),
        )

    def spoils_of(self, body: Body) -> Iterator[Spoil]:
        for item in body.items:
            name = f"{body.foe.id}:{item.name}"
            yield Spoil(item, self[f"take:{name}"], self[f"count:{name}"])

    def credits_of(self, body: Body) -> forms.BoundField | None:
        name = f"credits:{body.foe.id}"
        return self[name] if name in self.fields else None

    @property
    def takes_everything(self) -> bool:
        return "everything" in self.data

    @property
    def hauls(self) -> list[Haul]:
        found = [self._haul(body) for body in self.fallen]
        return [haul for haul in found if haul.items or haul.credits]

    def _haul(self, body: Body) -> Haul:
        data = self.cleaned_data
        strips = self.takes_everything and body.down
        items = {}
        for spoil in self.spoils_of(body):
            count = data[spoil.count.name]
            if count and (strips or data[spoil.tick.name]):
                items[spoil.item.name] = count
        purse = f"credits:{body.foe.id}"
        credits = data.get(purse)
        if credits is None and strips and purse in self.data:
            credits = body.credits
        return Haul(body.foe.id, items, credits or 0)

    def clean(self) -> None:
        asked = ("take:", "credits:", "count:") if self.takes_everything else ("take:", "credits:")
        for name, value in self.data.items():
            if value and name.startswith(asked) and name not in self.fields:
                raise forms.ValidationError(OVERTAKEN)
        for body in self.fallen:
            for spoil in self.spoils_of(body):
                is_blank = self.cleaned_data.get(spoil.count.name, 1) in (None, 0)
                if is_blank and self.cleaned_data[spoil.tick.name]:
                    self.add_error(spoil.count.name, "Enter how many, or untick it.")

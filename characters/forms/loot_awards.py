"""The items of an award, which go beside the form for its points."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django import forms

from characters.forms.base import Form, WholeNumber
from characters.forms.stash import Target
from characters.models import Campaign, Character
from characters.queries.rules_revisions import rules_of
from rulesets.core import BadInput, Item
from rulesets.core.build import ITEM_NAME_LENGTH
from rulesets.core.gear import MAX_QUANTITY
from rulesets.core.gear.catalogue import listed_item, named_item, wares_under
from rulesets.core.gear.pieces import kind_of
from rulesets.core.lists import folded, some

FEWEST_ROWS = 6
MOST_ROWS = 24
MOST_SUGGESTED = 600  # any other ware is still known by its name


class ItemRow(NamedTuple):
    """`is_open` if it or a later row has been filled in."""

    name: forms.BoundField
    quantity: forms.BoundField
    who: forms.BoundField
    is_open: bool


class AwardItemsForm(Form):
    """Rows of a name, how many, and for whom. A name that the catalogue has is that ware.

    Any other brings the numbers that it gives, as “Modified DL-44 (5D+1)” does.
    """

    prefix = "items"

    def __init__(
        self, campaign: Campaign, party: Sequence[Character], *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules_of(campaign.rules_id)
        self.typed: dict[int, Item] = {}  # by row, once it is clean
        self.count = 0
        if campaign.game.has_gear and party:
            self.count = min(max(2 * len(party), FEWEST_ROWS), MOST_ROWS)
        choices = [("", "Each of them"), *((str(one.pk), str(one)) for one in party)]
        for row in range(self.count):
            self.fields[f"{row}-name"] = forms.CharField(
                label=f"Item {row + 1}",
                max_length=ITEM_NAME_LENGTH,
                required=False,
                widget=forms.TextInput({"list": "ware-names"}),
            )
            self.fields[f"{row}-quantity"] = WholeNumber(
                label="How many",
                min_value=1,
                max_value=MAX_QUANTITY,
                required=False,
                widget=forms.NumberInput({"placeholder": "1"}),
            )
            self.fields[f"{row}-who"] = Target(label="For", choices=choices, required=False)

    def suggestions(self) -> list[str]:
        return [ware.name for ware in wares_under(self.rules).values()][:MOST_SUGGESTED]

    def rows(self) -> list[ItemRow]:
        rows = []
        is_open = False
        for row in reversed(range(self.count)):
            name, quantity, who = (self[f"{row}-{part}"] for part in ("name", "quantity", "who"))
            is_open = is_open or bool(name.value() or quantity.value() or who.value())
            rows.append(ItemRow(name, quantity, who, is_open))
        return rows[::-1]

    @property
    def is_filled(self) -> bool:
        return any(self[f"{row}-name"].value() for row in range(self.count))

    def clean(self) -> None:
        for row in range(self.count):
            data = self.cleaned_data
            name = data.get(f"{row}-name")
            quantity = data.get(f"{row}-quantity")
            if name:
                try:
                    self.typed[row] = self._item(name).but(quantity=quantity or 1)
                except BadInput as error:
                    self.add_error(f"{row}-name", str(error))
            elif name == "" and (quantity or data.get(f"{row}-who")):
                self.add_error(f"{row}-name", "Name the item, or clear this row.")

    def _item(self, name: str) -> Item:
        item = named_item(name)
        for ware in wares_under(self.rules).values():
            if folded(ware.name) == folded(item.name):
                return listed_item(self.rules, ware.key).but(price=0)
        return self.rules.ruleset.gear.guess(self.rules, item) or item

    def items_for(self, everyone: Collection[UUID]) -> dict[UUID, list[Item]]:
        """By character. A row that names nobody is for each of `everyone`."""
        found: dict[UUID, list[Item]] = {}
        for row, item in self.typed.items():
            chosen = self.cleaned_data[f"{row}-who"]
            if not (chosen or everyone):
                raise BadInput(f"Nobody is ticked, so choose who gets {item.name}.")
            for who in [UUID(chosen)] if chosen else everyone:
                found.setdefault(who, []).append(item)
        return found

    @property
    def remark(self) -> str:
        """So that neither a slip in a ware's name nor a wrong guess goes unnoticed."""
        sentences = []
        unlisted = [f"“{item.name}”" for item in self.typed.values() if not kind_of(item)]
        if unlisted and wares_under(self.rules):
            sentences.append(f"Not in the catalogue, so given by name alone: {some(unlisted)}.")
        guessed = [f"“{item.name}”" for item in self.typed.values() if self._is_guessed(item)]
        if guessed:
            sentences.append(f"Given with numbers read from the name: {some(guessed)}.")
        return " ".join(sentences)

    def _is_guessed(self, item: Item) -> bool:
        ware = wares_under(self.rules).get(item.key)
        return bool(kind_of(item)) and not (ware and ware.name == item.name)

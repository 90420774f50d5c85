"""Awards and grants."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from characters.forms.base import Form, WholeNumber
from characters.forms.drop_downs import DropDownField
from characters.models import Character
from characters.models.ledger import NOTE_LENGTH
from characters.presenters.long_lists import OPTIONS, DropDown
from rulesets.core import BadInput, Build, Ruleset
from rulesets.core.lists import WHOLE, Size, Window
from rulesets.core.review import label
from rulesets.core.traits import DETAIL_LENGTH, normalised

MAX_AWARD = 100_000_000


class AwardForm(Form):
    """A game with named awards, such as milestones, offers those in place of amounts.

    One that `has_items` beside it needs no points.
    """

    def __init__(self, game: Ruleset, *args: Any, has_items: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.has_items = has_items
        self.game = game
        if game.named_awards:
            self.fields["name"] = forms.ChoiceField(
                label="Award", choices=game.named_awards, widget=forms.RadioSelect
            )
        else:
            for currency in game.currencies:
                self.fields[f"amount_{currency.key}"] = WholeNumber(
                    label=currency.name, required=False, min_value=-MAX_AWARD, max_value=MAX_AWARD
                )
        self.fields["reason"] = forms.CharField(
            label="What for (optional)", max_length=NOTE_LENGTH, required=False
        )
        if not game.named_awards:
            self.fields["bonus"] = forms.BooleanField(
                label="A bonus or a correction",
                required=False,
                help_text="Otherwise it ends a game session. A minus amount takes points back.",
            )

    @property
    def amounts(self) -> dict[str, int]:
        typed = {c.key: self.cleaned_data.get(f"amount_{c.key}") for c in self.game.currencies}
        return {key: amount for key, amount in typed.items() if amount}

    @property
    def details(self) -> dict[str, Any]:
        """The arguments of an award. Only a gain in the game's own points ends a game session."""
        data = self.cleaned_data
        name = data.get("name", "")
        earned = name or self.amounts.get(self.game.currencies[0].key, 0) > 0
        bonus = data.get("bonus", False) or not earned
        return {"name": name, "bonus": bonus, "reason": data["reason"]}

    def clean(self) -> None:
        if not (self.errors or self.amounts or self.game.named_awards or self.has_items):
            self.add_error(f"amount_{self.game.currencies[0].key}", "Enter an amount.")


class PartyAwardForm(AwardForm):
    def __init__(
        self, game: Ruleset, party: Iterable[Character], *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(game, *args, **kwargs)
        choices = [(str(character.pk), str(character)) for character in party]
        self.fields["characters"] = forms.MultipleChoiceField(
            label="To",
            choices=choices,
            initial=[pk for pk, _ in choices],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one character."},
        )
        self.order_fields(["characters"])


class GrantForm(Form):
    """`changes` is set once the form is valid."""

    trait = forms.ChoiceField()
    text = forms.CharField(
        label="Its text, if it ends in …", max_length=DETAIL_LENGTH, required=False
    )
    rank = forms.CharField(max_length=20, label="New rank")
    reason = forms.CharField(max_length=NOTE_LENGTH)

    def __init__(
        self, build: Build, *args: Any, window: Window = WHOLE, source: str = "", **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.game = build.ruleset
        self.changes: dict[str, int] = {}
        held = [
            (trait, f"{label(build, trait)} (rank {self.game.format_rank(trait, rank)})", "Held")
            for trait, rank in build.every_trait.items()
        ]
        others = [
            (trait, name + (" …" if trait.endswith(":") else ""), "Not held")
            for trait, name in self.game.grantable(build)
            if trait not in build.traits
        ]
        traits = DropDown("trait", [*held, *others], window, Size(700, OPTIONS.page), source=source)
        self.fields["trait"] = DropDownField(traits, "Choose a trait")
        self.fields["rank"].help_text = "Written as the ranks in the list are. 0 removes the trait."

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        trait = data["trait"]
        if trait.endswith(":"):
            if not data["text"]:
                self.add_error("text", "This trait needs a text.")
                return
            trait += data["text"]
        try:
            trait = normalised(trait)
            rank = 0 if data["rank"] == "0" else self.game.parse_rank(trait, data["rank"])
        except BadInput as error:
            self.add_error("rank", str(error))
        else:
            self.changes = {trait: rank}


class CatchUpForm(Form):
    def __init__(self, labels: Mapping[str, str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.labels = labels
        for key, name in labels.items():
            self.fields[key] = WholeNumber(
                label=name, required=False, min_value=0, max_value=MAX_AWARD
            )

    @property
    def wanted(self) -> dict[str, int]:
        return {key: self.cleaned_data[key] or 0 for key in self.labels}

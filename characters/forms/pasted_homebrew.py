"""A pasted block that becomes homebrew, such as a species: its text, and whose rules it joins."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict

from characters import access
from characters.access import Visitor
from characters.forms.base import Form
from characters.forms.imports import ASSIGNED
from characters.forms.rules import ProposalForm
from characters.models import Character, User
from rulesets import all_rulesets
from rulesets.core import Rules
from rulesets.core.importing.homebrew import Brew, pasted_kinds
from rulesets.core.importing.reading import NAME_LENGTH

Place = Mapping[str, UUID]  # as `rulebook` takes it
_EXAMPLE = "Orrowin\nAttribute Dice: 12D\nDEXTERITY 2D/4D\nKNOWLEDGE 1D/3D+2"


def places_of(visitor: Visitor) -> dict[str, tuple[str, Place]]:
    """The name and place of each set of rules that the visitor can add a block to, by its id."""
    if not isinstance(visitor, User):
        return {}
    games = [game.key for game in all_rulesets() if pasted_kinds(game)]
    led = access.memberships(visitor).filter(role="gm", campaign__ruleset__in=games)
    places: dict[str, tuple[str, Place]] = {}
    for membership in led.select_related("campaign"):
        campaign = membership.campaign
        places[str(campaign.pk)] = (f"{campaign} (campaign)", {"campaign_id": campaign.pk})
    solo = visitor.characters.filter(campaign=None, deleted_at=None, ruleset__in=games)
    for character in solo.exclude(kind=Character.Kind.SHIP).order_by("name"):
        places[str(character.pk)] = (f"{character} (character)", {"character_id": character.pk})
    return places


class BlockForm(Form):
    text = forms.CharField(
        label="The species’ stat block",
        strip=False,
        error_messages={"required": "Paste a stat block first."},
        widget=forms.Textarea({"rows": 14, "spellcheck": "false", "placeholder": _EXAMPLE}),
    )
    name = forms.CharField(max_length=NAME_LENGTH, required=False)
    place = forms.ChoiceField(
        label="Add it to the rules of",
        required=False,
        error_messages={"invalid_choice": "You can no longer change those rules. Choose others."},
    )

    def __init__(self, places: Mapping[str, tuple[str, Place]], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["place"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "Choose…"), *((key, name) for key, (name, _) in places.items())]


class BrewForm(ProposalForm):
    """Proposes a block that has been read. The review carries all that the preview sent."""

    def __init__(self, current: Rules, brew: Brew, data: QueryDict) -> None:
        super().__init__(current, data)
        self.brew = brew

    def propose(self) -> Rules:
        return self.brew.rules

    def carried(self) -> list[tuple[str, str]]:
        own = ("text", "name", "name_read", "place")
        names = (name for name in self.data if name in own or name.startswith(ASSIGNED))
        return [(name, self.data[name]) for name in names]

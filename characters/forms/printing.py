"""How to print. Every field may be left out, so that a bare link gives a PDF."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from characters.access import CharacterAccess
from characters.exchange.printing.pdf import PAPERS
from characters.forms.base import Form
from characters.models import Character
from rulesets.core import BadInput


class PrintForm(Form):
    paper = forms.ChoiceField(
        choices=list(PAPERS.items()),
        initial="a4",
        required=False,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "The paper must be A4 or Letter."},
    )
    blank = forms.BooleanField(label="Leave the boxes blank, with no damage ticked", required=False)
    secrets = forms.BooleanField(label="Include secret notes", required=False)

    def __init__(self, data: QueryDict | None = None, *, has_secrets: bool = True) -> None:
        super().__init__(data)
        if not has_secrets:
            del self.fields["secrets"]

    def wanted(self) -> dict[str, Any]:
        if not self.is_valid():
            raise BadInput(str(next(iter(self.errors.values()))[0]))
        return self.cleaned_data


class PartyPrintForm(PrintForm):
    """`picked` tells a list with nothing ticked from a bare link, which means every sheet."""

    sheet = forms.MultipleChoiceField(
        label="Sheets",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "One of those sheets is no longer here. Choose again."},
    )
    picked = forms.BooleanField(initial=True, required=False, widget=forms.HiddenInput)
    field_order = ["sheet"]

    def __init__(
        self,
        accesses: Sequence[CharacterAccess],
        data: QueryDict | None = None,
        *,
        has_secrets: bool = True,
    ) -> None:
        super().__init__(data, has_secrets=has_secrets)
        self.accesses = {str(one.character.pk): one for one in accesses}
        choices = []
        ticked = []
        for pk, character_access in self.accesses.items():
            character = character_access.character
            if character.kind == Character.Kind.NPC:
                choices.append((pk, f"{character} (NPC)"))
            else:
                choices.append((pk, str(character)))
                ticked.append(pk)
        field = self.fields["sheet"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = choices
        field.initial = ticked

    def chosen(self) -> list[CharacterAccess]:
        wanted = self.wanted()
        if not (wanted["sheet"] or wanted["picked"]):
            return list(self.accesses.values())
        return [one for pk, one in self.accesses.items() if pk in wanted["sheet"]]

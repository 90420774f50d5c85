"""The import page's two steps, and a data set's upload."""

import base64
import zlib
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from characters.forms.base import Form
from characters.models import Campaign
from characters.models.character import NAME_LENGTH
from rulesets.core import BadInput, Content
from rulesets.core.file import MAX_BYTES
from rulesets.core.importing import Unknown
from rulesets.core.importing.reading import CUSTOM

MATCH = "match:"


class SourceForm(Form):
    file = forms.FileField(
        label="Drop a file here, or choose one", required=False, allow_empty_file=True
    )
    text = forms.CharField(
        label="Or paste a sheet",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 10,
                "spellcheck": "false",
                "placeholder": "DEXTERITY 3D+1\nBlaster 5D+1, dodge 4D",
            }
        ),
    )
    campaign = forms.ChoiceField(label="Import into", required=False)

    def __init__(self, campaigns: list[Campaign], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        named = [(str(c.pk), f"{c} ({c.game.short_name})") for c in campaigns]
        field = self.fields["campaign"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "My own characters"), *named]

    def source(self) -> bytes:
        upload, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if upload is not None and text.strip():
            raise BadInput("There is both a file and pasted text. Clear the text, or keep just it.")
        if upload is None and not text.strip():
            raise BadInput("Choose a file or paste a sheet first.")
        data: bytes = text.encode() if upload is None else upload.read(MAX_BYTES + 1)
        return data


class ConfirmForm(Form):
    """The source rides along in `carried`, since web processes keep nothing between requests."""

    carried = forms.CharField(widget=forms.HiddenInput)
    campaign = forms.UUIDField(widget=forms.HiddenInput, required=False)
    name = forms.CharField(max_length=NAME_LENGTH, required=False)

    def source(self) -> bytes:
        try:
            packed = base64.b64decode(self.cleaned_data.get("carried", ""))
            return zlib.decompressobj().decompress(packed, MAX_BYTES + 1)
        except (ValueError, zlib.error):
            raise BadInput("The preview was damaged on its way back. Start again.") from None


def carried(source: bytes) -> str:
    return base64.b64encode(zlib.compress(source)).decode()


def chosen_matches(data: QueryDict) -> dict[str, str]:
    """The readers check each against the rules."""
    return {name.removeprefix(MATCH): data.get(name, "") for name in data if name.startswith(MATCH)}


@dataclass(frozen=True)
class MatchRow:
    """`groups` holds the choices, by kind."""

    unknown: Unknown
    groups: list[tuple[str, list[tuple[str, str]]]]

    @property
    def field(self) -> str:
        return MATCH + self.unknown.key

    @property
    def kind(self) -> str:
        return self.groups[0][0]

    @property
    def guessed(self) -> bool:
        return self.unknown.match != CUSTOM and not self.unknown.settled


def match_rows(unknowns: tuple[Unknown, ...], content: Content) -> list[MatchRow]:
    def group(kind: str) -> tuple[str, list[tuple[str, str]]]:
        entries = sorted(content.of(content.kinds[kind]).values(), key=lambda entry: entry.name)
        return kind.replace("-", " ").capitalize(), [(entry.id, entry.name) for entry in entries]

    groups = {kind: group(kind) for kind in {k for unknown in unknowns for k in unknown.kinds}}
    return [MatchRow(unknown, [groups[kind] for kind in unknown.kinds]) for unknown in unknowns]


class DataSetForm(Form):
    file = forms.FileField(label="Drop the zip here, or choose it", allow_empty_file=True)

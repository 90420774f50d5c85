"""The import page's two steps, and a data set's upload."""

import base64
import zlib
from collections import Counter
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.safestring import SafeString

from characters.forms.base import Form
from characters.models import Campaign
from characters.models.character import NAME_LENGTH
from characters.presenters.long_lists import DropDown, Option
from rulesets.core import BadInput, Content
from rulesets.core.file import MAX_BYTES
from rulesets.core.importing import Unknown
from rulesets.core.importing.reading import CUSTOM
from rulesets.core.lists import WHOLE, Window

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
        upload = self.cleaned_data["file"]
        text = self.cleaned_data["text"]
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
    """The source, packed for a hidden field."""
    return base64.b64encode(zlib.compress(source)).decode()


def chosen_matches(data: QueryDict) -> dict[str, str]:
    """What the preview's drop-downs match unknown names to. The importers check each of them."""
    return {name.removeprefix(MATCH): data.get(name, "") for name in data if name.startswith(MATCH)}


@dataclass(frozen=True)
class MatchRow:
    unknown: Unknown
    choices: DropDown
    number: int

    @property
    def field(self) -> str:
        return MATCH + self.unknown.key

    @property
    def kind(self) -> str:
        return _kind_name(self.unknown.kinds[0])

    @property
    def select(self) -> SafeString:
        attrs = {"id": f"match-{self.number}", "name": self.field}
        return self.choices.select(attrs, self.unknown.match, (CUSTOM, "Keep as custom"))

    @property
    def guessed(self) -> bool:
        return self.unknown.match != CUSTOM and not self.unknown.settled


def _kind_name(kind: str) -> str:
    return kind.replace("-", " ").capitalize()


def match_options(content: Content, kinds: tuple[str, ...]) -> list[Option]:
    options: list[Option] = []
    for kind in kinds:
        entries = sorted(content.of(content.kinds[kind]).values(), key=lambda entry: entry.name)
        group = _kind_name(kind)
        options += [(entry.id, entry.name, group) for entry in entries]
    return options


def match_rows(
    unknowns: tuple[Unknown, ...], content: Content, window: Window = WHOLE, source: str = ""
) -> list[MatchRow]:
    """Long lists of choices are searched at `source`."""
    lists = {}
    for kinds, uses in Counter(unknown.kinds for unknown in unknowns).items():
        key = " ".join(kinds)
        options = match_options(content, kinds)
        address = f"{source}?{urlencode({'kinds': key})}"
        lists[kinds] = DropDown(key, options, window, uses=uses, source=address, again="preview")
    return [MatchRow(one, lists[one.kinds], number) for number, one in enumerate(unknowns, 1)]


class DataSetForm(Form):
    file = forms.FileField(label="Drop the zip here, or choose it", allow_empty_file=True)

"""The import page's two steps, and a data set's upload."""

import base64
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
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
from rulesets.core.importing import Assignment, Choice, Conversion, Unknown
from rulesets.core.importing.reading import CUSTOM
from rulesets.core.lists import WHOLE, Size, Window

MATCH = "match:"
OURS = "ours:"
ASSIGNED = "assigned:"
ENTRY = "entry:"
_ENTRIES = Size(short=30, page=200)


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
    role = forms.CharField(widget=forms.HiddenInput, required=False)  # the one to suggest

    def __init__(self, campaigns: list[Campaign], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        named = [(str(c.pk), f"{c} ({c.game.short_name})") for c in campaigns]
        places = self.fields["campaign"]
        assert isinstance(places, forms.ChoiceField)
        places.choices = [("", "My own characters"), *named]

    def source(self) -> bytes:
        upload = self.cleaned_data["file"]
        text = self.cleaned_data["text"]
        if upload is not None and text.strip():
            raise BadInput("There is both a file and pasted text. Clear the text, or keep just it.")
        if upload is None and not text.strip():
            raise BadInput("Choose a file or paste a sheet first.")
        data: bytes = text.encode() if upload is None else upload.read(MAX_BYTES + 1)
        return data


class CarryingForm(Form):
    """The source rides along in `carried`, since web processes keep nothing between requests."""

    carried = forms.CharField(widget=forms.HiddenInput)
    campaign = forms.UUIDField(widget=forms.HiddenInput, required=False)

    def source(self) -> bytes:
        try:
            packed = base64.b64decode(self.cleaned_data.get("carried", ""))
            return zlib.decompressobj().decompress(packed, MAX_BYTES + 1)
        except (ValueError, zlib.error):
            raise BadInput("The preview was damaged on its way back. Start again.") from None


class ConfirmForm(CarryingForm):
    """`visit` stays the same through all the drawings of one preview."""

    visit = forms.CharField(widget=forms.HiddenInput, required=False)
    name = forms.CharField(max_length=NAME_LENGTH, required=False)
    role = forms.CharField(required=False)
    pilot = forms.CharField(required=False)
    at_table = forms.BooleanField(label="Also put it at the table, hidden", required=False)


def carried(source: bytes) -> str:
    """The source, packed for a hidden field."""
    return base64.b64encode(zlib.compress(source)).decode()


def _prefixed(data: QueryDict, prefix: str) -> dict[str, str]:
    named = (name for name in data if name.startswith(prefix))
    return {name.removeprefix(prefix): data.get(name, "") for name in named}


@dataclass(frozen=True)
class Corrections:
    """A person's word on their source: `matches` for unknown names, and `assignments` for parts.

    The importers check each of them.
    """

    matches: Mapping[str, str] = field(default_factory=dict)
    assignments: Mapping[str, Assignment] = field(default_factory=dict)

    @classmethod
    def sent_in(cls, data: QueryDict) -> "Corrections":
        """All that the preview carried, less what this press takes back.

        A drop-down that was left at our own match is no choice, until its card's button is pressed.
        """
        ours = {} if data.get("do") == "match" else _prefixed(data, OURS)
        matches = {key: to for key, to in _prefixed(data, MATCH).items() if to != ours.get(key)}
        matches.pop(data.get("unmatch", ""), None)
        said = _prefixed(data, ASSIGNED)
        said.pop(data.get("unassign", ""), None)
        return cls(matches, {part: Assignment(*to.split(" ", 1)) for part, to in said.items()})

    def and_the_new_one(self, data: QueryDict) -> "Corrections":
        """With the choice that was pressed for the open part."""
        choice = data.get("assign", "")
        new = {data.get("part", ""): Assignment(choice, data.get(ENTRY + choice, ""))}
        return Corrections(self.matches, {**self.assignments, **new})

    def hidden(self, done: Conversion) -> list[tuple[str, str]]:
        """The fields that bring these back. A match outlasts the part that its name was in."""
        listed = {unknown.key: unknown.match for unknown in done.unknowns}
        fields = [(OURS + key, to) for key, to in listed.items() if key not in self.matches]
        fields += [(MATCH + key, to) for key, to in self.matches.items() if key not in listed]
        for part in done.account.parts if done.account else ():
            if said := part.assignment:
                fields.append((ASSIGNED + part.id, f"{said.choice} {said.entry}"))
        return fields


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


def entry_list(
    content: Content, kinds: tuple[str, ...], window: Window, source: str, **how: Any
) -> DropDown:
    """The entries of these kinds. If they are many, they are searched at `source`."""
    key = " ".join(kinds)
    address = f"{source}?{urlencode({'kinds': key})}"
    return DropDown(key, match_options(content, kinds), window, source=address, **how)


def match_rows(
    unknowns: tuple[Unknown, ...], content: Content, window: Window = WHOLE, source: str = ""
) -> list[MatchRow]:
    """Long lists of choices are searched at `source`."""
    lists = {}
    for kinds, uses in Counter(unknown.kinds for unknown in unknowns).items():
        lists[kinds] = entry_list(content, kinds, window, source, uses=uses, again="preview")
    return [MatchRow(one, lists[one.kinds], number) for number, one in enumerate(unknowns, 1)]


@dataclass(frozen=True)
class ChoiceRow:
    """One thing that the open part can be said to be. `select` picks its entry, if it takes one."""

    choice: Choice
    select: str = ""
    is_open: bool = False


def choice_rows(
    choices: Sequence[Choice], content: Content, window: Window, source: str, sent: QueryDict
) -> list[ChoiceRow]:
    """A row stays open, with its entry, when its press was refused or its list was searched."""
    rows = []
    for choice in choices:
        if not choice.kinds:
            rows.append(ChoiceRow(choice))
            continue
        entries = entry_list(content, choice.kinds, window, source, size=_ENTRIES, again="find")
        is_open = sent.get("assign") == choice.key or entries.key in window.words
        name = ENTRY + choice.key
        attrs = {"name": name, "aria-label": choice.label}
        chosen = sent.get(name, "") if is_open else ""
        select = entries.select(attrs, chosen, ("", "The one that its words name"))
        rows.append(ChoiceRow(choice, select, is_open))
    return rows


class DataSetForm(Form):
    file = forms.FileField(label="Drop the zip here, or choose it", allow_empty_file=True)

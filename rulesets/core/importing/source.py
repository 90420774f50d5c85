"""What was handed in, told apart by its content."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from rulesets import all_rulesets
from rulesets.core.errors import BadInput
from rulesets.core.file import MAX_BYTES, read_json
from rulesets.core.forum import signature
from rulesets.core.importing.markup import BULLET, plain_lines
from rulesets.core.importing.misplaced import refuse_misplaced
from rulesets.core.importing.reading import Reading
from rulesets.core.importing.xml import read_xml
from rulesets.core.ruleset import Ruleset
from rulesets.core.text import decode

MAX_TEXT = 100_000
MAX_ITEMS = 5_000
MAX_TAGS = 50_000

_JSON = re.compile(r'\s*(?://.*\n\s*){0,5}(\{|\[\s*[\[{\]"\d])')
_XML = re.compile(r"\s*<[?!a-zA-Z]")
_ITEM = re.compile(r"[,;()•]|_+|\d ?[dD]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # from a terminal, or a chat's coloured code block
_FENCE = re.compile(r"```\w{0,20}|\[/?code\]", re.IGNORECASE)
_SIGNED = {"text": "{}: {}", "markdown": "- **{}:** {}", "bbcode": "[b]{}:[/b] {}"}
_NOT_TEXT = {
    b"PK\x03\x04": "This is a zip or an office file. Unpack or export the character first.",
    b"%PDF": "This is a PDF. Copy the sheet's text from it, and paste that.",
    b"\x89PNG": "This is a picture. Type or paste the sheet as text.",
    b"\xff\xd8\xff": "This is a picture. Type or paste the sheet as text.",
    b"{\\rtf": "This is a rich text file. Copy the sheet's text from it, and paste that.",
}


@dataclass(frozen=True)
class Source:
    """One of a JSON `document`, an XML `root` or `typed` lines, which keep their bullets.

    `game` is set if the text is one that Holosheet wrote.
    """

    document: dict[str, Any] = field(default_factory=dict)
    root: Element | None = None
    typed: tuple[str, ...] = ()
    game: Ruleset | None = None

    @property
    def lines(self) -> list[str]:
        return [typed.removeprefix(BULLET) for typed in self.typed]


@dataclass(frozen=True)
class Reader:
    """A format. `likeness` is 0 for a source that is not of it; the highest gets to read."""

    name: str
    likeness: Callable[[Source], int]
    read: Callable[[Source, Reading], None]
    typed: bool = False  # whether it also reads the game's own forum text


def source_of(data: bytes) -> Source:
    refuse_misplaced(data)
    if len(data) > MAX_BYTES:
        raise BadInput(f"The file is over the limit of {MAX_BYTES // 2**20} MB.")
    for mark, message in _NOT_TEXT.items():
        if data.startswith(mark):
            raise BadInput(message)
    text = _unfenced(_COLOUR.sub("", decode(data)))
    if not text.strip():
        raise BadInput("The file is empty.")
    # Our own text starts with a name, which may look like anything.
    if _signed(text.rstrip().rpartition("\n")[2]) is None:
        if _JSON.match(text):
            return Source(document=_one_object(read_json(text.encode())))
        if _XML.match(text):
            return Source(root=read_xml(text, MAX_TAGS))
    return _typed(text)


def _unfenced(text: str) -> str:
    """The text without the code block that a chat or a forum put around it."""
    first, _, rest = text.strip().partition("\n")
    inside, _, last = rest.rpartition("\n")
    return inside if _FENCE.fullmatch(first.strip()) and _FENCE.fullmatch(last.strip()) else text


def _one_object(document: Any) -> dict[str, Any]:
    if isinstance(document, list) and len(document) == 1:
        document = document[0]
    if not isinstance(document, dict):
        raise BadInput("This JSON is a list. Export one character by itself.")
    return document


def _signed(typed: str) -> tuple[Ruleset, str] | None:
    if "holosheet" not in typed.lower():
        return None
    for game in all_rulesets():
        mark = signature(game)
        for style, form in _SIGNED.items():
            if typed.strip().lower() == form.format(mark.label, mark.text).lower():
                return game, style
    return None


def _typed(text: str) -> Source:
    if len(text) > MAX_TEXT:
        raise BadInput(f"A typed sheet is limited to {MAX_TEXT:,} characters. Paste just one.")
    rows = [row for row in text.split("\n") if row.strip()]
    if len(rows) + len(_ITEM.findall(text)) > MAX_ITEMS:
        raise BadInput(f"A typed sheet is limited to {MAX_ITEMS:,} lines and listed items.")
    signed = {row: found for row in rows[1:] if (found := _signed(row))}
    if sum(row in signed for row in rows[1:]) > 1:
        raise BadInput("This text holds more than one sheet. Paste them one at a time.")
    game, style = next(iter(signed.values()), (None, ""))
    kept = "\n".join(rows[:1] + [row for row in rows[1:] if row not in signed])
    return Source(typed=tuple(plain_lines(kept, style)), game=game)

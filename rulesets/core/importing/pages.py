"""A page or a compendium of several characters, cut into a text for each."""

import re
from itertools import pairwise

from rulesets.core.errors import BadInput
from rulesets.core.importing.compendium import Page, read_compendium
from rulesets.core.importing.conversion import reader_for
from rulesets.core.importing.source import Source, signature_ends, text_of, typed_text
from rulesets.core.importing.text_reader import TextReader

MAX_CHARACTERS = 200
_SHEETS_OF_TEXT = 5  # a page may be as long as this many of the longest sheets
_DOCUMENT = re.compile(r"\s*(?:[{<]|\[\s*\{)")


def split_characters(data: bytes) -> list[str]:
    """The text of each character, to be converted by itself. `read_page` also says what is not."""
    return read_page(data).texts


def read_page(data: bytes) -> Page:
    """The texts of a typed page, end to end, are the page. A compendium's are its actors' JSON.

    A single sheet, in text, JSON or XML, comes back as one text.
    """
    text = text_of(data)
    page = read_compendium(text) or Page(_texts(text))
    if len(page.texts) > MAX_CHARACTERS:
        raise BadInput(f"A page is limited to {MAX_CHARACTERS} characters. Import it in parts.")
    return page


def _texts(text: str) -> list[str]:
    if _DOCUMENT.match(text):
        return [text]
    text = typed_text(text, "A page", _SHEETS_OF_TEXT)
    cuts = signature_ends(text)[:-1] or _cuts(text)
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def _cuts(text: str) -> list[int]:
    source = Source.of_text(text)
    game, reader = reader_for(source)
    if source.game or not isinstance(reader.read, TextReader):
        return []
    places = reader.read.cuts(source, game.rules())
    return sorted({text.rfind("\n", 0, place) + 1 for place in places} - {0})

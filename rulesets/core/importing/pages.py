"""A page of several characters, cut into a text for each."""

from itertools import pairwise

from rulesets.core.errors import BadInput
from rulesets.core.importing.conversion import reader_for
from rulesets.core.importing.source import Source, signature_ends, text_of, typed_text
from rulesets.core.importing.text_reader import TextReader

MAX_CHARACTERS = 200
_SHEETS_OF_TEXT = 5  # a page may be as long as this many of the longest sheets


def split_characters(data: bytes) -> list[str]:
    """The text of each character, to be converted by itself. End to end they are the page.

    A single sheet, or JSON or XML, comes back as one text.
    """
    text = text_of(data)
    if text.lstrip().startswith(("{", "<")):
        return [text]
    text = typed_text(text, "A page", _SHEETS_OF_TEXT)
    cuts = signature_ends(text)[:-1] or _cuts(text)
    if len(cuts) >= MAX_CHARACTERS:
        raise BadInput(f"A page is limited to {MAX_CHARACTERS} characters. Paste it in parts.")
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def _cuts(text: str) -> list[int]:
    source = Source.of_text(text)
    game, reader = reader_for(source)
    if source.game or not isinstance(reader.read, TextReader):
        return []
    places = reader.read.cuts(source, game.rules())
    return sorted({text.rfind("\n", 0, place) + 1 for place in places} - {0})

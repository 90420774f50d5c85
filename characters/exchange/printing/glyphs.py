"""The fonts that sheets are set in, and text made fit for them."""

import unicodedata
from functools import cache
from pathlib import Path

from PIL import ImageFont

from rulesets.core.text import listed

FONTS = Path(__file__).parent / "fonts"
STAND_IN = "□"
MOST_NAMED = 8
LAST_IN_FONTS = "✓"  # so that thousands of others need not be drawn to find them missing
_IN_NO_FONT = "\uffff"


@cache
def _body_font() -> ImageFont.FreeTypeFont:
    """Inter, which every other font falls back on."""
    return ImageFont.truetype(FONTS / "inter-regular.ttf", 24, layout_engine=ImageFont.Layout.BASIC)


@cache
def _picture(character: str) -> tuple[tuple[float, ...], bytes]:
    font = _body_font()
    return font.getbbox(character), bytes(font.getmask(character))


def _fitted(character: str) -> str:
    if character.isspace():
        return "\n" if character == "\n" else " "
    name = unicodedata.name(character, "")
    if unicodedata.category(character) in ("Cc", "Cf") or name.startswith("VARIATION SELECTOR"):
        return ""
    if character > LAST_IN_FONTS:
        return STAND_IN
    # A font draws every character that it lacks as the same sign.
    if _picture(character) == _picture(_IN_NO_FONT):
        return STAND_IN
    return character


class Typesetter:
    """Fits text to the fonts, and remembers in order the characters that they lack."""

    def __init__(self) -> None:
        self.missing: dict[str, None] = {}

    def fit(self, text: str) -> str:
        if text.isascii() and text.isprintable():
            return text
        text = unicodedata.normalize("NFC", text)
        table = {character: _fitted(character) for character in dict.fromkeys(text)}
        for old, new in table.items():
            if new == STAND_IN and old != STAND_IN:
                self.missing[old] = None
        return text.translate(str.maketrans(table))


def report(missing: tuple[str, ...], *, on_paper: bool = False) -> str:
    """A sentence about these characters, or nothing. On paper they can only be named by number."""
    if not missing:
        return ""
    names = []
    for character in missing:
        code = f"U+{ord(character):04X}"
        names.append(code if on_paper else f"{character} ({code})")
    if len(names) > MOST_NAMED:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED:,} more"]
    return f"The sheet’s fonts have no {listed(names, 'or')}, so {STAND_IN} is printed instead."

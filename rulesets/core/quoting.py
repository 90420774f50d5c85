"""A name as one item of a list in text, written so that it can be read back."""

import re

_PLAIN = re.compile(r"[^\W_](?:[^\W_]|[ '/-])*")
_DIGITS = re.compile(r"\d ?d|^\d|\sx\d+$", re.IGNORECASE)


def quoted(text: str, *, always: bool = False) -> str:
    """A player's words in a list, in quotes if a reader could take them for part of the list."""
    if _PLAIN.fullmatch(text) and not _DIGITS.search(text) and not always:
        return text
    return '"' + text.replace('"', '""') + '"'


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"

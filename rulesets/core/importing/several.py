"""Telling a page of several characters from one sheet that cannot be read."""

from rulesets.core.errors import BadInput
from rulesets.core.importing.pages import split_characters
from rulesets.core.importing.source import SeveralCharacters


def holds_several(data: bytes, refusal: BadInput) -> bool:
    """Whether `convert` refused a page. A long one is refused for its length, before it is cut."""
    if isinstance(refusal, SeveralCharacters):
        return True
    try:
        return len(split_characters(data)) > 1
    except BadInput:
        return False

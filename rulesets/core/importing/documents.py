"""Other tools' JSON, where any field may be missing or of another type."""

from typing import Any

from rulesets.core.errors import BadInput
from rulesets.core.importing.markup import without_html
from rulesets.core.importing.reading import brief
from rulesets.core.text import integer

MAX_FIELD = 100_000


def at(document: Any, path: str) -> Any:
    """The value at a path such as `move.value`, or None."""
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def objects_at(document: Any, path: str) -> list[dict[str, Any]]:
    found = at(document, path)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def words_at(document: Any, path: str, *, rich: bool = True) -> str:
    """Text, without the HTML of a `rich` field."""
    found = at(document, path)
    text = str(found) if isinstance(found, str | int | float) and found is not False else ""
    if len(text) > MAX_FIELD:
        raise BadInput(f"A text in this file is over the limit of {MAX_FIELD:,} characters.")
    return without_html(text) if rich else brief(text, MAX_FIELD)


def whole_at(document: Any, path: str, high: int, what: str = "") -> int | None:
    """A whole number, which may be written as text."""
    found = at(document, path)
    if isinstance(found, float) and found.is_integer():
        found = int(found)
    return None if found in (None, "") else integer(str(found), -high, high, what or path)

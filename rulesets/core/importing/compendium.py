"""Many JSON documents in one file: a list, or a Foundry compendium with one on each line."""

import json
import re
from dataclasses import dataclass
from typing import Any

from rulesets import all_rulesets
from rulesets.core.errors import BadInput
from rulesets.core.file import read_json
from rulesets.core.importing.documents import words_at
from rulesets.core.importing.reading import brief
from rulesets.core.importing.source import Source

MAX_DOCUMENTS = 5_000

_LIST = re.compile(r"\s*\[\s*\{")
_ONE_TO_A_LINE = re.compile(r'\s*\{ ?"[^\n]*\}[ \t]*\n\s*\{')


@dataclass(frozen=True)
class Page:
    """The `texts` of several characters. `left_out` has a sentence for each other thing."""

    texts: list[str]
    left_out: tuple[str, ...] = ()


def read_compendium(text: str) -> Page | None:
    """None unless the text is several documents. Refused if none of them is a character."""
    left_out: list[str] = []
    if _LIST.match(text):
        documents = read_json(text.encode())
        if len(documents) == 1:
            return None
        _check_count(len(documents))
    elif _ONE_TO_A_LINE.match(text):
        documents = _latest(text, left_out)
    else:
        return None
    texts = []
    for document in documents:
        if _is_character(document):
            texts.append(json.dumps(document, ensure_ascii=False))
        else:
            left_out.append(f"{_described(document)} is not a character or a ship.")
    if not texts:
        raise BadInput(" ".join(["This file holds no characters or ships.", *left_out[:3]]))
    return Page(texts, tuple(left_out))


def _check_count(documents: int) -> None:
    if documents > MAX_DOCUMENTS:
        raise BadInput(f"A compendium is limited to {MAX_DOCUMENTS:,} entries.")


def _latest(text: str, left_out: list[str]) -> list[Any]:
    """Foundry only adds lines to the file, so a later one replaces or deletes an earlier."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    _check_count(len(lines))
    documents: dict[str | int, Any] = {}
    for number, line in lines:
        try:
            document = read_json(line.encode())
        except BadInput:
            left_out.append(f"Line {number:,} is damaged or too large, and could not be read.")
            continue
        marks = document if isinstance(document, dict) else {}
        key = words_at(marks, "_id", rich=False) or number
        if marks.get("$$deleted"):
            documents.pop(key, None)
        elif "$$indexCreated" not in marks:
            documents[key] = document
    return list(documents.values())


def _is_character(document: Any) -> bool:
    if not isinstance(document, dict):
        return False
    if "format" in document and "ruleset" in document:
        return True
    source = Source(document=document)
    return any(one.likeness(source) for game in all_rulesets() for one in game.importers.readers)


def _described(document: Any) -> str:
    name = brief(words_at(document, "name", rich=False))
    kind = brief(words_at(document, "type", rich=False), 30)
    named = f"“{name}”" if name else "An entry with no name"
    return f"{named} ({kind})" if kind else named

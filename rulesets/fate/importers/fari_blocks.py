"""A Fari file of any version, as one list of blocks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rulesets.core.importing.documents import at, objects_at, words_at
from rulesets.fate.importers.fari_words import mentions

_OLD_SECTIONS = {
    "aspects": "Text",
    "skills": "Skill",
    "stunts": "Text",
    "consequences": "Text",
    "stressTracks": "SlotTracker",
}
_LONGEST_ADDRESS = 500


@dataclass(frozen=True)
class Block:
    """One field. `kind` is Fari's type in small letters, and `most` a counter's maximum."""

    section: str
    kind: str
    label: str
    value: str
    most: str = ""
    help_text: str = ""
    is_ticked: bool = False

    @property
    def title(self) -> str:
        """What a note or the report calls it."""
        return self.label.rstrip(": ") or self.section


def sections_of(document: dict[str, Any]) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """Each section's label and fields. Those of versions 1 and 2 are made like the later ones."""
    for name, kind in _OLD_SECTIONS.items():
        if isinstance(document.get(name), list):
            rows = objects_at(document, name)
            yield (
                name.capitalize(),
                [{**row, "type": kind, "label": row.get("name")} for row in rows],
            )
    yield from _sections(document)


def _sections(node: Any) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    if isinstance(at(node, "blocks"), list):
        yield " ".join(words_at(node, "label").split()), objects_at(node, "blocks")
    elif isinstance(node, dict | list):
        children = node.values() if isinstance(node, dict) else node
        for child in children:
            if child and isinstance(child, dict | list):
                yield from _sections(child)


def blocks_in(section: str, fields: list[dict[str, Any]]) -> Iterator[Block]:
    """A separator whose label is that of a part of the sheet starts a section of its own."""
    for field in fields:
        kind = words_at(field, "type").lower()
        label = " ".join(words_at(field, "label").split())
        if kind != "separator":
            yield Block(
                section,
                kind,
                label,
                _value(kind, field),
                most=words_at(field, "meta.max"),
                help_text=words_at(field, "meta.helperText"),
                is_ticked=at(field, "meta.checked") is True,
            )
        elif mentions(label, "aspect", "stunt", "extra", "skill", "consequence", "notes"):
            section = label


def _value(kind: str, field: dict[str, Any]) -> str:
    value = field.get("value")
    if kind == "image" and isinstance(value, str) and len(value) > _LONGEST_ADDRESS:
        return "a picture, which is left out"
    if not isinstance(value, list):
        return words_at(field, "value")
    ticked = []
    for number, box in enumerate(value, 1):  # version 1 has only true and false
        if box is True or at(box, "checked"):
            ticked.append(words_at(box, "label") or str(number))
    return ", ".join(ticked)

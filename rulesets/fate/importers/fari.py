"""Characters exported from Fari."""

import re
from collections.abc import Iterator
from typing import Any

from rulesets.core import BadInput
from rulesets.core.importing import Reading, Source, markup
from rulesets.core.importing.documents import at, objects_at, words_at
from rulesets.core.importing.names import squashed
from rulesets.core.importing.reading import brief
from rulesets.core.traits import MAX_TRAITS
from rulesets.fate.importers.character import rate, rating_in, set_fate_points, slot_for, take_stunt
from rulesets.fate.rules import advancement, traits

Block = dict[str, Any]

_UNNAMED_STUNT = re.compile(r"(?:stunts?|extras?)? ?#? ?\d*:?", re.IGNORECASE)
_RUNG = re.compile(r"(?:\w+ )?\(?[+-]\d+\)?(?: skills?)? ?:?", re.IGNORECASE)
_OLD_SECTIONS = {"aspects": "Text", "skills": "Skill", "stunts": "Text", "consequences": "Text"}


def likeness(source: Source) -> int:
    document = source.document
    old = all(isinstance(document.get(name), list) for name in ("aspects", "skills"))
    return int(old or "fariType" in document or ("pages" in document and "version" in document))


def read(source: Source, reading: Reading) -> None:
    document = source.document
    kind = words_at(document, "fariType").lower()
    if kind not in ("", "character"):
        raise BadInput(f"This Fari file holds a {brief(kind, 30)!r} export, not one character.")
    sections = [*_old_sections(document), *_sections(document)]
    if not sections:
        raise BadInput("This Fari file has no sections, so it holds no character.")
    if sum(len(blocks) for _, blocks in sections) > MAX_TRAITS:
        raise BadInput(f"A Fari sheet is limited to {MAX_TRAITS:,} fields.")
    reading.call(words_at(document, "name"))
    for label, blocks in sections:
        for block in blocks:
            _block(reading, label, block)
    reading.expect("derived:refresh", rating_in(words_at(document, "refresh")))
    set_fate_points(reading, rating_in(words_at(document, "fatePoints")))
    reading.keep(words_at(document, "notes"), "Notes")


def _old_sections(document: dict[str, Any]) -> Iterator[tuple[str, list[Block]]]:
    """The sections of a file of version 1 or 2, with blocks like those of later versions."""
    kinds = _OLD_SECTIONS | {"stressTracks": "SlotTracker"}
    for name, kind in kinds.items():
        if isinstance(document.get(name), list):
            rows = objects_at(document, name)
            yield name, [{**row, "type": kind, "label": row.get("name")} for row in rows]


def _sections(node: Any) -> Iterator[tuple[str, list[Block]]]:
    """The label and blocks of every section, however deep it lies."""
    if isinstance(at(node, "blocks"), list):
        yield words_at(node, "label"), objects_at(node, "blocks")
    elif isinstance(node, dict | list):
        children = node.values() if isinstance(node, dict) else node
        for child in children:
            if child and isinstance(child, dict | list):
                yield from _sections(child)


def _block(reading: Reading, section: str, block: Block) -> None:
    kind = words_at(block, "type").lower()
    value = words_at(block, "value")
    label = " ".join(words_at(block, "label").split())
    if kind == "slottracker":
        ticked = [words_at(b, "label") for b in objects_at(block, "value") if b.get("checked")]
        reading.keep(", ".join(ticked), f"{label}, boxes ticked")
    elif not value or (kind == "link" and squashed(section) == "credits"):
        return
    elif kind == "skill" or (kind == "numeric" and "skill" in section.lower()):
        _skill(reading, section, label, value)
    elif kind == "pointcounter" and "fatepoints" in (squashed(label), squashed(section)):
        set_fate_points(reading, rating_in(value))
        reading.expect("derived:refresh", rating_in(words_at(block, "meta.max")))
    elif kind == "pointcounter" and "skillpoints" in squashed(label):
        reading.credit(advancement.POINTS, rating_in(value))
    elif kind == "text":
        _text(reading, section, label, value)
    else:
        reading.keep(value, label or section)


def _skill(reading: Reading, section: str, label: str, value: str) -> None:
    """Some templates have a block for each rung, labelled `+3 Skills: Shoot, Notice`."""
    rating = rating_in(value)
    extra = reading.exact(re.sub(r"(?i) skills$", "", section), "extra")
    if rating is None:
        reading.keep(value, label)
        return
    group = extra.key if extra else traits.OWN
    if rung := _RUNG.match(label):
        for name in markup.items(label[rung.end() :]):
            rate(reading, name, rating, group)
    elif name := label.rstrip(":"):
        rate(reading, name, rating, group)


def _text(reading: Reading, section: str, label: str, value: str) -> None:
    about = section.lower()
    if "aspect" in about:
        reading.hold(slot_for(label), 1, value)
    elif "skill" in about and _RUNG.fullmatch(label):
        _skill(reading, section, f"{label} {value}".replace("\n", ", "), label)
    elif "extra" in about and (extra := reading.exact(label, "extra")):
        reading.hold(extra.id)
        reading.keep(value, extra.name)
    elif "extra" in about and (extra := reading.exact(value, "extra")):
        reading.hold(extra.id)
    elif "stunt" in about:
        if _UNNAMED_STUNT.fullmatch(label):
            label, value = _named(value)
        take_stunt(reading, label, value)
    else:
        reading.keep(value, label or section)


def _named(stunt: str) -> tuple[str, str]:
    """A stunt's name and text, where one field holds both."""
    name, *rest = re.split(r":|\n|\. | [-–—] ", stunt, maxsplit=1)
    if rest and 0 < len(name.strip()) <= 60:
        return name.strip(), rest[0]
    if len(stunt) <= 60:
        return stunt, ""
    return brief(stunt, 60), stunt

"""The labelled lines of a sheet that are not ratings, such as `Side: Jedi` and `Health: 60`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulesets.core.content import Content
from rulesets.core.importing import markup
from rulesets.core.importing.labelled_lines import Labelled, Total, is_blank, says_none
from rulesets.core.importing.meanings import BLANK, Claim, Meaning, Note
from rulesets.core.importing.names import squashed
from rulesets.core.importing.reading import brief
from rulesets.core.importing.spans import Span
from rulesets.ush.forum import LOADOUT
from rulesets.ush.importers import experience, titles
from rulesets.ush.importers.meanings import (
    InHand,
    InLoadout,
    ShipModel,
    ShipName,
    SideName,
    StateNumber,
    TemplateName,
)
from rulesets.ush.importers.vocabulary import FIELDS, SIDE, trait_named

_LABEL = re.compile(r"([^\W\d][^\d:=\t_]{1,30}?)(?:\s?[:=]\s?|\t|\s?[–—-]\s|\s(?=\d)|\s?(?=__))")
_WHOSE = re.compile(r"^(?:my|\w+['’]s) (?=character$)", re.IGNORECASE)
_END = re.compile(r"\t|·|(?!(?<=\d),\d{3}\b)[,;]")
_END_OF_WORDS = re.compile(r"\t|·")
_MAY_HAVE_COMMAS = ("name", "ships-name", "template", *LOADOUT)


def field_in(span: Span, *, own: bool = False) -> tuple[str, Labelled, Span] | None:
    """The field that a masked span starts with, its label and value, and the rest of the span."""
    found = _LABEL.match(span.text)
    field = FIELDS.get(squashed(_WHOSE.sub("", found[1])), "") if found else ""
    if not (found and field) or (field in LOADOUT and experience.is_about(span.text)):
        return None
    ends = _END_OF_WORDS if field in _MAY_HAVE_COMMAS else _END
    end = None if own else ends.search(markup.outside_brackets(span.text), found.end())
    stop = end.start() if end else len(span.text)
    line = Labelled(span[:stop], span.group(found, 1), span[found.end() : stop].strip())
    return field, line, span[stop + 1 :].strip()


def claims_on(field: str, line: Labelled, content: Content, *, own: bool) -> Iterator[Claim]:
    value = line.value.words
    if is_blank(value) or (says_none(value) and field not in ("name", "ships-name")):
        yield Claim(line.span, BLANK)
    elif field == "name":
        yield line.heading
        yield from titles.title(line.value, content)
    elif field == "total":
        yield line.numbered(lambda number: Total(line.label.text, number))
    elif field in ("damage", "armour_rating"):
        yield line.numbered(lambda number: StateNumber(field, number))
    elif field in LOADOUT and re.search(r"[^\W\d]{3}", markup.unmasked(value)):
        yield line.heading
        yield from line.listed(lambda name: InLoadout(field, markup.unmasked(name)))
    else:
        yield Claim(line.span, _meaning(field, value, content, own=own))


def _meaning(field: str, value: str, content: Content, *, own: bool) -> Meaning:
    plain = markup.unmasked(value)
    match field:
        case "template":
            return TemplateName(plain.rstrip("."))
        case "side":
            return side_in(plain, content)
        case "weapon" | "carried":
            return InHand(value, carried=field == "carried", own=own)
        case "ship":
            return ShipModel(plain)
        case "ships-name":
            return ShipName(markup.requoted(value))
    return Note()


def side_in(text: str, content: Content) -> Meaning:
    """A note, unless the words name just one side."""
    sides = {f"side:{found.lastgroup}" for found in SIDE.finditer(text)}
    if SIDE.fullmatch(text.rstrip(".")):
        return SideName(sides.pop())
    trait = trait_named(content, text, ("side",), guessing=True)
    if squashed(text) in ("light", "lightside", "lightsider"):
        trait = "side:jedi"
    if not trait and len(sides) != 1:
        return Note()
    side = SideName(trait or sides.pop(), partial=not trait)
    name = side.trait.partition(":")[2].capitalize()
    return replace(side, guess=f"“{brief(text)}” was taken for the {name} side.")

"""A list of gear cut into its items, whether it is wrapped, one to a line, or some of each."""

import re
from collections.abc import Iterator, Sequence

from rulesets.core.importing import markup
from rulesets.core.importing.item_words import (
    FIGURES,
    MONEY,
    Wares,
    counted,
    name_and_aside,
    ware_like,
)
from rulesets.core.importing.spans import Row, Span

_WIDTH_OF_A_COLUMN = 30  # a row that is any shorter was not wrapped
_ROWS_IN_BRACKETS = 8
_SEPARATOR = re.compile(
    r"(?!(?<=\d),\d{3}\b)[,;•·\n]"
    rf"|(?<={markup.IN_BRACKETS})(?:\t|\.\s)|(?<=[a-z]{{4}})\.\s",
    re.IGNORECASE,
)
_AND = re.compile(r"\s(?:and|&)\s", re.IGNORECASE)
_LOOSE_END = re.compile(r"(?:\b(?:a|an|the|and|of|with|for|to|in)|[^\W\d][/-])$", re.IGNORECASE)


def items_in(rows: Sequence[Row], wares: Wares) -> list[Span]:
    """The items of masked rows. Figures after a comma stay with what they are about."""
    items: list[list[Span]] = []
    for line in _lines(rows, wares):
        for place, piece in enumerate(_pieces(line, wares)):
            is_inverted = place and len(items[-1]) == 1 and _is_inverted(items[-1][0], piece, wares)
            if items and (FIGURES.match(piece.text) or is_inverted):
                items[-1].append(piece)
            else:
                items.append([piece])
    return [Span.joined(pieces, ", ") for pieces in items]


def _is_ware(text: str, wares: Wares) -> bool:
    name, _ = counted(name_and_aside(" ".join(text[:200].split()))[0])
    return bool(MONEY.fullmatch(text) or ware_like(wares, name))


def _is_inverted(first: Span, second: Span, wares: Wares) -> bool:
    """As a price list has `Grenade, Fragmentation`."""
    noun, _ = counted(first.words)
    qualifier, _ = name_and_aside(second.words)
    return _is_ware(f"{qualifier} {noun}", wares) and not _is_ware(qualifier, wares)


def _lines(rows: Sequence[Row], wares: Wares) -> Iterator[Span]:
    """The rows, with each that was wrapped joined to the one above."""
    line: list[Span] = []
    depth = 0
    in_bullet = False
    for place, row in enumerate(rows):
        closes = depth > 0 and any(")" in r.text for r in rows[place : place + _ROWS_IN_BRACKETS])
        if line and not closes and not _goes_on(rows[place - 1], row, wares, in_bullet=in_bullet):
            yield Span.joined(line)
            line = []
            depth = 0
        in_bullet = row.bullet or (in_bullet and bool(line))
        line.append(row.span)
        depth += row.text.count("(") - row.text.count(")")
    if line:
        yield Span.joined(line)


def _goes_on(above: Row, row: Row, wares: Wares, *, in_bullet: bool) -> bool:
    if row.bullet or re.match(r"-\w", row.text) or above.text.endswith((",", ";", ".", ")")):
        return False
    tail = re.split(r", |;", above.text[-200:])[-1].strip()
    head = re.split(r", |;", row.text[:200])[0].strip(" .")
    if _LOOSE_END.search(tail):
        return True
    if _is_ware(tail, wares) or name_and_aside(tail)[1]:
        return False
    if _is_ware(f"{tail} {head}", wares):
        return True
    if _is_ware(head, wares):
        return False
    is_a_list = ", " in above.text or in_bullet
    return is_a_list and len(above.text) >= _WIDTH_OF_A_COLUMN and head[:1].islower()


def _pieces(line: Span, wares: Wares) -> Iterator[Span]:
    for piece in markup.item_spans(line, _SEPARATOR):
        piece = piece.strip(".")
        joint = _AND.search(markup.outside_brackets(piece.text))
        if joint and _is_ware(piece.text[joint.end() :], wares):
            yield from (piece[: joint.start()], piece[joint.start() + 1 :])
        elif piece:
            yield piece

"""The encumbrance of each thing that is carried, as a line of working."""

from collections.abc import Iterator

from rulesets.core import Build, Term
from rulesets.core.gear.pieces import Piece, piece_of, pieces_of
from rulesets.eote.gear import benefits
from rulesets.eote.models.equipment import Carried, Equipment

WORN_ARMOR_SAVING = 3


def load_term(piece: Piece[Carried], count: int) -> Term:
    """What so many of a stack weigh, with whatever has changed that."""
    name = piece.item.name if count == 1 else f"{piece.item.name} ×{count}"
    first, *changes = piece.working("encumbrance")
    notes = [first.note, *(f"{term.amount:+} for {term.label}" for term in changes)]
    return Term(name, piece.entry.encumbrance * count, "; ".join(filter(None, notes)))


def carried_terms(build: Build) -> Iterator[Term]:
    """A character's. An implant that is installed weighs nothing."""
    for piece in pieces_of(build, Carried):
        item = piece.item
        entry = piece.entry
        count = item.quantity
        if isinstance(entry, Equipment) and entry.cybernetic and item.equipped:
            count -= 1
        if not (count and entry.encumbrance):
            continue
        term = load_term(piece, count)
        load = entry.encumbrance * count
        if item.uses and (spare := piece_of(build.rules, item.but(uses=""))):
            assert isinstance(spare.entry, Carried)  # only one of a stack is rigged
            load += (spare.entry.encumbrance - entry.encumbrance) * (count - 1)
        notes = [term.note]
        if piece is benefits.worn_armor(build):
            saving = min(WORN_ARMOR_SAVING, entry.encumbrance)
            load -= saving
            notes.append(f"{saving} less while worn")
        yield Term(term.label, load, "; ".join(filter(None, notes)))

"""Encumbrance: what a character carries against their threshold, and a hold against its cargo."""

from dataclasses import replace

from rulesets.core import Build, Term
from rulesets.core.gear.outfitter import Load
from rulesets.core.gear.pieces import pieces_of
from rulesets.core.text import counted
from rulesets.core.values import added
from rulesets.eote.gear.weights import load_term
from rulesets.eote.models.equipment import Carried
from rulesets.eote.rules.stats import CharacterStats
from rulesets.eote.ships.traits import fitted_attachments, model_of, model_piece


def load_of(build: Build) -> Load:
    if build.kind == "ship":
        return _of_hold(build)
    stats = CharacterStats.of(build)
    note = ""
    if stats.overload:
        note = f"Overloaded: {counted(stats.overload, 'setback')} on Brawn and Agility checks."
    terms = (*stats.load_terms, *_uncounted(stats.capacity_terms, "toward the threshold"))
    return Load("Encumbrance", added(terms), added(stats.capacity_terms), terms=terms, note=note)


def _of_hold(build: Build) -> Load:
    """An attachment that is fitted is part of the ship. The party's stash has no limit."""
    fitted = {one.item.name for one in fitted_attachments(build)}
    terms = []
    for piece in pieces_of(build, Carried):
        count = piece.item.quantity - (piece.item.name in fitted)
        if count and piece.entry.encumbrance:
            terms.append(load_term(piece, count))
    if not build.keys("ship"):
        return Load("Encumbrance", added(terms), None, terms=tuple(terms))
    cargo = model_of(build).cargo
    note = ""
    if added(terms) > cargo:
        note = f"That is {added(terms) - cargo:,} more than the hold takes."
    terms += _uncounted(model_piece(build).working("cargo"), "of room")
    return Load("Cargo", added(terms), cargo, terms=tuple(terms), note=note)


def _uncounted(terms: list[Term], note: str) -> list[Term]:
    return [replace(term, note=note, counted=False) for term in terms]

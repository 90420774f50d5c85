"""A piece's numbers as lists show them, and which way each is better."""

from typing import get_args

from rulesets.core import Build, Entry, Term
from rulesets.core.gear.outfitter import Figure
from rulesets.core.gear.pieces import Piece
from rulesets.core.values import added
from rulesets.eote.models.equipment import Armor, Carried, Range, Weapon
from rulesets.eote.rules.equipment import quality_names
from rulesets.eote.rules.stats import CharacterStats


def of(build: Build, piece: Piece[Entry]) -> list[Figure]:
    entry = piece.entry
    found = []
    if isinstance(entry, Weapon):
        terms = piece.working("damage")
        if entry.adds_brawn and build.kind != "ship":
            terms.insert(0, Term("Brawn", CharacterStats.of(build).ratings["brawn"]))
        found.append(Figure("Damage", added(terms), added(terms), tuple(terms)))
        found.append(Figure("Critical", entry.critical or "None", -(entry.critical or 99)))
        found.append(Figure("Range", entry.range.capitalize(), get_args(Range).index(entry.range)))
        if entry.qualities:
            found.append(Figure("Qualities", ", ".join(quality_names(build.content, entry))))
    if isinstance(entry, Armor):
        found.append(Figure("Soak", entry.soak, entry.soak, tuple(piece.working("soak"))))
        found.append(Figure("Defense", entry.defense, entry.defense))
    if isinstance(entry, Carried):
        found.append(Figure("Encumbrance", entry.encumbrance, -entry.encumbrance))
    return found

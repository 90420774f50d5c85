"""The Armor value of what a character wears."""

from rulesets.core import Build, Term, Value
from rulesets.core.build import once_per_build
from rulesets.core.gear.pieces import Piece, pieces_of
from rulesets.core.values import derived_sum
from rulesets.fate.models import Armour

_RULE = "It comes off the shifts of each physical hit taken in person."


@once_per_build
def worn(build: Build) -> list[Piece[Armour]]:
    """The best first, which is the only one that counts."""
    found = [one for one in pieces_of(build, Armour) if one.item.equipped and one.entry.value]
    return sorted(found, key=lambda piece: -piece.entry.value)


def value(build: Build) -> Value | None:
    """None for someone who wears nothing with an Armor value."""
    if not worn(build):
        return None
    best, *others = worn(build)
    terms = [Term(best.item.name, best.entry.value, "Worn")]
    for piece in others:
        terms.append(Term(piece.item.name, piece.entry.value, "Only the best counts", False))
    return derived_sum("armor", "Armor", terms, _RULE)

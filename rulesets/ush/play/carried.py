"""The weapons that a character can take in hand, and the armour that they wear."""

from collections.abc import Iterator

from rulesets.core import Build, Term
from rulesets.core.build import once_per_build
from rulesets.core.gear.pieces import Piece, pieces_of
from rulesets.ush.models import Armour, Weapon

AS_LISTED = "~0"  # ends the key of a listed weapon whose own key a carried copy has taken
_LOST = "Only the highest rating counts"


@once_per_build
def weapons(build: Build) -> dict[str, Piece[Weapon]]:
    """Those that are carried, by key."""
    return {piece.entry.key: piece for piece in pieces_of(build, Weapon)}


def weapon_named(build: Build, key: str) -> Weapon | None:
    """A carried weapon takes the place of the listed one whose key it has."""
    if piece := weapons(build).get(key):
        return piece.entry
    listed = build.content.of(Weapon).get(key.removesuffix(AS_LISTED))
    if listed and listed.key != key:
        return listed.but(key=key)
    return listed


def hides_listed(piece: Piece[Weapon]) -> bool:
    """Whether it has the key of a listed weapon, but other numbers or another name."""
    listed = piece.listed
    if listed is None or piece.entry.key != listed.key:
        return False
    return piece.is_own or piece.item.name != listed.name


def within_reach(build: Build, in_hand: str) -> Iterator[Weapon]:
    """Those that are carried, and then each listed one that none of those stands for."""
    own = weapons(build)
    yield from (piece.entry for piece in own.values())
    for key, weapon in build.content.of(Weapon).items():
        if in_hand == key + AS_LISTED or (key in own and hides_listed(own[key])):
            yield weapon.but(key=key + AS_LISTED)
        elif key not in own:
            yield weapon


def is_banned(build: Build, weapon: Weapon) -> bool:
    """A ban on a listed weapon covers every copy of it."""
    piece = weapons(build).get(weapon.key)
    listed = piece.item.key if piece else weapon.id.removesuffix(AS_LISTED)
    return listed in build.rules.banned


@once_per_build
def worn(build: Build) -> list[Piece[Armour]]:
    """The highest rating first."""
    found = [piece for piece in pieces_of(build, Armour) if piece.item.equipped]
    return sorted(found, key=lambda piece: -piece.entry.rating)


def worn_rating(build: Build) -> int:
    return max((piece.entry.rating for piece in worn(build)), default=0)


def rating_terms(build: Build, typed: int) -> list[Term]:
    """The working of the armour rating: the highest of each worn suit's, and the `typed` one."""
    suits = worn(build)
    if not suits:
        return [Term("Armour rating", typed)]
    terms = [Term(one.item.name, one.entry.rating, "Worn: its armour rating") for one in suits]
    if typed:
        terms.append(Term("Typed armour rating", typed))
    best, *others = sorted(terms, key=lambda term: -int(term.amount))
    return [best, *(Term(term.label, term.amount, _LOST, counted=False) for term in others)]

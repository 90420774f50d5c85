"""Obligation: entries are traits, and an entry's rank is its size."""

from rulesets.core import Build
from rulesets.eote.character import Character

KIND = "obligation"
UNNAMED = "obligation:unnamed"
LEAST = 5


def starting_size(party_size: int) -> int:
    if party_size <= 3:
        return 15 if party_size == 3 else 20
    return 10 if party_size <= 5 else 5


def traded(character: Character) -> int:
    return sum(trade.obligation for trade in character.trades)


def due(character: Character) -> int:
    """What a new character's entries must add up to."""
    return starting_size(character.options.party_size) + traded(character)


def written(build: Build) -> dict[str, int]:
    return {str(trait): size for trait, size in build.of_kind(KIND)}


def entries(character: Character) -> dict[str, int]:
    """A player's character who has named no Obligation still carries it."""
    build = character.build
    implied = build.kind == "player" and not build.as_is
    return written(build) or ({UNNAMED: due(character)} if implied else {})


def party_total(character: Character) -> int:
    return max(character.build.party.get(KIND, 0), sum(entries(character).values()))


def over_limit(character: Character) -> bool:
    return 0 < character.options.obligation_limit < party_total(character)


def shared_out(size: int, traits: list[str]) -> dict[str, int]:
    """Even shares, with any remainder going to the first entries."""
    share, extra = divmod(size, len(traits) or 1)
    return {trait: share + (n < extra) for n, trait in enumerate(traits)}

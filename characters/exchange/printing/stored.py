"""Stored characters made ready to print, in the same few queries for one as for a party."""

from collections.abc import Sequence

from characters.access import CampaignAccess, CharacterAccess
from characters.exchange.printing.pdf import Printable, with_opening_points
from characters.models import Character, Portrait, SecretNote, User
from characters.queries.builds import in_play, load_many

_ORDER = (Character.Kind.PLAYER, Character.Kind.SHIP, Character.Kind.NPC)


def printable_sheets(campaign_access: CampaignAccess) -> list[CharacterAccess]:
    """The sheets in play that this member may see: players' characters, then ships, then NPCs."""
    found = in_play().filter(campaign=campaign_access.campaign).select_related("campaign")
    everyone = sorted(found, key=lambda one: (_ORDER.index(one.kind), str(one).casefold()))
    return [
        character_access
        for character_access in map(campaign_access.to_character, everyone)
        if character_access.views
    ]


def printables(accesses: Sequence[CharacterAccess], *, secrets: bool = False) -> list[Printable]:
    """`secrets` adds the secret notes of the characters that the user manages, and no others."""
    characters = [character_access.character for character_access in accesses]
    loaded = load_many(characters)
    managed = [
        character_access.character
        for character_access in accesses
        if secrets and character_access.manages
    ]
    notes = {note.pk: note.text for note in SecretNote.objects.filter(character__in=managed)}
    images = {p.pk: bytes(p.image) for p in Portrait.objects.filter(character__in=characters)}
    owners = User.objects.filter(pk__in=[one.owner_id for one in characters])
    players = {owner.pk: str(owner) for owner in owners if not owner.is_guest}
    return [
        Printable(
            with_opening_points(loaded[one.pk].releasing(loaded[one.pk].reserved)),
            story=one.story,
            secret=notes.get(one.pk, ""),
            portrait=images.get(one.pk, b""),
            player=players.get(one.owner_id or 0, ""),
            campaign=str(one.campaign or ""),
        )
        for one in characters
    ]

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
    accesses = [campaign_access.to_character(character) for character in everyone]
    return [one for one in accesses if one.views]


def printables(accesses: Sequence[CharacterAccess], *, secrets: bool = False) -> list[Printable]:
    """`secrets` adds the secret notes of the characters that the user manages, and no others."""
    characters = [one.character for one in accesses]
    loaded = load_many(characters)
    managed = [one.character for one in accesses if secrets and one.manages]
    notes = {note.pk: note.text for note in SecretNote.objects.filter(character__in=managed)}
    portraits = Portrait.objects.filter(character__in=characters)
    images = {portrait.pk: bytes(portrait.image) for portrait in portraits}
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

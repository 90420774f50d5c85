"""Who can hold gear near a sheet, and what each of them has."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet

from characters.access import CampaignAccess, CharacterAccess
from characters.models import Campaign, Character, LedgerEntry, Stash, Transfer
from characters.models.sql import companions, in_play_at
from characters.queries.builds import Loaded
from characters.queries.fights import Venue
from rulesets.core.gear import CREDITS
from rulesets.core.gear.moves import OUTSIDE, STASH, Holder

STASH_NAME = "the party’s stash"


def stash_of(campaign: Campaign) -> Stash:
    """The party's stash, or an empty one that is not yet stored."""
    return Stash.objects.filter(campaign=campaign).first() or Stash(campaign=campaign)


def place_of(character: Character) -> str:
    """What a sentence calls a character as a holder of things."""
    return Holder("", str(character), is_hold=character.is_ship).place


def receivers(character_access: CharacterAccess) -> list[Character]:
    """Whom this sheet's things can go to: the party and its ships or, for a GM, anyone."""
    character = character_access.character
    if character.campaign and character_access.is_gm:
        return [other for other in in_play_at(character.campaign) if other.pk != character.pk]
    others = (replace(character_access, character=other) for other in companions(character))
    return [other.character for other in others if other.views or not other.character.is_ship]


def is_in_reach(character_access: CharacterAccess) -> bool:
    """Whether the user may give it things. A private sheet takes gifts, but a hidden ship not."""
    character = character_access.character
    if character_access.approves:
        return True
    if (character.parent or character).kind == Character.Kind.NPC:
        return False
    return character_access.views or not character.is_ship


def party_of(in_play: Sequence[Character]) -> list[Character]:
    """The players' characters, and the ships that are no NPC's."""
    npcs = {one.pk for one in in_play if one.kind == Character.Kind.NPC}
    return [one for one in in_play if one.pk not in npcs and one.parent_id not in npcs]


def takers(campaign_access: CampaignAccess, in_play: Sequence[Character]) -> list[Character]:
    """For whom this member takes things: their own characters and holds or, for a GM, anyone."""
    if campaign_access.is_gm:
        return list(in_play)
    party = map(campaign_access.to_character, party_of(in_play))
    return [one.character for one in party if one.edits or (one.character.is_ship and one.views)]


def holders_of(everyone: Iterable[Loaded], stash: Stash | None) -> dict[str, Holder]:
    holders = [Holder(OUTSIDE, "")]
    if stash:
        holders.append(Holder(STASH, STASH_NAME, stash.gear, stash.credits))
    for loaded in everyone:
        character = loaded.character
        build = loaded.build
        credits = build.balances.get(CREDITS, 0)
        holders.append(
            Holder(str(character.pk), build.name, build.gear, credits, build, character.is_ship)
        )
    return {holder.id: holder for holder in holders}


def character_ids(holder_ids: Iterable[str]) -> set[UUID]:
    """Of those holders that are characters. An id that is no holder's raises `ValueError`."""
    return {UUID(one) for one in holder_ids if one not in (STASH, OUTSIDE)}


def transfers_at(venue: Venue) -> QuerySet[Transfer]:
    """Those of a campaign, or of a pilot and their ships outside one, the newest first."""
    transfers = Transfer.objects.filter(campaign=venue.campaign).order_by("-created_at")
    if venue.campaign:
        return transfers
    entries = LedgerEntry.objects.filter(character__in=venue.characters)
    return transfers.filter(pk__in=entries.values("transfer"))

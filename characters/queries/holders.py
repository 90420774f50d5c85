"""Who can hold gear near a sheet, and what each of them has."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from characters.access import CharacterAccess
from characters.models import Campaign, Character, LedgerEntry, Stash, Transfer
from characters.models.sql import companions, in_play_at
from characters.queries.builds import Loaded
from characters.queries.fights import Venue
from rulesets.core.gear import CREDITS
from rulesets.core.gear.moves import OUTSIDE, STASH, Holder


def stash_of(campaign: Campaign) -> Stash:
    """The party's stash, or an empty one that is not yet stored."""
    return Stash.objects.filter(campaign=campaign).first() or Stash(campaign=campaign)


def receivers(character_access: CharacterAccess) -> list[Character]:
    """Whom this sheet's things can go to: the party and its ships or, for a GM, anyone."""
    character = character_access.character
    if character.campaign and character_access.is_gm:
        return [other for other in in_play_at(character.campaign) if other.pk != character.pk]
    return companions(character)


def holders_of(everyone: Iterable[Loaded], stash: Stash | None) -> dict[str, Holder]:
    holders = [Holder(OUTSIDE, "")]
    if stash:
        holders.append(Holder(STASH, "the party’s stash", stash.gear, stash.credits))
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

"""Locking a fight, and writing back what a press changed in its working copy."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied

from characters.access import role_in
from characters.operations.character_rows import update
from characters.operations.locks import lock_campaign, lock_characters
from characters.operations.sql import save_fields
from characters.queries.builds import load_many
from characters.queries.fights import LoadedFight, Venue, fight_among, solo_keeper
from rulesets.core import BadInput
from rulesets.core.encounter import Encounter


def lock_fight(venue: Venue) -> LoadedFight:
    """Lock the campaign and all who are in play, and read them again."""
    if venue.campaign:
        campaign = lock_campaign(venue.campaign.pk)
        venue = Venue(venue.user, role_in(venue.user, campaign.pk), campaign)
        if venue.role is None:
            raise PermissionDenied
    campaign_id = venue.campaign.pk if venue.campaign else None
    locked = lock_characters(venue.characters.values_list("pk", flat=True))
    playing = {pk: c for pk, c in locked.items() if c.is_active and c.campaign_id == campaign_id}
    for character in playing.values():
        character.campaign = venue.campaign
    if venue.solo:
        if venue.solo.pk not in playing:
            raise BadInput(f"{venue.solo} is no longer in play here. Reload the page.")
        venue = replace(venue, solo=playing[venue.solo.pk])
    return fight_among(venue, load_many(playing.values()).values())


def lock_crew(venue: Venue) -> None:
    """Before locking one sheet and then its fight. With no campaign to lock first, a pilot and a
    ship could each hold the row that the other waits for.
    """
    if venue.solo:
        lock_characters(venue.characters.values_list("pk", flat=True))


def save_fight(at: LoadedFight) -> None:
    """Store the play states and the encounter that differ, and let open pages know."""
    fight = at.fight
    campaign = at.venue.campaign
    solo = at.venue.solo
    for who, loaded in at.everyone.items():
        character = loaded.character
        play = fight.builds[who].play
        if play is not loaded.build.play:
            update(character, play=dict(play), play_counter=character.play_counter + 1)
        elif solo:
            update(character, play_counter=character.play_counter + 1)
    if solo:
        keeper = solo_keeper(at.venue, at.everyone)
        update(keeper, solo_play=dict(fight.shared))
    if campaign is None:
        return
    if fight.encounter != Encounter.model_validate(campaign.encounter.get("encounter", {})):
        at.stored.moves += 1
    at.stored.undo = None  # it would put back the encounter as it was before this attack
    campaign.encounter = at.stored.model_dump(mode="json")
    campaign.shared_play = dict(fight.shared)
    campaign.play_counter += 1
    save_fields(campaign, "encounter", "shared_play", "play_counter")

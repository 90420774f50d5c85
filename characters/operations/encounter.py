"""Moves at the GM's table. Each is one transaction under the campaign's lock, sheets and all."""

from collections.abc import Mapping, Sequence
from random import Random
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from characters.access import CampaignAccess, role_in
from characters.models import Campaign, Character, PlayEvent
from characters.models.encounter import Logged, Tabletop, Undo, tabletop_of
from characters.operations import play, play_keys
from characters.operations.ledger import client_key
from characters.operations.locks import lock_as_gm, lock_campaign, lock_characters
from characters.queries.builds import in_play, load_many
from characters.queries.rules_revisions import rules_of
from rulesets.core import BadInput, Build, tracker
from rulesets.core.encounter import Fight
from rulesets.core.play import Params

LINES_KEPT = 60


def _lock_characters_in_play(campaign: Campaign) -> dict[str, Character]:
    """By id, in the order of their names. They are locked at once, to keep the order of locks."""
    locked = lock_characters(in_play().filter(campaign=campaign).values_list("pk", flat=True))
    playing = [one for one in locked.values() if one.is_active and one.campaign_id == campaign.pk]
    playing.sort(key=lambda character: (character.name, character.pk))
    return {str(character.pk): character for character in playing}


def _builds(characters: Mapping[str, Character]) -> dict[str, Build]:
    return {str(pk): loaded.build for pk, loaded in load_many(characters.values()).items()}


def _was_made(campaign: Campaign, stored: Tabletop, key: str) -> bool:
    return key in stored.keys or play_keys.was_used(campaign.pk, key)


@transaction.atomic
def move(
    campaign_access: CampaignAccess,
    name: str,
    params: Params,
    key: str = "",
    *,
    dice: Random | None = None,
) -> None:
    """Make one move. Sent again with the same key, it changes nothing."""
    user = campaign_access.user
    campaign = lock_campaign(campaign_access.campaign.pk)
    key = client_key(key)
    dice = dice or play.DICE
    campaign_access = CampaignAccess(user, campaign, role_in(user, campaign.pk) or "")
    open_to_players = name in campaign.game.encounter.players_moves
    if not (campaign_access.is_gm or (campaign_access.role and open_to_players)):
        raise PermissionDenied
    stored = tabletop_of(campaign)
    if _was_made(campaign, stored, key):
        return
    characters = _lock_characters_in_play(campaign)
    undo = Undo(encounter=stored.encounter.model_copy(deep=True))

    def on_sheets(action: str, ids: Sequence[str], fields: Params) -> Mapping[str, Build]:
        for who in ids:
            event = _act(campaign_access, characters[who], action, fields, dice)
            if event and event.undoable:
                undo.events.append((UUID(who), event.pk))
        return _builds(_lock_characters_in_play(campaign))

    shared = campaign.shared_play
    fight = Fight(rules_of(campaign.rules_id), stored.encounter, _builds(characters), shared)
    fight.as_gm = campaign_access.is_gm
    fight.on_sheets = on_sheets
    fight.mine = [who for who, character in characters.items() if character.owner_id == user.pk]
    tracker.perform(fight, name, params, dice)

    if fight.shared is shared:
        stored.undo = undo
    else:  # Undo keeps no copy of the party's state
        stored.undo = None
        campaign.shared_play = dict(fight.shared)
        campaign.play_counter += 1
        campaign.save(update_fields=["shared_play", "play_counter"])
    _log(stored, fight)
    _store(campaign, stored, key)


def _act(
    campaign_access: CampaignAccess, character: Character, action: str, params: Params, dice: Random
) -> PlayEvent | None:
    try:
        return play.act(campaign_access.to_character(character), action, params, dice=dice).event
    except BadInput as error:
        raise BadInput(f"Nothing was changed, because of {character}: {error}") from None


def _log(stored: Tabletop, fight: Fight) -> None:
    """Add all that a move said to the log, as one line."""
    if not fight.lines:
        return
    texts, details, secrets = zip(*fight.lines, strict=True)
    line = Logged(
        move=stored.moves + 1,
        at=timezone.now(),
        text=" ".join(texts),
        detail=" ".join(filter(None, details)),
        secret=any(secrets),
    )
    stored.log = [*stored.log, line][-LINES_KEPT:]


def _store(campaign: Campaign, stored: Tabletop, key: str) -> None:
    play_keys.remember(campaign.pk, key)
    stored.moves += 1
    campaign.encounter = stored.model_dump(mode="json")
    campaign.save(update_fields=["encounter"])


@transaction.atomic
def undo_move(campaign_access: CampaignAccess, number: int, key: str = "") -> None:
    """Take back the move with this number, and what it did to the sheets, if it was the last."""
    campaign = lock_as_gm(campaign_access)
    key = client_key(key)
    stored = tabletop_of(campaign)
    if _was_made(campaign, stored, key):
        return
    if stored.undo is None or number != stored.moves:
        raise BadInput("Only the last move at the table can be undone.")
    characters = _lock_characters_in_play(campaign)
    for who, event in reversed(stored.undo.events):
        if character := characters.get(str(who)):
            try:
                play.undo_action(campaign_access.to_character(character), event)
            except BadInput:
                raise BadInput(f"{character} has acted since, so set things by hand.") from None
    stored.encounter = stored.undo.encounter
    stored.undo = None
    stored.log = [line for line in stored.log if line.move != number]
    _store(campaign, stored, key)

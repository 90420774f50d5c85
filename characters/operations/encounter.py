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


def _seated(campaign: Campaign) -> dict[str, Character]:
    """Everyone in play, locked at once so that the order of locks holds."""
    locked = lock_characters(in_play().filter(campaign=campaign).values_list("pk", flat=True))
    playing = (c for c in locked.values() if c.is_active and c.campaign_id == campaign.pk)
    return {str(c.pk): c for c in sorted(playing, key=lambda c: (c.name, c.pk))}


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
    campaign, key, dice = (
        lock_campaign(campaign_access.campaign.pk),
        client_key(key),
        dice or play.DICE,
    )
    campaign_access = CampaignAccess(
        campaign_access.user, campaign, role_in(campaign_access.user, campaign.pk) or ""
    )
    open_to_players = name in campaign.game.encounter.players_moves
    if not (campaign_access.is_gm or (campaign_access.role and open_to_players)):
        raise PermissionDenied
    stored = tabletop_of(campaign)
    if _was_made(campaign, stored, key):
        return
    characters = _seated(campaign)
    undo = Undo(encounter=stored.encounter.model_copy(deep=True))

    def on_sheets(action: str, ids: Sequence[str], fields: Params) -> Mapping[str, Build]:
        for who in ids:
            event = _act(campaign_access, characters[who], action, fields, dice)
            undo.events += [(UUID(who), event.pk)] if event and event.undoable else []
        return _builds(_seated(campaign))

    shared = campaign.shared_play
    fight = Fight(rules_of(campaign.rules_id), stored.encounter, _builds(characters), shared)
    fight.as_gm, fight.on_sheets = campaign_access.is_gm, on_sheets
    fight.mine = [who for who, one in characters.items() if one.owner_id == campaign_access.user.pk]
    tracker.perform(fight, name, params, dice)
    stored.undo = undo if fight.shared is shared else None
    if fight.shared is not shared:
        campaign.shared_play, campaign.play_counter = dict(fight.shared), campaign.play_counter + 1
        campaign.save(update_fields=["shared_play", "play_counter"])
    _save(campaign, stored, key, fight)


def _act(
    campaign_access: CampaignAccess, character: Character, action: str, params: Params, dice: Random
) -> PlayEvent | None:
    try:
        return play.act(campaign_access.to_character(character), action, params, dice=dice).event
    except BadInput as error:
        raise BadInput(f"Nothing was changed, because of {character}: {error}") from None


def _save(campaign: Campaign, stored: Tabletop, key: str, fight: Fight) -> None:
    if fight.lines:
        texts, details, secrets = zip(*fight.lines, strict=True)
        line = Logged(
            move=stored.moves + 1,
            at=timezone.now(),
            text=" ".join(texts),
            detail=" ".join(filter(None, details)),
            secret=any(secrets),
        )
        stored.log = [*stored.log, line][-LINES_KEPT:]
    _store(campaign, stored, key)


def _store(campaign: Campaign, stored: Tabletop, key: str) -> None:
    play_keys.remember(campaign.pk, key)
    stored.moves += 1
    campaign.encounter = stored.model_dump(mode="json")
    campaign.save(update_fields=["encounter"])


@transaction.atomic
def undo_move(campaign_access: CampaignAccess, number: int, key: str = "") -> None:
    """Take back the move with this number, and what it did to the sheets, if it was the last."""
    campaign, key = lock_as_gm(campaign_access), client_key(key)
    stored = tabletop_of(campaign)
    if _was_made(campaign, stored, key):
        return
    if stored.undo is None or number != stored.moves:
        raise BadInput("Only the last move at the table can be undone.")
    characters = _seated(campaign)
    for who, event in reversed(stored.undo.events):
        if character := characters.get(str(who)):
            try:
                play.undo_action(campaign_access.to_character(character), event)
            except BadInput:
                raise BadInput(f"{character} has acted since, so set things by hand.") from None
    stored.encounter, stored.undo = stored.undo.encounter, None
    stored.log = [line for line in stored.log if line.move != number]
    _store(campaign, stored, key)

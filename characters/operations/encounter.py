"""Moves at the GM's table. Each is one transaction under the campaign's lock, sheets and all."""

from collections.abc import Mapping, Sequence
from random import Random
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from characters.access import CampaignAccess, CharacterAccess
from characters.models import Campaign, Membership, PlayEvent
from characters.models.encounter import Logged, Tabletop, Undo, tabletop_of
from characters.operations import play, play_events, play_keys, prepared_moves
from characters.operations.fights import lock_fight
from characters.operations.ledger import client_key
from characters.operations.locks import lock_as_gm
from characters.queries.fights import LoadedFight, venue_of
from rulesets.core import BadInput, Build, tracker
from rulesets.core.encounter import Fight
from rulesets.core.play import Params

LINES_KEPT = 60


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
    key = client_key(key)
    dice = dice or play_events.DICE
    at = lock_fight(venue_of(campaign_access))
    campaign = at.venue.campaign
    assert campaign is not None
    open_to_players = name in (*tracker.PLAYERS_MOVES, *campaign.game.encounter.players_moves)
    if not (at.venue.is_gm or open_to_players):
        raise PermissionDenied
    stored = at.stored
    if _was_made(campaign, stored, key):
        return
    fight = at.fight
    undo = Undo(encounter=stored.encounter.model_copy(deep=True))

    def on_sheets(action: str, ids: Sequence[str], fields: Params) -> Mapping[str, Build]:
        for who in ids:
            event = _act(at, who, action, fields, dice)
            if event and event.undoable:
                undo.events.append((UUID(who), event.pk))
        return lock_fight(at.venue).fight.builds

    shared = fight.shared
    fight.on_sheets = on_sheets
    if name in prepared_moves.MOVES:
        prepared_moves.MOVES[name](campaign_access, fight, params, dice)
    else:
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


def _act(at: LoadedFight, who: str, action: str, params: Params, dice: Random) -> PlayEvent | None:
    """A player's Done may start another's turn, so the table acts with a GM's rights."""
    character = at.everyone[who].character
    character_access = CharacterAccess(at.venue.user, character, Membership.Role.GM)
    try:
        return play.act(character_access, action, params, dice=dice, by_table=True).event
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
    everyone = lock_fight(venue_of(campaign_access)).everyone
    for who, event in reversed(stored.undo.events):
        if loaded := everyone.get(str(who)):
            character = loaded.character
            try:
                play.undo_action(campaign_access.to_character(character), event)
            except BadInput:
                raise BadInput(f"{character} has acted since, so set things by hand.") from None
    stored.encounter = stored.undo.encounter
    stored.undo = None
    stored.log = [line for line in stored.log if line.move != number]
    _store(campaign, stored, key)

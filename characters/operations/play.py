"""Play actions on a sheet, and undoing them. Each runs under the lock, so two taps both count."""

from dataclasses import dataclass, field, replace
from random import Random
from uuid import UUID

from django.db import transaction

from characters.access import CharacterAccess, Need, to_character, visible_rolls
from characters.models import Character, PlayEvent, Roll
from characters.models.play import Place, dump_changes, read_changes
from characters.models.sql import companions, was_pressed
from characters.operations import (
    attack_undo,
    attacks,
    item_changes,
    notices,
    play_changes,
    play_events,
    play_keys,
    transfers,
)
from characters.operations.character_rows import update
from characters.operations.fights import lock_crew
from characters.operations.ledger import client_key
from characters.operations.locks import lock_with_others, require_active
from characters.operations.play_changes import Everyone
from characters.queries.builds import load_many, scene_of
from characters.queries.fights import venue_of
from characters.queries.item_requests import numbers_wait
from rulesets.core import BadInput
from rulesets.core.gear import GEAR_ACTIONS
from rulesets.core.overruling import Overruling
from rulesets.core.play import Action, Outcome, Params, Scene


@dataclass(frozen=True)
class Acted:
    """The character as the action left it, and the action's line in the log."""

    character_access: CharacterAccess
    event: PlayEvent | None  # None for a switch, which is not logged
    unchanged: Everyone = field(default_factory=dict)  # the sheets that a plain roll read


@transaction.atomic
def act(
    character_access: CharacterAccess,
    name: str,
    params: Params,
    key: str = "",
    *,
    dice: Random | None = None,
    by_table: bool = False,
    overruling: Overruling | None = None,
) -> Acted:
    """Run one action. Sent again with the same key, it changes nothing and gives the same event."""
    action = _action_named(character_access.character, name)
    key = client_key(key)
    party = _party_reached(character_access.character, name)
    if params.text("roll"):  # which may be a step of an attack
        lock_crew(venue_of(character_access))
    character_access, locked = lock_with_others(character_access, Need.EDIT, party)
    character = character_access.character
    if was_pressed(character.pk, key):
        return Acted(character_access, character.events.filter(key=key).first())
    require_active(character)

    everyone = load_many(sorted(locked.values(), key=lambda other: other.created_at))
    earlier = _earlier_roll(character_access, params)
    scene = scene_of(everyone[character.pk], everyone.values(), as_gm=character_access.approves)
    scene = replace(
        scene,
        by_table=by_table,
        roll=earlier.rolled if earlier else None,
        overruling=overruling or Overruling(),
        numbers_wait=numbers_wait(character_access),
    )
    _require_own_clock(scene, name)
    dice = dice or play_events.DICE
    outcome = action(scene, params, dice)
    if scene.overruling.broken and not by_table:  # the table's own log says so
        outcome = _with_overruling(outcome, scene.overruling)

    amended = earlier if outcome.amends else None
    event = _store_outcome(
        character_access,
        everyone,
        outcome,
        name=name,
        params=params,
        key=key,
        amended=amended,
        by_table=by_table and scene.fight_round > 0,
    )
    if event and name == "gear-drop":
        news = f"{event.actor} did this for {character}: {event.note}"
        notices.tell_owner(character_access, news)
    if event and amended:
        attacks.follow_amendment(venue_of(character_access), event, amended, dice)
        if event.attack_id:
            character_access = _read_again(character_access)
    elif event and not event.undoable:
        return Acted(character_access, event, everyone)
    return Acted(character_access, event)


def _with_overruling(outcome: Outcome, overruling: Overruling) -> Outcome:
    said = outcome.note
    if outcome.roll and not said:
        said = f"{outcome.roll.label}."
    return replace(outcome, note=f"{said} {overruling.note}".strip())


def _read_again(character_access: CharacterAccess) -> CharacterAccess:
    return to_character(character_access.user, character_access.character.pk)


def _require_own_clock(scene: Scene, name: str) -> None:
    """While an encounter runs, its table alone ends rounds and scenes, so nothing ages twice."""
    game = scene.build.ruleset.encounter
    keeps_time = name in (game.each_round, game.closing, *game.clock_actions)
    if keeps_time and scene.fight_round and not scene.by_table:
        raise BadInput("The GM’s table keeps time during this fight, and does this for everyone.")


def _action_named(character: Character, name: str) -> Action:
    """One of the game's own actions or, in a game that has gear, one for that."""
    game = character.game
    action = game.play.actions.get(name)
    if action is None and (game.has_gear or game.has_credits):
        action = GEAR_ACTIONS.get(name)
    if action is None:
        raise BadInput("This sheet has no such action. Reload the page.")
    return action


def _party_reached(character: Character, name: str) -> list[UUID]:
    """The other characters that an action may read or alter."""
    if name not in character.game.play.party_actions:
        return []
    return [other.pk for other in companions(character)]


def _earlier_roll(character_access: CharacterAccess, params: Params) -> Roll | None:
    """The roll that the form names, for the action to build on or amend."""
    try:
        roll_id = UUID(params.text("roll"))
    except ValueError:
        return None
    rolls = visible_rolls(character_access.user)
    roll = rolls.filter(pk=roll_id, character=character_access.character).first()
    if roll and "imported" in roll.data:
        raise BadInput("That roll came with an imported campaign, so it stays as it is.")
    return roll


def _store_outcome(
    character_access: CharacterAccess,
    everyone: Everyone,
    outcome: Outcome,
    *,
    name: str,
    params: Params,
    key: str,
    amended: Roll | None,
    by_table: bool,
) -> PlayEvent | None:
    """Write what an action did to the ledger and the sheets, and log it unless it is a switch."""
    character = character_access.character
    loaded = everyone[character.pk]
    if amended:
        _require_amendable(character_access, amended)
        is_secret = amended.gm_only
    else:
        is_secret = outcome.roll is not None and params.flag("gm_only")
    entry = play_events.post_to_ledger(character_access, loaded.build, outcome, is_secret=is_secret)
    changes = play_changes.find_changes(loaded, everyone, outcome, amended)
    play_changes.apply_changes(character, everyone, changes)
    if not (outcome.note or outcome.roll or entry):
        play_keys.remember(character.pk, key)
        return None

    roll = None
    if outcome.roll and amended:
        amended.refresh_from_db()
        roll = amended
    elif outcome.roll:
        rolled = play_events.labelled(outcome.roll, params.text("label"))
        roll = play_events.log_roll(character_access, rolled, is_secret=is_secret)
    event = PlayEvent.objects.create(
        character=character,
        actor=character_access.user,
        key=key,
        action=name,
        note=outcome.note,
        changes=dump_changes(changes),
        # An action that changed nothing still takes the place of the one before it, beside Undo.
        undoable=bool(changes or entry or not roll),
        by_table=by_table,
        entry=entry,
        roll=roll,
    )
    if event.undoable:
        play_changes.announce(character)
    else:  # a plain roll alters no other sheet, so none need be drawn again
        update(character, play_counter=character.play_counter + 1)
    return event


def _require_amendable(character_access: CharacterAccess, roll: Roll) -> None:
    """A game session that has been recorded is the campaign's past, which only a GM changes."""
    if character_access.approves:
        return
    ends = character_access.character.entries.filter(game_session__isnull=False, ends_session=True)
    if ends.filter(created_at__gt=roll.created_at).exists():
        raise BadInput("That roll's game session has been recorded, so only a GM can amend it.")


def last_action(character: Character) -> PlayEvent | None:
    """The event that Undo would take back."""
    return character.events.filter(undoable=True).order_by("-id").first()


@transaction.atomic
def undo_action(
    character_access: CharacterAccess, event_id: int, *, by_table: bool = False
) -> Acted:
    """Take back the last action, and any points that it spent. A repeat changes nothing."""
    seen = character_access.character.events.filter(pk=event_id).first()
    if seen is None:
        raise BadInput("There is no such action to undo.")
    if seen.entry and seen.entry.transfer_id:
        character_access.require(Need.EDIT)
        transfers.undo(venue_of(character_access), seen.entry.transfer_id)
        seen.refresh_from_db()
        return Acted(_read_again(character_access), seen)
    if seen.attack_id:
        lock_crew(venue_of(character_access))
    changes = read_changes(seen.changes)
    reached = [change.id for change in changes if change.place in (Place.PLAY, Place.GEAR)]
    character_access, locked = lock_with_others(character_access, Need.EDIT, reached)
    character = character_access.character
    event = character.events.get(pk=event_id)
    if event.undone_at:
        return Acted(character_access, event)
    require_active(character)
    if event != last_action(character):
        raise BadInput("Only the last action can be undone.")
    if event.by_table and not by_table:
        raise BadInput("The GM’s table did that, so it is undone there.")

    if event.attack_id:
        attack_undo.undo_event(venue_of(character_access), event)
        event.refresh_from_db()
        return Acted(_read_again(character_access), event)
    everyone = load_many(locked.values())
    play_changes.require_revertible(character, everyone, event)
    play_events.reverse(event, everyone, character_access.user)
    item_changes.follow_undo(event)
    play_changes.announce(character)
    return Acted(character_access, event)

"""Play actions on a sheet, and undoing them. Each runs under the lock, so two taps both count."""

from dataclasses import asdict, dataclass, replace
from random import Random, SystemRandom
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from characters.access import CharacterAccess, Need, visible_rolls
from characters.models import Character, LedgerEntry, PlayEvent, Roll
from characters.models.ledger import NOTE_LENGTH
from characters.models.play import Place, dump_changes, read_changes
from characters.models.sql import companions
from characters.operations import play_changes, play_keys
from characters.operations.character_rows import update
from characters.operations.ledger import client_key, post, post_reversal
from characters.operations.locks import lock_with_others, require_active
from characters.operations.play_changes import Everyone
from characters.queries.builds import load_many, scene_of
from rulesets.core import BadInput, Build, ledger
from rulesets.core.gear import GEAR_ACTIONS
from rulesets.core.ledger import Receipt
from rulesets.core.play import Action, Outcome, Params, Rolled

DICE = SystemRandom()


@dataclass(frozen=True)
class Acted:
    """The character as the action left it, and the action's line in the log."""

    character_access: CharacterAccess
    event: PlayEvent | None  # None for a switch, which is not logged


@transaction.atomic
def act(
    character_access: CharacterAccess,
    name: str,
    params: Params,
    key: str = "",
    *,
    dice: Random | None = None,
) -> Acted:
    """Run one action. Sent again with the same key, it changes nothing and gives the same event."""
    action = _action_named(character_access.character, name)
    key = client_key(key)
    party = _party_reached(character_access.character, name)
    character_access, locked = lock_with_others(character_access, Need.EDIT, party)
    character = character_access.character
    if done := character.events.filter(key=key).first():
        return Acted(character_access, done)
    if play_keys.was_used(character.pk, key):
        return Acted(character_access, None)
    require_active(character)

    everyone = load_many(sorted(locked.values(), key=lambda other: other.created_at))
    earlier = _earlier_roll(character_access, params)
    scene = scene_of(everyone[character.pk], everyone.values(), as_gm=character_access.approves)
    if earlier:
        scene = replace(scene, roll=earlier.rolled)
    outcome = action(scene, params, dice or DICE)

    amended = earlier if outcome.amends else None
    event = _store_outcome(
        character_access, everyone, outcome, name=name, params=params, key=key, amended=amended
    )
    return Acted(character_access, event)


def _action_named(character: Character, name: str) -> Action:
    """One of the game's own actions or, in a game that has money, one for gear."""
    game = character.game
    action = game.play.actions.get(name)
    if action is None and any(currency.pocket for currency in game.currencies):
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
) -> PlayEvent | None:
    """Write what an action did to the ledger and the sheets, and log it unless it is a switch."""
    character = character_access.character
    loaded = everyone[character.pk]
    if amended:
        _require_amendable(character_access, amended)
        is_secret = amended.gm_only
    else:
        is_secret = outcome.roll is not None and params.flag("gm_only")
    entry = _post_to_ledger(character_access, loaded.build, outcome, is_secret=is_secret)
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
        roll = _log_roll(character_access, outcome.roll, params)
    event = PlayEvent.objects.create(
        character=character,
        actor=character_access.user,
        key=key,
        action=name,
        note=outcome.note,
        changes=dump_changes(changes),
        undoable=bool(changes or entry),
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


def _log_roll(character_access: CharacterAccess, rolled: Rolled, params: Params) -> Roll:
    character = character_access.character
    label = params.text("label")
    if label and label not in rolled.label:
        rolled = replace(rolled, label=f"{label} ({rolled.label})")
    return Roll.objects.create(
        character=character,
        campaign=character.campaign,
        actor=character_access.user,
        gm_only=params.flag("gm_only") or character.kind == Character.Kind.NPC,
        **asdict(rolled),
    )


def _post_to_ledger(
    character_access: CharacterAccess, build: Build, outcome: Outcome, *, is_secret: bool
) -> LedgerEntry | None:
    """An entry for the points and ranks that an action moved, if it moved any."""
    amounts = ledger.transfer(build, outcome.amounts).amounts
    for key, amount in amounts.items():
        currency = build.ruleset.currency(key)
        if amount > 0 and not (currency.pocket or character_access.approves):
            raise BadInput(f"Only the GM can give {currency.name}.")
    ranks = ledger.grant(build, outcome.ranks).ranks if outcome.ranks else ()
    if not (amounts or ranks):
        return None
    return post(
        character_access.character,
        build,
        Receipt(amounts, ranks),
        LedgerEntry.Kind.SPEND,
        actor=character_access.user,
        reason=_ledger_reason(outcome, is_secret=is_secret)[:NOTE_LENGTH],
    )


def _ledger_reason(outcome: Outcome, *, is_secret: bool) -> str:
    if is_secret:  # the whole party reads the ledger
        return "On a GM-only roll."
    if outcome.roll and not outcome.note:
        return outcome.roll.label
    return outcome.note


def last_action(character: Character) -> PlayEvent | None:
    """The event that Undo would take back."""
    return character.events.filter(undoable=True).order_by("-id").first()


@transaction.atomic
def undo_action(character_access: CharacterAccess, event_id: int) -> Acted:
    """Take back the last action, and any points that it spent. A repeat changes nothing."""
    seen = character_access.character.events.filter(pk=event_id).first()
    if seen is None:
        raise BadInput("There is no such action to undo.")
    changes = read_changes(seen.changes)
    reached = [change.id for change in changes if change.place is Place.PLAY]
    character_access, locked = lock_with_others(character_access, Need.EDIT, reached)
    character = character_access.character
    event = character.events.get(pk=event_id)
    if event.undone_at:
        return Acted(character_access, event)
    require_active(character)
    if event != last_action(character):
        raise BadInput("Only the last action can be undone.")

    everyone = load_many(locked.values())
    play_changes.require_revertible(character, everyone, event)
    if event.entry:
        loaded = everyone[character.pk]
        post_reversal(event.entry, subject=loaded, payer=loaded, actor=character_access.user)
    play_changes.revert_changes(character, everyone, changes)
    event.undone_at = timezone.now()
    event.undoable = False
    event.save(update_fields=["undone_at", "undoable"])
    play_changes.announce(character)
    return Acted(character_access, event)

"""What a play action alters, as `PlayChange`s: finding them, writing them and taking them back.

The caller holds the locks of `everyone`, the characters that the action may reach.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any
from uuid import UUID

from django.utils import timezone

from characters.models import Campaign, Character, PlayEvent, Roll
from characters.models.play import Place, PlayChange, read_changes
from characters.models.sql import companions
from characters.operations.character_rows import store, update
from characters.operations.sql import save_fields
from characters.queries.builds import Loaded, shared_play
from rulesets.core import BadInput, Item
from rulesets.core.gear.stacks import Gear, without_change
from rulesets.core.play import Outcome, Rolled, State

Everyone = Mapping[UUID, Loaded]
Fields = Mapping[str, Any]  # all that one place holds, as JSON

_ABSENT = object()
_CHANGED_SINCE = "Something has changed this since, so set it by hand instead."


def find_changes(
    loaded: Loaded, everyone: Everyone, outcome: Outcome, amended: Roll | None
) -> list[PlayChange]:
    """How an action's outcome differs from what is stored. `loaded` is the one who acted."""
    pk = loaded.character.pk
    found = []
    if outcome.state is not None:
        found.append(_state_change(Place.PLAY, loaded, outcome.state))
    if outcome.shared is not None:
        found.append(_state_change(Place.SHARED, loaded, outcome.shared))
    for other_id, state in outcome.others.items():
        found.append(_state_change(Place.PLAY, everyone[UUID(other_id)], state))
    if outcome.gear is not None:
        before = _gear_fields(loaded.build.gear)
        found.append(_difference(Place.GEAR, pk, before, _gear_fields(outcome.gear)))
    for other_id, gear in outcome.others_gear.items():
        other = everyone[UUID(other_id)]
        before = _gear_fields(other.build.gear)
        found.append(_difference(Place.GEAR, other.character.pk, before, _gear_fields(gear)))
    if outcome.notes is not None:
        found.append(_difference(Place.NOTES, pk, loaded.build.notes, outcome.notes))
    if amended and outcome.roll:
        found.append(_roll_change(amended, outcome.roll))
    return [change for change in found if change.before or change.after]


def _state_change(place: Place, loaded: Loaded, state: State) -> PlayChange:
    # Through the model, so that defaults which were never stored do not count as changes.
    stored = type(state).model_validate(_fields_in(place, loaded))
    before = stored.model_dump(mode="json")
    return _difference(place, loaded.character.pk, before, state.model_dump(mode="json"))


def _roll_change(roll: Roll, rolled: Rolled) -> PlayChange:
    after = asdict(rolled)
    if rolled.label in roll.label:  # which may have the player's own words around it
        after["label"] = roll.label
    return _difference(Place.ROLL, roll.pk, asdict(roll.rolled), after)


def _difference(place: Place, pk: UUID, old: Fields, new: Fields) -> PlayChange:
    names = [name for name in {**old, **new} if old.get(name, _ABSENT) != new.get(name, _ABSENT)]
    return PlayChange(
        place=place,
        id=pk,
        before={name: old[name] for name in names if name in old},
        after={name: new[name] for name in names if name in new},
    )


def _fields_in(place: Place, loaded: Loaded) -> dict[str, Any]:
    """What one of a character's places holds."""
    if place is Place.PLAY:
        return dict(loaded.character.play)
    if place is Place.SHARED:
        return dict(shared_play(loaded.character))
    if place is Place.GEAR:
        return _gear_fields(loaded.build.gear)
    return dict(loaded.build.notes)


def _gear_fields(gear: Iterable[Item]) -> dict[str, Any]:
    return {"items": [item.model_dump(mode="json") for item in gear]}


def apply_changes(acting: Character, everyone: Everyone, changes: Iterable[PlayChange]) -> None:
    for change in changes:
        _write(acting, everyone, change, change.after)


def revert_changes(acting: Character, everyone: Everyone, changes: Iterable[PlayChange]) -> None:
    for change in changes:
        side = change.before
        if change.place is Place.GEAR:
            side = _gear_fields(_gear_without(everyone[change.id], change))
        _write(acting, everyone, change, side)


def _gear_without(loaded: Loaded, change: PlayChange) -> Gear:
    """Its gear with a change taken back. What has come or gone since stays so."""
    before = tuple(Item(**item) for item in change.before["items"])
    after = tuple(Item(**item) for item in change.after["items"])
    gear = without_change(loaded.build.gear, before, after)
    if gear is None:
        raise BadInput(_CHANGED_SINCE)
    return gear


def _write(acting: Character, everyone: Everyone, change: PlayChange, side: Fields) -> None:
    """Make the fields that a change names read as one `side` of it. Other fields stay."""
    if change.place is Place.ROLL:
        Roll.objects.filter(pk=change.id).update(amended_at=timezone.now(), **side)
        return
    loaded = everyone[change.id]
    fields = _fields_in(change.place, loaded)
    for name in (*change.before, *change.after):
        fields.pop(name, None)
    fields.update(side)
    _store_fields(change.place, loaded, fields)
    is_on_other_sheets = loaded.character.is_ship or change.place is Place.SHARED
    if is_on_other_sheets or change.id != acting.pk:
        announce(acting)


def _store_fields(place: Place, loaded: Loaded, fields: dict[str, Any]) -> None:
    character = loaded.character
    build = loaded.build
    columns = {}
    if place is Place.PLAY:
        columns["play"] = fields
    elif place is Place.GEAR:
        gear = tuple(Item(**item) for item in fields["items"])
        store(character, build, replace(build, gear=gear))
    elif place is Place.NOTES:
        store(character, build, replace(build, notes=fields))
    elif character.campaign:
        character.campaign.shared_play = fields
        character.campaign.save(update_fields=["shared_play"])
    else:
        columns["solo_play"] = fields
    update(character, play_counter=character.play_counter + 1, **columns)


def announce(character: Character) -> None:
    """Let the open pages of the character's whole party know that something has happened."""
    watched: Campaign | Character = character.campaign or character
    watched.play_counter += 1
    save_fields(watched, "play_counter")


def require_revertible(acting: Character, everyone: Everyone, event: PlayEvent) -> None:
    """Refuse an undo that would wipe out what someone else did afterwards.

    It may wipe out the switches that were set since on the character's own sheet.
    """
    changes = read_changes(event.changes)
    if acting.pk not in _reached_since(acting, event):
        changes = [one for one in changes if (one.place, one.id) != (Place.PLAY, acting.pk)]
    require_unchanged(acting, everyone, changes)


def require_unchanged(acting: Character, everyone: Everyone, changes: Iterable[PlayChange]) -> None:
    for change in changes:
        if change.place is Place.ROLL:
            continue
        if change.id not in everyone:
            raise BadInput("Someone that this reached has left, so set things by hand instead.")
        loaded = everyone[change.id]
        now = _fields_in(change.place, loaded)
        has_changed = any(now.get(name, value) != value for name, value in change.after.items())
        # Gear is judged stack by stack, as it is taken back.
        is_lost = has_changed and change.place is not Place.GEAR
        if is_lost or loaded.character.campaign_id != acting.campaign_id:
            raise BadInput(_CHANGED_SINCE)


def _reached_since(acting: Character, event: PlayEvent) -> set[UUID]:
    """The ids of all that the rest of the party has altered since an event."""
    later = PlayEvent.objects.filter(
        character__in=companions(acting), pk__gt=event.pk, undoable=True
    )
    reached: set[UUID] = set()
    for stored in later.values_list("changes", flat=True):
        reached.update(change.id for change in read_changes(stored))
    return reached

"""Actions at the table. Each is applied under the lock, so two people's taps both count."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from random import Random, SystemRandom
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from characters.access import CharacterAccess, Need, visible_rolls
from characters.models import Campaign, Character, LedgerEntry, PlayEvent, Roll
from characters.models.sql import companions
from characters.operations import play_keys
from characters.operations.character_rows import store, update
from characters.operations.ledger import client_key, post, post_reversal
from characters.operations.locks import lock_character, require_active
from characters.operations.sql import save_fields
from characters.queries.builds import Loaded, load_many, scene_of, shared_play
from rulesets.core import BadInput, Item, ledger
from rulesets.core.gear import GEAR_ACTIONS
from rulesets.core.ledger import Receipt
from rulesets.core.play import Action, Outcome, Params, State

DICE = SystemRandom()

# One altered part of the table, as stored for undo: where it is, whose, and the fields that
# differ, before and after. A field that was absent is left out.
Change = dict[str, Any]


@dataclass(frozen=True)
class Acted:
    character_access: CharacterAccess
    event: PlayEvent | None  # None for a switch, which is not logged


def _action(character: Character, name: str) -> Action:
    game = character.game
    action = game.play.actions.get(name)
    if action is None and any(currency.pocket for currency in game.currencies):
        action = GEAR_ACTIONS.get(name)
    if action is None:
        raise BadInput("This sheet has no such action. Reload the page.")
    return action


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
    action, key = _action(character_access.character, name), client_key(key)
    with_party = name in character_access.character.game.play.party_actions
    party = [other.pk for other in companions(character_access.character)] if with_party else []
    character_access, locked = lock_character(character_access, Need.EDIT, party)
    character = character_access.character
    if done := character.events.filter(key=key).first():
        return Acted(character_access, done)
    if play_keys.was_used(character.pk, key):
        return Acted(character_access, None)
    require_active(character)
    everyone = load_many(sorted(locked.values(), key=lambda other: other.created_at))
    loaded, earlier = everyone[character.pk], _earlier_roll(character_access, params)
    scene = scene_of(loaded, everyone.values(), as_gm=character_access.approves)
    outcome = action(replace(scene, roll=earlier.rolled if earlier else None), params, dice or DICE)
    amended = earlier if outcome.amends else None
    if amended:
        _require_open(character_access, amended)
    secret = amended.gm_only if amended else bool(outcome.roll) and params.flag("gm_only")
    entry = _post(character_access, loaded, outcome, secret=secret)
    changes = list(_changes(loaded, everyone, outcome, amended))
    _write(character, everyone, changes, "after")
    if not (outcome.note or outcome.roll or entry):
        play_keys.remember(character.pk, key)
        return Acted(character_access, None)
    event = PlayEvent.objects.create(
        character=character,
        actor=character_access.user,
        key=key,
        action=name,
        note=outcome.note,
        changes=changes,
        undoable=bool(changes or entry),
        entry=entry,
        roll=_roll(character_access, outcome, params, amended),
    )
    if event.undoable:
        _announce(character)
    else:  # a plain roll alters no other sheet, so none need be drawn again
        update(character, play_counter=character.play_counter + 1)
    return Acted(character_access, event)


def _earlier_roll(character_access: CharacterAccess, params: Params) -> Roll | None:
    try:
        roll_id = UUID(params.text("roll"))
    except ValueError:
        return None
    roll = (
        visible_rolls(character_access.user)
        .filter(pk=roll_id, character=character_access.character)
        .first()
    )
    if roll and "imported" in roll.data:
        raise BadInput("That roll came with an imported campaign, so it stays as it is.")
    return roll


def _require_open(character_access: CharacterAccess, roll: Roll) -> None:
    """A game session that has been recorded is the campaign's past, which only a GM changes."""
    ends = character_access.character.entries.filter(game_session__isnull=False, ends_session=True)
    if not character_access.approves and ends.filter(created_at__gt=roll.created_at).exists():
        raise BadInput("That roll's game session has been recorded, so only a GM can amend it.")


def _roll(
    character_access: CharacterAccess, outcome: Outcome, params: Params, amended: Roll | None
) -> Roll | None:
    if outcome.roll is None:
        return None
    if amended:
        amended.refresh_from_db()
        return amended
    character, label = character_access.character, params.text("label")
    rolled = outcome.roll
    if label and label not in rolled.label:
        rolled = replace(rolled, label=f"{label} ({rolled.label})")
    return Roll.objects.create(
        character=character,
        campaign=character.campaign,
        actor=character_access.user,
        gm_only=params.flag("gm_only") or character.kind == Character.Kind.NPC,
        **asdict(rolled),
    )


def _post(
    character_access: CharacterAccess, loaded: Loaded, outcome: Outcome, *, secret: bool
) -> LedgerEntry | None:
    build = loaded.build
    amounts = ledger.transfer(build, outcome.amounts).amounts
    for key, amount in amounts.items():
        currency = build.ruleset.currency(key)
        if amount > 0 and not (currency.pocket or character_access.approves):
            raise BadInput(f"Only the GM can give {currency.name}.")
    ranks = ledger.grant(build, outcome.ranks).ranks if outcome.ranks else ()
    if not (amounts or ranks):
        return None
    reason = (outcome.note or (outcome.roll.label if outcome.roll else ""))[:1000]
    reason = "On a GM-only roll." if secret else reason  # the whole party reads the ledger
    receipt, kind = Receipt(amounts, ranks), LedgerEntry.Kind.SPEND
    return post(
        character_access.character, build, receipt, kind, actor=character_access.user, reason=reason
    )


def _part(place: str, loaded: Loaded) -> dict[str, Any]:
    """One part of the table, as it stands."""
    build = loaded.build
    if place == "gear":
        return {"items": [item.model_dump() for item in build.gear]}
    parts = {"play": loaded.character.play, "shared": shared_play(loaded.character)}
    return dict(parts.get(place, build.notes))


def _difference(place: str, whose: UUID, old: Mapping[str, Any], new: Mapping[str, Any]) -> Change:
    fields = [name for name in {**old, **new} if old.get(name, ...) != new.get(name, ...)]
    return {
        "place": place,
        "id": str(whose),
        "before": {name: old[name] for name in fields if name in old},
        "after": {name: new[name] for name in fields if name in new},
    }


def _changes(
    loaded: Loaded, everyone: Mapping[UUID, Loaded], outcome: Outcome, amended: Roll | None
) -> Iterator[Change]:
    states: list[tuple[str, Loaded, State | None]] = [
        ("play", loaded, outcome.state),
        ("shared", loaded, outcome.shared),
        *(("play", everyone[UUID(pk)], state) for pk, state in outcome.others.items()),
    ]
    found = []
    for place, whose, state in states:
        if state is not None:
            # Through the model, so that defaults which were never stored do not count as changes.
            old = type(state).model_validate(_part(place, whose)).model_dump(mode="json")
            found.append(_difference(place, whose.character.pk, old, state.model_dump(mode="json")))
    pk = loaded.character.pk
    if outcome.gear is not None:
        items = {"items": [item.model_dump() for item in outcome.gear]}
        found.append(_difference("gear", pk, _part("gear", loaded), items))
    if outcome.notes is not None:
        found.append(_difference("notes", pk, loaded.build.notes, outcome.notes))
    if amended and outcome.roll:
        after = asdict(outcome.roll)
        if outcome.roll.label in amended.label:  # which may have the player's own words around it
            after["label"] = amended.label
        found.append(_difference("roll", amended.pk, asdict(amended.rolled), after))
    return (change for change in found if change["before"] or change["after"])


def _write(
    character: Character, everyone: Mapping[UUID, Loaded], changes: list[Change], side: str
) -> None:
    for change in changes:
        place, pk = change["place"], UUID(change["id"])
        if place == "roll":
            Roll.objects.filter(pk=pk).update(amended_at=timezone.now(), **change[side])
            continue
        whose, touched = everyone[pk], {**change["before"], **change["after"]}
        part = {k: v for k, v in _part(place, whose).items() if k not in touched} | change[side]
        _write_part(place, whose, part)
        if whose.character.is_ship or pk != character.pk or place == "shared":
            _announce(character)


def _write_part(place: str, whose: Loaded, part: dict[str, Any]) -> None:
    character, build = whose.character, whose.build
    fields: dict[str, Any] = {}
    if place == "play":
        fields["play"] = part
    elif place == "gear":
        store(character, build, replace(build, gear=tuple(Item(**item) for item in part["items"])))
    elif place == "notes":
        store(character, build, replace(build, notes=part))
    elif character.campaign:
        character.campaign.shared_play = part
        character.campaign.save(update_fields=["shared_play"])
    else:
        fields["solo_play"] = part
    update(character, play_counter=character.play_counter + 1, **fields)


def _announce(character: Character) -> None:
    """Let the pages that watch this table know that something happened."""
    watched: Campaign | Character = character.campaign or character
    watched.play_counter += 1
    save_fields(watched, "play_counter")


def last_action(character: Character) -> PlayEvent | None:
    return character.events.filter(undoable=True).order_by("-id").first()


@transaction.atomic
def undo_action(character_access: CharacterAccess, event_id: int) -> Acted:
    """Take back the last action, and any points that it spent. A repeat changes nothing."""
    seen = character_access.character.events.filter(pk=event_id).first()
    if seen is None:
        raise BadInput("There is no such action to undo.")
    others = [UUID(change["id"]) for change in seen.changes if change["place"] == "play"]
    character_access, locked = lock_character(character_access, Need.EDIT, others)
    character = character_access.character
    event = character.events.get(pk=event_id)
    if event.undone_at:
        return Acted(character_access, event)
    require_active(character)
    if event != last_action(character):
        raise BadInput("Only the last action can be undone.")
    everyone = load_many(locked.values())
    _require_untouched(character, event, everyone)
    if event.entry:
        post_reversal(
            event.entry, everyone[character.pk], everyone[character.pk], actor=character_access.user
        )
    _write(character, everyone, event.changes, "before")
    event.undone_at, event.undoable = timezone.now(), False
    event.save(update_fields=["undone_at", "undoable"])
    _announce(character)
    return Acted(character_access, event)


def _require_untouched(
    character: Character, event: PlayEvent, everyone: Mapping[UUID, Loaded]
) -> None:
    """Undoing must not wipe out what someone else did afterwards. One's own switches may go."""
    later = PlayEvent.objects.filter(
        character__in=companions(character), pk__gt=event.pk, undoable=True
    )
    reached = {c["id"] for changes in later.values_list("changes", flat=True) for c in changes}
    for change in event.changes:
        own = change["place"] == "play" and change["id"] == str(character.pk)
        if change["place"] != "roll" and not (own and change["id"] not in reached):
            whose = everyone[UUID(change["id"])]
            now = _part(change["place"], whose)
            moved = any(now.get(name, value) != value for name, value in change["after"].items())
            if moved or whose.character.campaign_id != character.campaign_id:
                raise BadInput("Something has changed this since, so set it by hand instead.")

"""Taking an attack back, on every party to it. The caller holds the fight's locks."""

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from characters.models import LoggedAttack, PlayEvent
from characters.models.attack import AttackPress
from characters.models.play import read_changes
from characters.operations import play_changes, play_events
from characters.operations.fights import lock_fight, save_fight
from characters.queries.attacks import is_party_to, undo_point
from characters.queries.fights import LoadedFight, Venue
from rulesets.core import BadInput
from rulesets.core.attacks import Attack
from rulesets.core.fight_changes import take_back

_CLOSED = (
    "Since that attack a game session has been recorded, or someone in it has come or gone. "
    "Its result stands."
)


def undo(at: LoadedFight, logged: LoggedAttack) -> LoggedAttack:
    if logged.undone_at:
        return logged
    first = undo_point(at, logged)
    if first is None and not is_party_to(at, logged.attack):
        raise PermissionDenied
    if not logged.presses:
        raise BadInput(_CLOSED)
    if first is None:
        raise BadInput("Nothing of yours is left to take back in that attack.")
    return _rewind(at, logged, first)


def undo_event(venue: Venue, event: PlayEvent) -> None:
    """A sheet's Undo. If its last action was a point spent on the attack, only that goes."""
    at = lock_fight(venue)
    logged = at.venue.attacks.filter(pk=event.attack_id or 0).first()
    if logged is None:
        raise BadInput("That attack was in another fight, so set things by hand instead.")
    history = logged.history
    place = next((place for place, press in enumerate(history) if event.pk in press.events), None)
    if place is None:
        raise BadInput(_CLOSED)
    if history[place].amends and history[place].by[0] == str(event.character_id):
        _rewind(at, logged, place)
        return
    first = undo_point(at, logged)
    if first is None:
        raise BadInput("Only the GM can undo that attack.")
    _rewind(at, logged, min(first, place))


def _require_target(at: LoadedFight, attack: Attack) -> None:
    """A hit on a stat line that has left cannot be taken back, so its points would be a gift."""
    struck = any(change.where == "foe" and change.who == attack.target for change in attack.applied)
    has_left = all(foe.id != attack.target for foe in at.fight.foes)
    if struck and has_left and not at.venue.is_gm:
        raise BadInput(f"{attack.target_name} left the fight, so only the GM can undo that.")


def _rewind(at: LoadedFight, logged: LoggedAttack, first: int) -> LoggedAttack:
    """Reverse the presses from this one on, the latest first."""
    _require_target(at, logged.attack)
    venue = at.venue
    history = logged.history
    for press in reversed(history[first:]):
        _reverse(venue, press)
    now = timezone.now()
    if earlier := history[first].before:
        logged.data = earlier.model_dump(mode="json")
        logged.rolls = history[first].rolls
        logged.waiting = earlier.waiting
    else:
        logged.waiting = False
        logged.undone_at = now
        logged.undone_by_gm = venue.is_gm
    logged.presses = logged.presses[:first]
    logged.updated_at = now
    logged.save()
    return logged


def _reverse(venue: Venue, press: AttackPress) -> None:
    at = lock_fight(venue)
    events = list(PlayEvent.objects.filter(pk__in=press.events, undoable=True).order_by("-id"))
    sheets = {change.who for change in press.changes if change.where == "sheet"}
    sheets |= {str(event.character_id) for event in events}
    if not sheets <= at.everyone.keys():
        raise BadInput("Someone in that attack is no longer in play, so set things by hand.")
    if len(events) < len(press.events):
        raise BadInput(_CLOSED)
    take_back(at.fight, press.changes)
    save_fight(at)
    for event in events:
        if event.changes or event.entry:
            at = lock_fight(venue)
        everyone = {loaded.character.pk: loaded for loaded in at.everyone.values()}
        character = everyone[event.character_id].character
        play_changes.require_unchanged(character, everyone, read_changes(event.changes))
        play_events.reverse(event, everyone, venue.user)

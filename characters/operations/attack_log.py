"""Storing one press in an attack: its row, the fight, and a line on each sheet that it reached."""

from dataclasses import replace
from uuid import UUID, uuid4

from django.utils import timezone

from characters.models import LoggedAttack, PlayEvent, Roll, User
from characters.models.attack import AttackPress
from characters.models.play import dump_changes
from characters.operations import play_changes, play_events
from characters.operations.fights import save_fight
from characters.queries.attacks import headline
from characters.queries.builds import load
from characters.queries.fights import LoadedFight
from rulesets.core.attacks import Attack, id_of
from rulesets.core.play import Outcome
from rulesets.core.referee import Deed, Referee


def store(
    at: LoadedFight,
    logged: LoggedAttack,
    attack: Attack,
    referee: Referee,
    name: str,
    amendment: PlayEvent | None = None,
) -> LoggedAttack:
    """`amendment` is the event of the point that was spent, if that is what the press was."""
    before = logged.attack if logged.pk else None
    rolls_before = logged.rolls
    logged.data = attack.model_dump(mode="json")
    logged.waiting = attack.waiting
    logged.updated_at = timezone.now()
    if logged.pk is None:
        logged.save()
    save_fight(at)

    events = [amendment] if amendment else []
    events += [_event_for(at, logged, attack, deed, name) for deed in referee.deeds]
    by = [str(event.character_id) for event in events]
    is_news = before is None or (before.stage, before.verdict) != (attack.stage, attack.verdict)
    reached = [change.who for change in referee.changes if change.where == "sheet"]
    if is_news and not attack.waiting:
        reached = [*attack.ends, *reached]
    events += _say_how_it_stands(at, attack, reached, events, name)
    for event in events:
        event.attack = logged
        event.undoable = True
        event.save()
    press = AttackPress(
        before=before,
        rolls=rolls_before,
        by=by,
        amends=amendment is not None,
        changes=referee.changes,
        events=[event.pk for event in events],
    )
    logged.presses = [*logged.presses, press.model_dump(mode="json")]
    logged.save()
    return logged


def _new_event(at: LoadedFight, who: str, name: str) -> PlayEvent:
    character = at.everyone[who].character
    return PlayEvent(character=character, actor=at.venue.user, key=uuid4().hex, action=name)


def _event_for(
    at: LoadedFight, logged: LoggedAttack, attack: Attack, deed: Deed, name: str
) -> PlayEvent:
    """A step's roll, points and gear. Its play states are among the referee's changes."""
    access = at.access_to(deed.who)
    character = access.character
    outcome = deed.outcome
    event = _new_event(at, deed.who, name)
    event.note = outcome.note
    is_secret = attack.secret or deed.who not in at.fight.party
    if outcome.amounts or outcome.ranks or outcome.gear is not None:
        loaded = load(character)
        event.entry = play_events.post_to_ledger(access, loaded.build, outcome, is_secret=is_secret)
        everyone = {character.pk: loaded}
        changes = play_changes.find_changes(loaded, everyone, Outcome(gear=outcome.gear), None)
        play_changes.apply_changes(character, everyone, changes)
        event.changes = dump_changes(changes)
    if outcome.roll:
        label = attack.label if deed.who == id_of(attack.attacker) else ""
        rolled = play_events.labelled(outcome.roll, label)
        roller = replace(access, user=_roller(logged, deed) or access.user)
        event.roll = play_events.log_roll(roller, rolled, is_secret=is_secret)
        logged.rolls = {**logged.rolls, deed.step: str(event.roll.pk)}
    elif attack.secret or not event.note:
        event.note = f"{_told(attack)}."
    return event


def _roller(logged: LoggedAttack, deed: Deed) -> User | None:
    """A roll made unasked belongs to whoever rolled for that sheet before, not who set it off."""
    if not deed.is_unasked:
        return None
    rolls = Roll.objects.filter(pk__in=logged.rolls.values(), character=UUID(deed.who))
    earlier = rolls.select_related("actor").order_by("-created_at").first()
    return earlier.actor if earlier else None


def _told(attack: Attack) -> str:
    """The whole party reads a sheet's log."""
    return "An attack, for the GM only" if attack.secret else headline(attack)


def _say_how_it_stands(
    at: LoadedFight, attack: Attack, reached: list[str], events: list[PlayEvent], name: str
) -> list[PlayEvent]:
    """Add any verdict to the last line of each sheet that was `reached`.

    Returns new lines for those that had none, so that their own Undo meets this attack first.
    """
    told = f"{_told(attack)}."
    said = told if attack.secret or attack.waiting else f"{_told(attack)}: {attack.verdict}."
    last = {str(event.character_id): event for event in events}
    added = []
    for who in dict.fromkeys(reached):
        if who in last and not attack.waiting:
            last[who].note = f"{last[who].note.removesuffix(told)} {said}".strip()
        elif who in at.everyone and who not in last:
            added.append(_new_event(at, who, name))
            added[-1].note = said
    return added

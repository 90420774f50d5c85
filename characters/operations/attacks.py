"""Attacks, from a sheet, the table or the API. Each press changes every party to it at once."""

from collections.abc import Callable
from random import Random

from django.core.exceptions import PermissionDenied
from django.db import transaction

from characters.models import Campaign, Character, LoggedAttack, PlayEvent, Roll
from characters.models.attack import MAX_WAITING
from characters.operations import attack_log, attack_undo, play_events, play_keys
from characters.operations.fights import lock_fight
from characters.operations.ledger import client_key
from characters.queries.attacks import is_party_to, may_drop, may_see, waits_for
from characters.queries.fights import LoadedFight, NotHere, Venue
from rulesets.core import BadInput
from rulesets.core.attacks import Attack
from rulesets.core.overruling import Overruling
from rulesets.core.participants import find
from rulesets.core.play import Params
from rulesets.core.referee import Referee

UNDO = "fight-undo"
MAX_ID = 10**12 - 1


def _declare(at: LoadedFight, referee: Referee, params: Params) -> Attack:
    attacker = find(at.fight, params.text("attacker"))
    _require(at.plays(attacker.id))
    target = params.text("target")
    if target and not at.venue.is_gm and find(at.fight, target).side == attacker.side:
        raise BadInput("Only the GM can aim an attack at the party.")
    return referee.declare(attacker.key, params)


def _by_hand(at: LoadedFight, referee: Referee, params: Params) -> Attack:
    _require(at.plays(find(at.fight, params.text("target")).id))
    return referee.by_hand(params)


def _answer(at: LoadedFight, referee: Referee, attack: Attack, params: Params) -> Attack:
    _require(is_party_to(at, attack) or at.plays(waits_for(at, attack)))
    if attack.stage == "answer" and not at.plays(waits_for(at, attack)):
        raise BadInput("That attack is now waiting for someone else.")
    return referee.answer(attack, params)


def _nod(at: LoadedFight, referee: Referee, attack: Attack, params: Params) -> Attack:
    _require(at.venue.is_gm)
    return referee.nod(attack)


def _drop(at: LoadedFight, referee: Referee, attack: Attack, params: Params) -> Attack:
    _require(may_drop(at, attack))
    return referee.drop(attack)


_OPENING: dict[str, Callable[[LoadedFight, Referee, Params], Attack]] = {
    "fight-attack": _declare,
    "fight-hit": _by_hand,
}
_CONTINUING: dict[str, Callable[[LoadedFight, Referee, Attack, Params], Attack]] = {
    "fight-answer": _answer,
    "fight-nod": _nod,
    "fight-drop": _drop,
}
ACTIONS = frozenset({*_OPENING, *_CONTINUING, UNDO})


def _require(is_allowed: bool) -> None:
    if not is_allowed:
        raise PermissionDenied


@transaction.atomic
def press(
    venue: Venue,
    name: str,
    params: Params,
    key: str = "",
    *,
    dice: Random | None = None,
    overruling: Overruling | None = None,
) -> LoggedAttack:
    """Run one of `ACTIONS`. Sent again with the same key, it changes nothing."""
    key = client_key(key)
    at = lock_fight(venue)
    at.fight.overruling = overruling or Overruling()
    subject = at.venue.holder.pk
    if play_keys.was_used(subject, key):
        return _repeated(at, name, params, key)
    logged = _perform(at, Referee(at.fight, dice or play_events.DICE), name, params, key)
    play_keys.remember(subject, key)
    return logged


def _perform(
    at: LoadedFight, referee: Referee, name: str, params: Params, key: str
) -> LoggedAttack:
    if name in _OPENING:
        attack = _OPENING[name](at, referee, params)
        _require_room(at, attack)
        logged = LoggedAttack(campaign=at.venue.campaign, character_id=at.venue.pilot_id, key=key)
        return attack_log.store(at, logged, attack, referee, name)
    logged = _named(at, params)
    if name == UNDO:
        return attack_undo.undo(at, logged)
    if logged.undone_at:
        raise BadInput("That attack has been undone.")
    attack = _CONTINUING[name](at, referee, logged.attack, params)
    return attack_log.store(at, logged, attack, referee, name)


def _require_room(at: LoadedFight, attack: Attack) -> None:
    if attack.waiting and at.venue.attacks.filter(waiting=True).count() >= MAX_WAITING:
        raise BadInput(f"{MAX_WAITING} attacks are waiting. Answer some, or set them aside.")


def _named(at: LoadedFight, params: Params) -> LoggedAttack:
    logged = at.venue.attacks.filter(pk=params.number("attack", 0, MAX_ID)).first()
    if logged is None or not may_see(at, logged.attack):
        raise NotHere("There is no such attack here.")
    return logged


def _repeated(at: LoadedFight, name: str, params: Params, key: str) -> LoggedAttack:
    if name not in _OPENING:
        return _named(at, params)
    logged = at.venue.attacks.filter(key=key).first()
    if logged is None or not may_see(at, logged.attack):
        raise BadInput("That key has been used for something else.")
    return logged


def follow_amendment(venue: Venue, event: PlayEvent, roll: Roll, dice: Random) -> None:
    """If an amended roll is a step of an attack, resolve that again. It is in a transaction."""
    made_in = roll.events.exclude(attack=None).values_list("attack", flat=True).first()
    if made_in is None:
        return
    logged = venue.attacks.filter(pk=made_in).first()
    if logged is None:
        raise BadInput("That attack was in another fight, so its roll can no longer change.")
    step = logged.step_of(roll.pk)
    if logged.undone_at or step is None:
        raise BadInput("That roll was taken back, so it can no longer change.")
    at = lock_fight(venue)
    referee = Referee(at.fight, dice)
    attack = referee.amend(logged.attack, step, roll.rolled)
    attack_log.store(at, logged, attack, referee, event.action, amendment=event)


def bring_waiting(character: Character, campaign: Campaign) -> None:
    """What a character has yet to answer comes with it into a campaign. The caller locks both."""
    character.attacks.filter(waiting=True).update(character=None, campaign=campaign)

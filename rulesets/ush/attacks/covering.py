"""Covering Fire, which takes no roll."""

from dataclasses import replace

from rulesets.core import Value
from rulesets.core.attacks import Attack, Bout, Offer, Participant, Result, Taken
from rulesets.core.bystanders import bouts_with_others, bystanders, tick_fields
from rulesets.core.overruling import Breach
from rulesets.core.play import Outcome
from rulesets.core.stat_lines import Field
from rulesets.core.text import counted, listed
from rulesets.ush.attacks import ends
from rulesets.ush.attacks.ends import Options
from rulesets.ush.attacks.toll import Toll
from rulesets.ush.play import turns
from rulesets.ush.play.in_play import InPlay

COVER = "cover"
_FRIEND = "friend"
NO_POOL = Value("", "No roll", 0)


def fields(bout: Bout, character: InPlay) -> list[Field]:
    covers = character.bonuses.best("cover-friends")
    if covers is None or character.state.covering:
        return []
    return tick_fields(_FRIEND, f"{covers.name} only for", _friends(bout))


def _friends(bout: Bout) -> list[Participant]:
    side = bout.attacker.side
    return [one for one in bystanders(replace(bout, target=bout.attacker)) if one.side == side]


def _covered(bout: Bout, options: Options) -> list[Participant]:
    """Those who were ticked, or else all of them."""
    friends = _friends(bout)
    return [one for one in friends if options.get(f"{_FRIEND}-{one.key}")] or friends


def offers(bout: Bout, options: Options) -> list[Offer]:
    character = ends.sheet_of(bout, bout.attacker)
    covers = character.bonuses.best("cover-friends") if character else None
    if character is None or covers is None or character.state.covering:
        return []
    names = [one.name for one in _covered(bout, options)]
    is_free = bool(character.bonuses.on("cover-freely"))
    breaches = turns.action_breaches(character) if is_free else turns.attack_breaches(character)
    whom = listed(names) if names else "your friends"
    if len(names) > covers.amount:
        whom = "those you tick"
        why = f"It covers {counted(covers.amount, 'friend')} at most. Tick them in the options."
        breaches.append(Breach(covers.name, why))
    offer = Offer(
        key=COVER,
        name=covers.name,
        pool=NO_POOL,
        hint=f"Shots at {whom} need 6s this turn{'' if is_free else ', and you make no attack'}",
        button="Cover",
        is_attack=False,
        on_target=False,
        rolls=False,
        breaches=breaches,
    )
    return [offer]


def declare(bout: Bout, offer: Offer, options: Options) -> Taken:
    character = ends.sheet_of(bout, bout.attacker)
    assert character is not None
    covers = character.bonuses.best("cover-friends")
    assert covers is not None
    state = turns.with_style(character).but(covering=covers.name)
    if not character.bonuses.on("cover-freely"):
        state = turns.after_action(state)
    return Taken(outcome=Outcome(state=state), others=_covered(bout, options))


def result(bout: Bout, attack: Attack) -> Result:
    toll = Toll(bout)
    friends = [one.target for one in bouts_with_others(bout, attack)]
    for one in friends:
        if character := toll.sheet(one):
            covered = f"{bout.attacker.name}’s {attack.weapon}"
            toll.states[one.id] = character.state.but(covered=covered)
        else:
            toll.change(one, {"covered": 1})
    whom = listed([one.name for one in friends]) if friends else "those who are covered"
    return toll.result(f"Shots at {whom} need 6s this turn")

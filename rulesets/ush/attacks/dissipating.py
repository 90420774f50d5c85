"""Dissipate as an action: it ends a lasting power on its user, or on one of their side."""

from dataclasses import replace

from rulesets.core.attacks import Attack, Bout, Offer, Participant, Result, Taken
from rulesets.core.bystanders import bystanders
from rulesets.core.encounter import Foe
from rulesets.core.participants import participants
from rulesets.core.play import Outcome
from rulesets.core.text import counted
from rulesets.ush.attacks import breaches, ends, grips
from rulesets.ush.attacks.covering import NO_POOL
from rulesets.ush.attacks.ends import Options
from rulesets.ush.attacks.toll import Toll
from rulesets.ush.encounter import holds
from rulesets.ush.models import Mastery
from rulesets.ush.play import force, turns
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import cleared

DISSIPATE = "dissipate"
# By the field that bears it, which has the same name on a sheet and a stat line.
_LASTING = {"held": "Grip", "disrupted": "Disruption", "more_stuns": "Bewilder"}


def _mastery(character: InPlay | None) -> Mastery | None:
    masteries = character.masteries if character else ()
    return next((one for one in masteries if DISSIPATE in one.effects), None)


def _bears(bout: Bout, one: Participant, name: str) -> bool:
    if name == "held":
        return holds.holder_of(bout.fight, one.id) is not None
    if isinstance(one.body, Foe):
        return bool(one.body[name])
    return bool(one.body and one.body.play.get(name))


def offers(bout: Bout, options: Options) -> list[Offer]:
    character = ends.sheet_of(bout, bout.attacker)
    mastery = _mastery(character)
    if character is None or mastery is None:
        return []
    others = bystanders(replace(bout, target=bout.attacker))
    side = [bout.attacker, *(one for one in others if one.side == bout.attacker.side)]
    borne = [(one, name) for one in side for name in _LASTING if _bears(bout, one, name)]
    if not borne:
        return []
    found = [one for one in breaches.of_an_action(bout) if one.rule != turns.HELD]
    found += force.breaches(character, mastery, mastery.cost)
    return [
        Offer(
            key=f"{DISSIPATE}:{name}:{one.id}",
            name=f"{mastery.name} the {_LASTING[name]} on {one.name}",
            pool=NO_POOL,
            hint=f"Your action and {counted(mastery.cost, 'Force point')}",
            button="End it",
            is_attack=False,
            on_target=False,
            rolls=False,
            breaches=found,
        )
        for one, name in borne
    ]


def declare(bout: Bout, offer: Offer, options: Options) -> Taken:
    character = ends.sheet_of(bout, bout.attacker)
    mastery = _mastery(character)
    assert character is not None and mastery is not None
    state = turns.after_action(force.paid(character, mastery.cost)).but(attacked=True)
    note = f"Spent {counted(mastery.cost, 'Force point')} on {mastery.name}."
    return Taken(outcome=Outcome(note, state), weapon=mastery.name)


def result(bout: Bout, attack: Attack) -> Result:
    _, name, who = attack.declared.choice.split(":", 2)
    bearer = bout.attacker if who == bout.attacker.id else participants(bout.fight).get(who)
    if bearer is None:
        return Result(verdict="Its bearer has left")
    toll = Toll(bout)
    ended = [name, "stunned"] if name == "more_stuns" else [name]
    if name == "held":
        grips.free(toll, bearer)
    elif character := toll.sheet(bearer):
        toll.states[who] = cleared(character.state, *ended)
    else:
        toll.change(bearer, dict.fromkeys(ended, 0))
    rows = grips.loosen(toll)
    return replace(toll.result(f"The {_LASTING[name]} on {bearer.name} ends"), rows=rows)

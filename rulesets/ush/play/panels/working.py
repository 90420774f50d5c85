"""The working of each number that the switches change, as they now stand."""

from dataclasses import replace

from rulesets.core import Value
from rulesets.core.values import percent
from rulesets.ush.play import attack, checks, defence
from rulesets.ush.play.actions.force import ROLLED_USES
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Plan
from rulesets.ush.play.space import RATINGS, Flight
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import rating


def live_value(character: InPlay, value: str) -> Value | None:
    match value.split(":"):
        case ["flight", name] if name in (*RATINGS, "payload"):
            return Flight(character).rating(name)
        case ["roll", "stunt", name] if name in RATINGS:
            return _with_odds(Flight(character).stunt(name))
        case ["roll", "mastery", key]:
            rolled = (m for m in character.masteries if m.key == key and m.use in ROLLED_USES)
            return next(
                (_with_odds(checks.mastery_plan(character, m, m.cost)) for m in rolled), None
            )
        case ["roll", "check-face"]:
            return checks.check_plan(character).hits_on
    plan = attack.attack_plan(character)
    live = [
        _with_odds(plan),
        plan.hits_on,
        attack.damage(character, plan.bonuses),
        *defence.guards(character),
        rating(character.build, traits.FORCE_DEFENCE, character.unarmed),
    ]
    return next((found for found in live if found.id == value), None)


def _with_odds(plan: Plan) -> Value:
    odds = f"{percent(plan.chance)} {plan.goal}, with {plan.average:.1f} successes on average."
    return replace(plan.pool, notes=(odds,))

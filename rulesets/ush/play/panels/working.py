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


def live_value(fighter: InPlay, value: str) -> Value | None:
    match value.split(":"):
        case ["flight", name] if name in (*RATINGS, "payload"):
            return Flight(fighter).rating(name)
        case ["roll", "stunt", name] if name in RATINGS:
            return _with_odds(Flight(fighter).stunt(name))
        case ["roll", "mastery", key]:
            rolled = (m for m in fighter.masteries if m.key == key and m.use in ROLLED_USES)
            return next((_with_odds(checks.mastery_plan(fighter, m, m.cost)) for m in rolled), None)
        case ["roll", "check-face"]:
            return checks.check_plan(fighter).hits_on
    plan = attack.attack_plan(fighter)
    live = [
        _with_odds(plan),
        plan.hits_on,
        attack.damage(fighter, plan.bonuses),
        *defence.guards(fighter),
        rating(fighter.build, traits.FORCE_DEFENCE, fighter.unarmed),
    ]
    return next((found for found in live if found.id == value), None)


def _with_odds(plan: Plan) -> Value:
    odds = f"{percent(plan.chance)} {plan.goal}, with {plan.average:.1f} successes on average."
    return replace(plan.pool, notes=(odds,))

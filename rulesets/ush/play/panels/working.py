"""The working of each number that changes in play, as it now stands."""

from dataclasses import replace

from rulesets.core import Value
from rulesets.core.values import percent
from rulesets.ush.play import attack, checks, defence
from rulesets.ush.play.force import ROLLED_USES, force_attack_plan, mastery_plan, with_odds_of
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Aim, Plan
from rulesets.ush.play.space import SHOWN_RATINGS, Flight
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import rating


def live_value(character: InPlay, value: str) -> Value | None:
    """The value with this id, or None if play does not change it."""
    match value.split(":"):
        case ["flight", name] if name in SHOWN_RATINGS:
            return Flight(character).rating(name)
        case ["roll", "stunt", name] if name in Flight(character).checks:
            return _with_odds(Flight(character).stunt(name))
        case ["roll", "mastery", key]:
            return _mastery_pool(character, key)
        case ["roll", "check-face"]:
            return checks.check_plan(character).hits_on
    plan = attack.attack_plan(character, Aim())
    live = [
        _with_odds(plan),
        plan.hits_on,
        attack.damage(character, plan.bonuses),
        *defence.guards(character, character.bonuses),
        rating(character.build, traits.FORCE_DEFENCE, character.without_schticks),
    ]
    return next((found for found in live if found.id == value), None)


def _mastery_pool(character: InPlay, key: str) -> Value | None:
    for mastery in character.masteries:
        if mastery.key != key or mastery.use not in ROLLED_USES:
            continue
        if mastery.use == "force-attack":
            return _with_odds(force_attack_plan(character, mastery, Aim()))
        return _with_odds(mastery_plan(with_odds_of(character), mastery, mastery.cost))
    return None


def _with_odds(plan: Plan) -> Value:
    odds = f"{percent(plan.chance)} {plan.goal}, with {plan.average:.1f} successes on average."
    return replace(plan.pool, notes=(odds,))

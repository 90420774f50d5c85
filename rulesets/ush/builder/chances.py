"""The odds that the builder shows beside a skill."""

from dataclasses import replace

from rulesets.core import Value
from rulesets.core.choices import Bench
from rulesets.core.text import counted
from rulesets.core.values import percent
from rulesets.ush.models import Skill
from rulesets.ush.play.checks import check_plan, closed
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Plan
from rulesets.ush.play.state import UshState
from rulesets.ush.rules import traits


def skill_plan(bench: Bench, skill: Skill) -> Plan | None:
    """The skill's usual roll, or None if it may not be rolled."""
    state = UshState(attribute=skill.attribute, skill=skill.key, needed=max(bench.difficulty, 1))
    character = InPlay(bench.build, state)
    if closed(character, skill):
        return None
    return check_plan(character)


def explain(bench: Bench, value: str) -> Value | None:
    """A value's working. That of a skill gains a note on the odds of its usual roll."""
    found = bench.build.values.get(value)
    skill = traits.entry_of(bench.build.rules, value)
    if found is None or not isinstance(skill, Skill) or value == traits.LIGHTSABRE:
        return found
    plan = skill_plan(bench, skill)
    if plan is None:
        return found
    pool = f"{plan.title} is {counted(plan.throw.pool, 'die', 'dice')}"
    odds = f"{pool} on {plan.throw.hits_on}+: {percent(plan.chance)} {plan.goal}."
    return replace(found, notes=(odds,))

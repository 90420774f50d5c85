"""The roll with which someone breaks free of a Grip."""

from collections.abc import Sequence

from rulesets.core import Term
from rulesets.ush.play.checks import Threshold
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import USUALLY, HitRule, Plan, hit_number, plain_throw, pool_of
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonuses

TITLE = "Break free"
# The combat rolls, each with its skill first.
_ROLLS = (
    ("skill:combat", "attribute:agility"),
    ("skill:guns", "attribute:dexterity"),
    ("skill:heavy-weapons", "attribute:dexterity"),
    (traits.LIGHTSABRE,),
)


def plan_of(
    terms: Sequence[Term], halved_by: Sequence[str], to_beat: int, rule: HitRule = USUALLY
) -> Plan:
    pool = pool_of("roll:escape", "Highest combat roll", terms, halved_by)
    face = hit_number(rule)
    judge = Threshold(to_beat + 1)
    return Plan(
        title=TITLE,
        pool=pool,
        hits_on=face,
        throw=plain_throw(pool, face),
        judge=judge,
        goal="to break free",
        bonuses=Bonuses(),
    )


def escape_plan(character: InPlay, to_beat: int) -> Plan:
    """The best of the character's combat rolls, with no weapon's or schtick's help."""
    plans = []
    for roll in _ROLLS:
        terms = [character.term(trait) for trait in roll]
        rule = USUALLY if character.rank(roll[0]) else HitRule(f"No {terms[0].label} skill", 6)
        plans.append(plan_of(terms, character.halved_by, to_beat, rule))
    return max(plans, key=lambda plan: (plan.chance, plan.throw.pool))

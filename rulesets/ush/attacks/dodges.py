"""The Agility roll with which someone throws themselves clear of a blast."""

from rulesets.core.attacks import Bout, Choice, Question, Row
from rulesets.core.encounter import Foe
from rulesets.core.play import Rolled
from rulesets.core.text import counted
from rulesets.ush.attacks import ends
from rulesets.ush.encounter import foe_moves
from rulesets.ush.play import checks
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.plans import Plan, RollRequest
from rulesets.ush.play.rolls import StoredRoll, for_log, judged
from rulesets.ush.play.state import UshState
from rulesets.ush.play.unseen import dodging
from rulesets.ush.rules.dice import Cup, show, throw_dice

DODGE = "dodge"


def plan_of(bout: Bout, blow: Blow) -> Plan | None:
    """None unless the blow is a blast and its target can try. Mooks have no Agility."""
    if blow.area_damage is None or blow.quality("undefended"):
        return None
    body = bout.target.body
    if isinstance(body, Foe):
        return None if ends.is_group(bout.target) else foe_moves.dodge_plan(body, dodging(blow))
    character = ends.sheet_of(bout, bout.target)
    if character is None or not character.health_left:
        return None
    return checks.dodge_plan(character, dodging(blow))


def question(bout: Bout, key: str, plan: Plan) -> Question:
    choice = Choice(
        key=DODGE,
        label=f"Agility, on {plan.throw.hits_on}+",
        button="Dodge",
        pool=plan.pool,
        chance=plan.chance,
        chance_of="to dodge",
        rolls=True,
    )
    title = f"{bout.target.name} may dodge the blast"
    return Question(key=key, who=bout.target.id, title=title, choices=[choice])


def roll(bout: Bout, blow: Blow, plan: Plan, cup: Cup) -> Rolled:
    character = ends.sheet_of(bout, bout.target)
    state = character.state if character else UshState()
    request = RollRequest(kind="dodge", aim=dodging(blow))
    stored = judged(state, request, plan, throw_dice(plan.throw, cup))
    return for_log(stored, plan.title, real=cup.real)


def _faces(rolled: StoredRoll) -> list[int]:
    return sorted((die.face for die in show(rolled.throw, rolled.dice)), reverse=True)


def succeeded(plan: Plan, rolled: StoredRoll | None) -> bool:
    """The dice are read afresh, since a tap may since have made the dodge Hard."""
    return rolled is not None and any(face >= plan.throw.hits_on for face in _faces(rolled))


def row(bout: Bout, plan: Plan, rolled: StoredRoll | None) -> Row:
    note = "No dice are left to dodge with."
    if rolled:
        fell = " ".join(map(str, _faces(rolled)))
        dice = counted(rolled.throw.pool, "die", "dice")
        note = f"{dice} ({rolled.working}) on {plan.throw.hits_on}+: {fell}"
    return Row(
        label=f"Dodge by {bout.target.name}",
        shown="Passed" if succeeded(plan, rolled) else "Failed",
        note=note,
        tells=bout.target.id,
    )

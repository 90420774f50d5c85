"""Breaking free of a Grip, which is offered whoever the target is."""

from dataclasses import replace
from random import Random

from rulesets.core import Build, Term
from rulesets.core.attacks import Attack, Bout, Choice, Offer, Question, Result, Row, Taken
from rulesets.core.encounter import Foe
from rulesets.core.play import Rolled
from rulesets.core.text import counted
from rulesets.ush.attacks import breaches, ends, grips
from rulesets.ush.attacks.arms import Arm
from rulesets.ush.attacks.ends import Options
from rulesets.ush.attacks.toll import Toll
from rulesets.ush.encounter import holds
from rulesets.ush.encounter.weapon_kinds import weapon_kind
from rulesets.ush.play import escape, turns
from rulesets.ush.play.blows import successes_in_words
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Plan, RollRequest
from rulesets.ush.play.rolls import for_log, judged, read_stored
from rulesets.ush.rules.dice import Cup, show, throw_dice

ESCAPE = "escape"


def _arm(bout: Bout) -> Arm:
    """The one who is held, as they are before the action ends a stun."""
    body = bout.attacker.body
    arm = Arm(key=ESCAPE, name=escape.TITLE)
    if isinstance(body, Foe):
        weapons = [one for one in map(body.using, body.arms) if not weapon_kind(one).is_a_power]
        best = max((one["attack"] for one in weapons), default=body["attack"])
        request = RollRequest(kind="escape", points=body["held"])
        return arm.but(request=request, stats={"attack": best, "stunned": body["stunned"]})
    character = ends.sheet_of(bout, bout.attacker)
    assert character is not None and character.state.held is not None
    request = RollRequest(kind="escape", points=character.state.held.successes)
    return arm.but(request=request, state=character.state)


def _plan(bout: Bout, arm: Arm) -> Plan:
    body = bout.attacker.body
    if isinstance(body, Build):
        return escape.escape_plan(InPlay(body, arm.state), arm.request.points)
    halved_by = ["Stunned"] if arm.stats["stunned"] else []
    terms = [Term("Its best attack", arm.stats["attack"])]
    return escape.plan_of(terms, halved_by, arm.request.points)


def offers(bout: Bout, options: Options) -> list[Offer]:
    holder = holds.holder_of(bout.fight, bout.attacker.id)
    if holder is None:
        return []
    arm = _arm(bout)
    plan = _plan(bout, arm)
    offer = Offer(
        key=ESCAPE,
        name=arm.name,
        pool=plan.pool,
        hint=f"On {plan.throw.hits_on}+ · beat {successes_in_words(arm.request.points)}",
        chance=plan.chance,
        chance_of=plan.goal,
        button="Roll",
        is_attack=False,
        on_target=holder == bout.target.id,
        breaches=[one for one in breaches.of_an_action(bout) if one.rule != turns.HELD],
    )
    return [offer]


def declare(bout: Bout, offer: Offer, options: Options) -> Taken:
    arm = _arm(bout).model_dump(mode="json", exclude_defaults=True)
    return replace(grips.action_taken(bout), data={"arm": arm})


def roll(bout: Bout, declared: Arm, real: str, dice: Random) -> Rolled:
    plan = _plan(bout, declared)
    cup = Cup(dice, real)
    stored = judged(declared.state, declared.request, plan, throw_dice(plan.throw, cup))
    return for_log(stored, plan.title, real=cup.real)


def result(bout: Bout, attack: Attack) -> Question | Result:
    """It asks for the roll if that waits for real dice."""
    who = bout.attacker.id
    arm = Arm.model_validate(attack.declared.data["arm"])
    rolled = read_stored((attack.step(ESCAPE) or attack.declared).roll)
    if rolled is None:
        plan = _plan(bout, arm)
        label = f"Roll {counted(plan.throw.pool, 'die', 'dice')}"
        rolls = plan.throw.pool > 0
        choice = Choice(key=ESCAPE, label=label, button="Roll", pool=plan.pool, rolls=rolls)
        return Question(key=ESCAPE, who=who, title="", choices=[choice])
    shown = show(rolled.throw, rolled.dice)
    faces = " ".join(str(die.face) for die in shown) or "no dice"
    pool = f"{rolled.throw.pool} on {rolled.throw.hits_on}+"
    rows = [
        Row(label="Dice", shown=pool, note=f"{rolled.working}: {faces}", tells=who),
        Row(label="Successes", shown=str(sum(die.hit for die in shown))),
        Row(label="To beat", shown=str(arm.request.points)),
    ]
    if not rolled.success:
        return Result(verdict="Still held", rows=rows)
    toll = Toll(bout)
    grips.free(toll, bout.attacker)
    return replace(toll.result("Breaks free"), rows=rows)

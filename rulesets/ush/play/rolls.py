"""Making a roll, and what is stored and logged of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from rulesets.core import BadInput, Value
from rulesets.core.build import Item
from rulesets.core.content import Frozen
from rulesets.core.play import PRIVATE, Outcome, Rolled
from rulesets.core.text import counted
from rulesets.ush.models import Mastery, Power
from rulesets.ush.play import force, switched, turns
from rulesets.ush.play.attack import attack_plan
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.checks import check_plan, dodge_plan, is_action, typed_plan
from rulesets.ush.play.escape import escape_plan
from rulesets.ush.play.force import force_attack_plan, force_plan, mastery_plan, used_up, used_up_by
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import UNSEEN, Aim, Plan, RollRequest
from rulesets.ush.play.space import Flight
from rulesets.ush.play.state import MAX_DAMAGE, Made, UshState
from rulesets.ush.rules.dice import CountedDie, Cup, Die, Throw, show, throw_dice


class StoredRoll(Frozen):
    """A roll's stored data. `state` and `kit` are the play state and gear that it was made with."""

    request: RollRequest
    state: UshState
    throw: Throw
    dice: tuple[Die, ...]
    title: str
    working: str
    result: str
    success: bool
    dealt: int = 0
    lines: tuple[str, ...] = ()
    reminders: tuple[str, ...] = ()
    amendments: tuple[str, ...] = ()
    rerolled_by: tuple[str, ...] = ()
    blow: Blow | None = None  # for a step of an attack, which has no `result` of its own
    kit: tuple[Item, ...] = ()

    def roller(self, character: InPlay, state: UshState) -> InPlay:
        """The character in this state, with the weapon and armour that they rolled with."""
        return character.with_state(state).with_kit(self.kit)


def read_stored(roll: Rolled | None) -> StoredRoll | None:
    """A logged roll's data. None for a Premonition, which is a single die and no pool."""
    if roll is None or "throw" not in roll.data:
        return None
    data = dict(roll.data)
    private = data.pop(PRIVATE, {})
    return StoredRoll.model_validate(data | private)


def _as_data(stored: StoredRoll) -> dict[str, Any]:
    """A secret target's numbers are kept, since a tap may add dice, but nobody is shown them."""
    data = stored.model_dump(mode="json", exclude_defaults=True)
    aim = stored.request.aim
    if aim and any(term.label == UNSEEN for term in aim.terms):
        data[PRIVATE] = {"request": data.pop("request")}
    return data


def plan_for(character: InPlay, request: RollRequest) -> Plan:
    if request.aim:
        return _plan_at(character, request, request.aim)
    aim = Aim()
    if request.kind in ("attack", "mastery", "dogfight"):
        aim = switched.aim(character, aboard=request.kind == "dogfight")
    plan = _plan_at(character, request, aim)
    if plan.blow:
        return switched.judging(character, plan, aim)
    return plan


def _plan_at(character: InPlay, request: RollRequest, aim: Aim) -> Plan:
    content = character.build.content
    match request.kind:
        case "attack":
            return attack_plan(character, aim)
        case "check":
            return check_plan(character)
        case "dodge":
            return dodge_plan(character, aim)
        case "escape":
            return escape_plan(character, request.points)
        case "pool":
            return typed_plan(request.points, int(request.subject))
        case "force":
            return force_plan(character, content.of(Power).get(request.subject))
        case "mastery" if mastery := content.of(Mastery).get(request.subject):
            if mastery.use == "force-attack":
                return force_attack_plan(character, mastery, aim)
            if request.aim and force.is_on_the_mind(mastery):
                return force.sway_plan(character, mastery, aim)
            return mastery_plan(character, mastery, request.points)
        case "dogfight":
            return Flight(character).dogfight(aim)
        case "stunt":
            return Flight(character).stunt(request.subject)
    raise BadInput("What that roll used is no longer in these rules.")


def make_roll(character: InPlay, request: RollRequest, dice: Random, typed: str) -> Outcome:
    """Roll, or read the `typed` faces. The state loses the effects that the roll used up."""
    is_an_action = _is_action(character, request)
    if is_an_action:
        character = character.with_state(turns.acting(character.state))
    plan = plan_for(character, request)
    if not plan.throw.pool:
        raise BadInput(f"{plan.title} has no dice to roll. Its working shows where they went.")
    cup = Cup(dice, typed)
    stored = judged(character.state, request, plan, throw_dice(plan.throw, cup), kit=character.kit)
    if request.kind == "attack":
        made = Made(weapon=character.weapon.key, on_mook=character.state.target != "named")
        state = used_up(character.with_state(turns.after_attack(character, made)), "attack")
    else:
        occasion = "force" if plan.pool.id == "derived:force-roll" else request.kind
        state = used_up_by(character, occasion, plan.bonuses)
    if is_an_action:
        state = turns.in_the_story(character.with_state(state)).but(stunned=False)
    roll = for_log(stored, plan.title, real=cup.real)
    return Outcome(state=with_dealt(state, stored.dealt), roll=roll)


def _is_action(character: InPlay, request: RollRequest) -> bool:
    if request.kind == "check":
        return is_action(character.state)
    if request.kind == "mastery":
        return character.build.content.of(Mastery)[request.subject].use != "force-defence"
    return request.kind != "pool"


def with_dealt(state: UshState, dealt: int) -> UshState:
    """The state with more damage on the enemy ship, or less."""
    if not dealt:
        return state
    return state.but(enemy_damage=min(max(state.enemy_damage + dealt, 0), MAX_DAMAGE))


def judged(
    state: UshState,
    request: RollRequest,
    plan: Plan,
    dice: Sequence[Die],
    *,
    kit: tuple[Item, ...] = (),
    amendments: Sequence[str] = (),
    rerolled_by: Sequence[str] = (),
) -> StoredRoll:
    """Read the dice by the plan."""
    shown = show(plan.throw, dice)
    successes = sum(die.hit for die in shown)
    sixes = sum(die.face == 6 for die in shown)
    result = plan.judge(successes, sixes)
    blow = None
    if plan.blow:
        blow = plan.blow.fallen(successes, (die.face for die in shown))
        blow = blow.model_copy(update={"hits_on": plan.throw.hits_on})
    return StoredRoll(
        request=request,
        state=state,
        throw=plan.throw,
        dice=tuple(dice),
        title=plan.title,
        working=_working(plan.pool),
        result=result.text,
        success=result.success,
        dealt=result.dealt,
        lines=result.lines,
        reminders=plan.reminders,
        amendments=tuple(amendments),
        rerolled_by=tuple(rerolled_by),
        blow=blow,
        kit=kit,
    )


def _working(pool: Value) -> str:
    """A pool's terms in one line, as in `Lightsabre 10, Forward Guard +5`."""
    parts: list[str] = []
    for n, term in enumerate(pool.terms):
        if term.label == UNSEEN:
            return ", ".join([*parts, "and then the target's numbers"])
        if term.counted and term.amount:
            amount = f"{term.amount:+}" if n > 0 else str(term.amount)
            parts.append(f"{term.label} {amount.replace('-', '−')}")
    return ", ".join(parts)


def for_log(stored: StoredRoll, label: str, *, real: bool) -> Rolled:
    throw = stored.throw
    shown = show(throw, stored.dice)
    successes = counted(sum(die.hit for die in shown), "success", "successes")
    faces = " ".join(_face_text(die) for die in shown) or "nothing"
    pool = f"{counted(throw.pool, 'die', 'dice')} ({stored.working})"
    sentences = [f"{pool}, hitting on {throw.hits_on}+: {faces}.", *remarks(stored, shown)]
    return Rolled(
        label=label,
        summary=f"{successes}: {stored.result}" if stored.result else successes,
        detail=" ".join(sentences),
        data=_as_data(stored),
        real=real,
    )


def _face_text(die: CountedDie) -> str:
    if die.shows_another_face:
        return f"{die.was}→{die.face}"
    return str(die.face)


def remarks(stored: StoredRoll, shown: Sequence[CountedDie]) -> list[str]:
    """Sentences on how a roll was amended, what changed its dice, and what it achieved."""
    return [*stored.amendments, *_changes_to_dice(stored.throw, shown), *stored.lines]


def _changes_to_dice(throw: Throw, shown: Sequence[CountedDie]) -> Iterator[str]:
    if throw.certain_source:
        yield f"{throw.certain_source} made every die succeed."
    if extra := sum(die.extra for die in shown):
        yield f"{throw.extra_source} added {counted(extra, 'die', 'dice')}."
    for why, number in Counter(die.why for die in shown if die.why).items():
        first = next(die for die in shown if die.why == why)
        if why == throw.reroll_source:
            yield f"{why} re-rolled {counted(number, 'die', 'dice')}."
        elif first.was == first.face:
            yield f"{why} counted {counted(number, 'one')} as a success."
        elif number == 1:
            yield f"{why} turned a {first.was} into a {first.face}."
        else:
            yield f"{why} changed {number} dice."

"""Actions for classic and TAFS powers: making a plan, rolling it step by step, and Discipline."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import listed
from rulesets.d6.play import plans
from rulesets.d6.play.actions.effects import TAKE_DARK_SIDE_POINT, effect_named
from rulesets.d6.play.checks import SELF, Check, FollowUp, Settlement, conclude, throw
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.plans import KnownPower, Procedure, current_procedure
from rulesets.d6.play.state import MAX_PLANNED, ActivePower, Plan, PlayState
from rulesets.d6.play.tafs import discipline_roll, subconscious_refusal, tafs_user
from rulesets.d6.rules.levels import MAX_DIFFICULTY

ACTIONS = ActionRegistry()


@ACTIONS.action("plan-set")
def set_plan(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Change the method, the powers or keeping up. Rolls already made are forgotten."""
    in_play = InPlay.at(scene)
    plan = in_play.state.plan
    known = plans.known_powers(in_play)
    if "method" in params:
        plan = plan.but(method=params.choice("method", plans.methods_for(in_play)))
    if "keep_up" in params:
        plan = plan.but(keep_up=params.flag("keep_up"))
    chosen = [key for key in plan.powers if key in known]
    if "power" in params:
        power = params.choice("power", known)
        chosen = [key for key in chosen if key != power]
        if params.flag("on"):
            chosen.append(power)
    if len(chosen) > MAX_PLANNED:
        raise BadInput(f"The limit is {MAX_PLANNED} powers at once.")
    if plan.method == "activate" or not plans.is_tafs(in_play):
        chosen = chosen[-1:]
    return Outcome(state=in_play.state.but(plan=plan.but(powers=tuple(chosen), passed=())))


@ACTIONS.action("plan-difficulty")
def set_difficulty(scene: Scene, params: Params, dice: Random) -> Outcome:
    in_play = InPlay.at(scene)
    powers = plans.known_powers(in_play).values()
    offered = [plans.setting_key(power.key, skill) for power in powers for skill in power.skills]
    given = {params.choice("setting", offered): params.number("difficulty", 1, MAX_DIFFICULTY)}
    return Outcome(state=in_play.state.but(difficulties=in_play.state.difficulties | given))


@ACTIONS.action("plan-roll")
def roll_step(scene: Scene, params: Params, dice: Random) -> Outcome:
    procedure = current_procedure(InPlay.at(scene))
    if procedure.refusal:
        raise BadInput(procedure.refusal)
    place = len(procedure.plan.passed)
    if params.number("step", 0, 99, place) != place:
        raise BadInput("That roll has been made. The Force tab shows the next one.")
    step = procedure.steps[place]
    plan = procedure.plan.model_dump(mode="json")
    check = throw(scene, params, dice, step.pool, against=step.against, purpose="step", plan=plan)
    return conclude(scene, check, settle_step)


def settle_step(scene: Scene, check: Check) -> Settlement:
    in_play = InPlay.at(scene)
    procedure = Procedure(in_play, Plan.model_validate(check.context["plan"]))
    if len(procedure.plan.passed) >= len(procedure.steps):
        raise BadInput("Your powers have changed since that roll, so it is too late to add a CP.")
    plan = procedure.after(check.success)
    if len(plan.passed) == len(procedure.steps):
        return _finish(procedure, plan.passed)
    step = Procedure(in_play, plan).steps[len(plan.passed)]
    label = f"Next: {step.pool.label}, {step.pool.code} against {step.against.difficulty}"
    follow = FollowUp(label=label, action="plan-roll", fields={"step": str(len(plan.passed))})
    lines = []
    if plan.method == "snap" and plan.passed == (False,):
        lines.append("Each roll now counts as an action of its own.")
    return Settlement(lines=lines, states={SELF: in_play.state.but(plan=plan)}, follow=[follow])


def _finish(procedure: Procedure, passed: tuple[bool, ...]) -> Settlement:
    """Put to work the powers that passed, as one meld if that passed too."""
    in_play = procedure.in_play
    plan = procedure.plan
    state = in_play.state.but(plan=plan.but(passed=()))
    worked = procedure.activated(passed)
    lines = []
    if procedure.melds and all(passed):
        effects = [_at_work(in_play, procedure.powers, plan.keep_up)]
    else:
        effects = [_at_work(in_play, [power], plan.keep_up) for power in worked]
        if procedure.melds:
            lines.append("The powers are not melded.")
    for effect in effects:
        state = _replacing_its_powers(state, effect)
        lines.append(f"{effect.name} {'is up' if effect.up else 'works'}.")
    follow = []
    if any(power.dark for power in worked):
        follow.append(TAKE_DARK_SIDE_POINT)
    return Settlement(
        lines=lines or ["No power is activated."], states={SELF: state}, follow=follow
    )


def _at_work(in_play: InPlay, powers: list[KnownPower], keep_up: bool) -> ActivePower:
    """One power or a meld. `amount` is its hardest difficulty, which Discipline is rolled from."""
    name = listed([power.name for power in powers])
    if len(powers) > 1:
        name = f"Meld of {name}"
    hardest = max(
        plans.power_difficulty(in_play, power, skill).difficulty
        for power in powers
        for skill in power.skills
    )
    keys = tuple(power.key for power in powers)
    effect = ActivePower(key=keys[0], name=name, rounds=1, amount=hardest, powers=keys)
    if not (keep_up and all(power.kept_up for power in powers)):
        return effect
    burden = 1 if plans.is_tafs(in_play) else len(powers[0].skills)
    return effect.but(up=True, rounds=None, burden=burden)


def _replacing_its_powers(state: PlayState, effect: ActivePower) -> PlayState:
    others = tuple(held for held in state.effects if set(held.powers).isdisjoint(effect.powers))
    return state.but(effects=others).with_effect(effect)


@ACTIONS.action("plan-raise")
def raise_plan(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Take every roll of the plan as made."""
    procedure = current_procedure(InPlay.at(scene))
    if procedure.refusal:
        raise BadInput(procedure.refusal)
    result = _finish(procedure, tuple(True for _ in procedure.steps))
    return Outcome(f"Set by hand: {' '.join(result.lines)}", result.states[SELF])


@ACTIONS.action("subconscious")
def to_subconscious(scene: Scene, params: Params, dice: Random) -> Outcome:
    in_play = tafs_user(scene)
    effect = effect_named(in_play.state, params)
    if reason := subconscious_refusal(in_play, effect):
        raise BadInput(reason)
    pool, against = discipline_roll(in_play, effect)
    check = throw(
        scene, params, dice, pool, against=against, purpose="discipline", effect=effect.key
    )
    return conclude(scene, check, settle_discipline)


def settle_discipline(scene: Scene, check: Check) -> Settlement:
    if not check.success:
        return Settlement(lines=["You still hold it consciously."])
    in_play = InPlay.at(scene)
    effect = effect_named(in_play.state, Params({"effect": check.context["effect"]}))
    if reason := subconscious_refusal(in_play, effect):
        raise BadInput(reason)
    state = in_play.state.with_effect(effect.but(subconscious=True, burden=0))
    return Settlement(
        lines=["It takes no action now, and a stun or wound leaves it up."], states={SELF: state}
    )

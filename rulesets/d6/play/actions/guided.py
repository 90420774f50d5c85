"""Rolling a classic or TAFS plan step by step, and TAFS's Discipline and Ingenuity."""

from hashlib import sha256
from random import Random

from rulesets.core import BadInput, Term
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted, listed
from rulesets.d6.models import ClassicPower
from rulesets.d6.play import plans, pools
from rulesets.d6.play.actions.effects import TAKE_DARK_SIDE_POINT, effect_named
from rulesets.d6.play.checks import SELF, Against, Check, FollowUp, Result, conclude, throw
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.plans import Known, Procedure
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.state import MAX_PLANNED, MAX_POWERS, Effect, Engineered, Plan, PlayState
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE
from rulesets.d6.rules.levels import LEVELS, MAX_DIFFICULTY, band_of, shifted

# The time spent on an Ingenuity roll, by the dice that it adds.
CONCENTRATION = ("One round", "A minute", "10 minutes", "An hour")
_GRACE_CHECKS = ("1 minute", "10 minutes", "1 hour", "6 hours", "1 day")


def set_plan(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Change the method, the powers or keeping up. Rolls already made are forgotten."""
    sheet = InPlay.at(scene)
    plan, known = sheet.state.plan, plans.known_powers(sheet)
    if "method" in params:
        plan = plan.but(method=params.choice("method", plans.methods_for(sheet)))
    if "keep_up" in params:
        plan = plan.but(keep_up=params.flag("keep_up"))
    chosen = [key for key in plan.powers if key in known]
    if "power" in params:
        power = params.choice("power", known)
        chosen = [key for key in chosen if key != power] + [power] * params.flag("on")
    if len(chosen) > MAX_PLANNED:
        raise BadInput(f"The limit is {MAX_PLANNED} powers at once.")
    chosen = chosen[-1:] if plan.method == "activate" or not plans.is_tafs(sheet) else chosen
    return Outcome(state=sheet.state.but(plan=plan.but(powers=tuple(chosen), passed=())))


def set_difficulty(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = InPlay.at(scene)
    powers = plans.known_powers(sheet).values()
    offered = [plans.setting_key(power.key, skill) for power in powers for skill in power.skills]
    given = {params.choice("setting", offered): params.number("difficulty", 1, MAX_DIFFICULTY)}
    return Outcome(state=sheet.state.but(difficulties=sheet.state.difficulties | given))


def current(sheet: InPlay) -> Procedure:
    """The stored plan. If it no longer fits the character, it starts again."""
    procedure = Procedure(sheet, sheet.state.plan)
    fits = len(procedure.plan.passed) < len(procedure.steps)
    return procedure if fits else Procedure(sheet, procedure.plan.but(passed=()))


def roll_step(scene: Scene, params: Params, dice: Random) -> Outcome:
    procedure = current(InPlay.at(scene))
    if procedure.refusal:
        raise BadInput(procedure.refusal)
    place = len(procedure.plan.passed)
    if params.number("step", 0, 99, place) != place:
        raise BadInput("That roll has been made. The Force tab shows the next one.")
    step, plan = procedure.steps[place], procedure.plan.model_dump(mode="json")
    check = throw(scene, params, dice, step.pool, step.against, "step", plan=plan)
    return conclude(scene, check, settle_step)


def settle_step(scene: Scene, check: Check) -> Result:
    sheet = InPlay.at(scene)
    procedure = Procedure(sheet, Plan.model_validate(check.context["plan"]))
    if len(procedure.plan.passed) >= len(procedure.steps):
        raise BadInput("Your powers have changed since that roll, so it is too late to add a CP.")
    plan = procedure.after(check.success)
    if len(plan.passed) == len(procedure.steps):
        return _finish(procedure, plan.passed)
    step = Procedure(sheet, plan).steps[len(plan.passed)]
    label = f"Next: {step.pool.label}, {step.pool.code} against {step.against.difficulty}"
    follow = FollowUp(label=label, action="plan-roll", fields={"step": str(len(plan.passed))})
    slow = plan.method == "snap" and plan.passed == (False,)
    lines = ["Each roll now counts as an action of its own."] if slow else []
    return Result("", lines, {SELF: sheet.state.but(plan=plan)}, [follow])


def _finish(procedure: Procedure, passed: tuple[bool, ...]) -> Result:
    sheet, plan = procedure.sheet, procedure.plan
    state, worked = sheet.state.but(plan=plan.but(passed=())), procedure.activated(passed)
    if procedure.melds and all(passed):
        effects = [_holding(sheet, procedure.powers, plan.keep_up)]
    else:
        effects = [_holding(sheet, [power], plan.keep_up) for power in worked]
    lines = ["The powers are not melded."] if procedure.melds and not all(passed) else []
    for effect in effects:
        state = _held(state, effect)
        lines.append(f"{effect.name} {'is up' if effect.up else 'works'}.")
    follow = [TAKE_DARK_SIDE_POINT] if any(power.dark for power in worked) else []
    return Result("", lines or ["No power is activated."], {SELF: state}, follow)


def _holding(sheet: InPlay, powers: list[Known], keep_up: bool) -> Effect:
    """`amount` is the hardest difficulty among the powers, which Discipline is rolled from."""
    up = keep_up and all(power.kept_up for power in powers)
    difficulties = (
        plans.power_difficulty(sheet, power, skill).difficulty
        for power in powers
        for skill in power.skills
    )
    names = listed([power.name for power in powers])
    return Effect(
        key=powers[0].key,
        name=f"Meld of {names}" if len(powers) > 1 else names,
        up=up,
        rounds=None if up else 1,
        amount=max(difficulties),
        burden=0 if not up else 1 if plans.is_tafs(sheet) else len(powers[0].skills),
        powers=tuple(power.key for power in powers),
    )


def _held(state: PlayState, effect: Effect) -> PlayState:
    others = tuple(e for e in state.effects if not set(e.powers) & set(effect.powers))
    return state.but(effects=others).with_effect(effect)


def raise_plan(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Take every roll of the plan as made."""
    procedure = current(InPlay.at(scene))
    if procedure.refusal:
        raise BadInput(procedure.refusal)
    result = _finish(procedure, (True,) * len(procedure.steps))
    return Outcome(f"Set by hand: {' '.join(result.lines)}", result.states[SELF])


def _tafs_sheet(scene: Scene) -> InPlay:
    sheet = InPlay.at(scene)
    if not plans.is_tafs(sheet):
        raise BadInput("That needs Fortitude and Grace.")
    return sheet


def subconscious_refusal(sheet: InPlay, effect: Effect) -> str:
    limit = totals.subconscious_powers(sheet.build)
    if not effect.up:
        return "Only powers that are kept up can go to the subconscious."
    if any(held.subconscious for held in sheet.state.effects):
        return "Your subconscious holds one meld. Drop it, and meld all that you want there."
    if len(effect.powers) > limit:
        dice = len(effect.powers) ** 2
        return f"Your Discipline holds {counted(limit, 'power')}; this meld needs {dice}D."
    return ""


def discipline_roll(sheet: InPlay, effect: Effect) -> tuple[Pool, Against]:
    needed = max(shifted(effect.amount, -1), LEVELS["easy"])
    terms = (
        Term("The hardest power", effect.amount, band_of(effect.amount)),
        Term("One level lower, and at least Easy", f"{needed - effect.amount:+}"),
    )
    pool = pools.trait_pool(sheet, "force-skill:discipline")
    return pool.named(pool.id, f"Discipline · {effect.name}"), Against(needed, terms)


def to_subconscious(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = _tafs_sheet(scene)
    effect = effect_named(sheet.state, params)
    if reason := subconscious_refusal(sheet, effect):
        raise BadInput(reason)
    pool, against = discipline_roll(sheet, effect)
    check = throw(scene, params, dice, pool, against, "discipline", effect=effect.key)
    return conclude(scene, check, settle_discipline)


def settle_discipline(scene: Scene, check: Check) -> Result:
    if not check.success:
        return Result(lines=["You still hold it consciously."])
    sheet = InPlay.at(scene)
    effect = effect_named(sheet.state, Params({"effect": check.context["effect"]}))
    if reason := subconscious_refusal(sheet, effect):
        raise BadInput(reason)
    state = sheet.state.with_effect(effect.but(subconscious=True, burden=0))
    return Result(
        lines=["It takes no action now, and a stun or wound leaves it up."], states={SELF: state}
    )


def unlearnt(sheet: InPlay) -> dict[str, str]:
    """The listed powers that Ingenuity could make, by key."""
    known, banned = plans.known_powers(sheet), sheet.build.rules.banned
    listed_powers = sheet.build.content.of(ClassicPower).values()
    return {p.key: p.name for p in listed_powers if p.key not in known and p.id not in banned}


def ingenuity_pool(sheet: InPlay, concentration: int) -> Pool:
    bonus = Change(f"{CONCENTRATION[concentration]} of concentration", concentration * DIE)
    return pools.trait_pool(sheet, "force-skill:ingenuity").plus(bonus)


def _to_engineer(sheet: InPlay, params: Params) -> Engineered:
    """A typed name means the listed power of that name, or else a new one."""
    name = params.text("name", limit=100)
    if not name:
        raise BadInput("Name the power to engineer: one from the list, or a new one.")
    if any(name.casefold() == p.name.casefold() for p in plans.known_powers(sheet).values()):
        raise BadInput(f"You can already use {name}.")
    for power in sheet.build.content.of(ClassicPower).values():
        if power.name.casefold() == name.casefold():
            if power.id in sheet.build.rules.banned:
                raise BadInput(f"{power.name} is not used in this campaign.")
            return Engineered(key=power.key, name=power.name)
    return Engineered(key=f"new-{sha256(name.casefold().encode()).hexdigest()[:12]}", name=name)


def engineer(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = _tafs_sheet(scene)
    if len(sheet.state.engineered) >= MAX_POWERS:
        raise BadInput(f"The limit is {MAX_POWERS} engineered powers. Forget one first.")
    made = _to_engineer(sheet, params)
    usual = sheet.state.ingenuity_difficulty
    needed = params.number("ingenuity_difficulty", 1, MAX_DIFFICULTY, usual)
    pool = ingenuity_pool(sheet, params.number("concentration", 0, len(CONCENTRATION) - 1, 0))
    pool = pool.named(pool.id, f"Ingenuity · {made.name}")
    pool = pool.noting("Ingenuity makes one pure effect, never a blend of powers.")
    against = Against(needed, (Term("Its usual Finesse difficulty", needed, band_of(needed)),))
    check = throw(scene, params, dice, pool, against, "ingenuity", made=made.model_dump())
    return conclude(scene, check, settle_ingenuity)


def settle_ingenuity(scene: Scene, check: Check) -> Result:
    if not check.success:
        return Result()
    state, made = InPlay.at(scene).state, Engineered.model_validate(check.context["made"])
    remembered = {plans.setting_key(made.key, "finesse"): check.difficulty}
    after = state.but(
        engineered=(*(held for held in state.engineered if held.key != made.key), made),
        difficulties=state.difficulties | remembered,
    )
    line = f"You can use {made.name} until you fail a Grace check. The first is after 1 minute."
    return Result(lines=[line], states={SELF: after})


def grace_check_due(made: Engineered) -> tuple[str, int]:
    """When the next Grace check falls after the Ingenuity roll, and its difficulty."""
    days = made.checks - len(_GRACE_CHECKS) + 2
    when = _GRACE_CHECKS[made.checks] if made.checks < len(_GRACE_CHECKS) else f"{days} days"
    return when, shifted(LEVELS["easy"], made.checks)


def _engineered(state: PlayState, key: str) -> Engineered:
    for made in state.engineered:
        if made.key == key:
            return made
    raise BadInput("That engineered power has been forgotten.")


def _forgotten(state: PlayState, made: Engineered) -> PlayState:
    return state.but(
        engineered=tuple(held for held in state.engineered if held != made),
        effects=tuple(effect for effect in state.effects if made.key not in effect.powers),
    )


def check_grace(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = _tafs_sheet(scene)
    made = _engineered(sheet.state, params.text("power"))
    when, needed = grace_check_due(made)
    pool = pools.trait_pool(sheet, plans.GRACE).named(plans.GRACE, f"Grace check · {made.name}")
    against = Against(needed, (Term(f"After {when}", needed, band_of(needed)),))
    check = throw(scene, params, dice, pool, against, "grace", power=made.key)
    return conclude(scene, check, settle_grace)


def settle_grace(scene: Scene, check: Check) -> Result:
    state = InPlay.at(scene).state
    made = _engineered(state, check.context["power"])
    if not check.success:
        return Result(lines=[f"{made.name} is forgotten."], states={SELF: _forgotten(state, made)})
    kept = made.but(checks=made.checks + 1)
    after = state.but(engineered=tuple(kept if e == made else e for e in state.engineered))
    line = f"The next check is {grace_check_due(kept)[0]} after the Ingenuity roll."
    return Result(lines=[line], states={SELF: after})


def forget(scene: Scene, params: Params, dice: Random) -> Outcome:
    state = InPlay.at(scene).state
    made = _engineered(state, params.text("power"))
    return Outcome(f"Forgot {made.name}.", _forgotten(state, made))

"""Taking damage, and healing it."""

from dataclasses import replace
from random import Random

from rulesets.core import BadInput, Item, Term
from rulesets.core.play import Outcome, Params, Scene
from rulesets.d6.play.checks import (
    SELF,
    Against,
    Check,
    Settlement,
    build_at,
    conclude,
    throw,
)
from rulesets.d6.play.damage import (
    DAMAGE_KINDS,
    HITS,
    against_damage,
    dropped,
    resist_pool,
    stunned,
    worsened,
    wounded,
)
from rulesets.d6.play.healing import (
    MEDPAC,
    MEDPAC_LEVELS,
    REST,
    first_aid_pool,
    hastened,
    healed,
    medpacs,
    rest_pool,
)
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.state import wound_name
from rulesets.d6.rules.levels import LEVELS, MAX_DIFFICULTY, level_name


def resist(scene: Scene, params: Params, dice: Random) -> Outcome:
    damage = params.number("damage", 0, MAX_DIFFICULTY)
    pool = resist_pool(InPlay.at(scene), params.choice("kind", DAMAGE_KINDS, "energy"))
    against = against_damage(damage, tuple(map(wound_name, HITS)))
    return conclude(scene, throw(scene, params, dice, pool, against, "resist"), settle_resist)


def settle_resist(scene: Scene, check: Check) -> Settlement:
    before, hit = InPlay.at(scene).state, HITS[check.rung or 0]
    if hit == "unharmed":
        return Settlement("Unharmed")
    after = stunned(before) if hit == "stunned" else wounded(before, worsened(before.wound, hit))
    lines = ["−1D for this round and the next."] if hit == "stunned" else []
    if hit not in ("stunned", after.wound):
        lines.append(f"With your earlier injury, you are {wound_name(after.wound).lower()}.")
    return Settlement(wound_name(hit), [*lines, *dropped(before, after)], {SELF: after})


def use_medpac(scene: Scene, params: Params, dice: Random) -> Outcome:
    in_play, who = InPlay.at(scene), params.text("patient")
    patient = InPlay.of(build_at(scene, who))
    name, level = patient.build.name, MEDPAC_LEVELS.get(patient.state.wound)
    if level is None:
        raise BadInput(f"{name} is {patient.state.wound}, so a medpac would do nothing.")
    pool = first_aid_pool(in_play).named("medpac", f"Medpac on {name}" if who else "Medpac")
    if not medpacs(in_play):
        pool = pool.noting("You carry no medpac, so someone else crosses one off.")
    term = Term(wound_name(patient.state.wound), LEVELS[level], level_name(level))
    check = throw(scene, params, dice, pool, Against(LEVELS[level], (term,)), "heal", patient=who)
    return replace(conclude(scene, check, settle_healing), gear=_less_a_medpac(scene.build.gear))


def _less_a_medpac(gear: tuple[Item, ...]) -> tuple[Item, ...] | None:
    used = next((item for item in gear if item.key == MEDPAC), None)
    if used is None:
        return None
    left = (i.but(quantity=i.quantity - 1) if i is used else i for i in gear)
    return tuple(item for item in left if item.quantity)


def rest(scene: Scene, params: Params, dice: Random) -> Outcome:
    in_play = InPlay.at(scene)
    state, pool = in_play.state, rest_pool(in_play)
    if state.wound not in REST:
        raise BadInput(f"{scene.build.name} is {state.wound}, so rest would change nothing.")
    days, needed = REST[state.wound]
    if healing := state.effect("healing"):
        left = healing.but(amount=max(healing.amount - 1, 0))
        state = state.with_effect(left) if left.amount else state.without(healing.key)
    if not hastened(in_play):
        pool = pool.noting(f"This roll follows {days} days of rest.")
    against = Against(needed, (Term(wound_name(state.wound), needed),))
    check = throw(scene, params, dice, pool, against, "heal", patient=SELF)
    return conclude(scene, check, settle_healing, state)


def settle_healing(scene: Scene, check: Check) -> Settlement:
    if not check.success:
        return Settlement(lines=["The injury is unchanged."])
    who = check.context["patient"]
    patient = InPlay.of(build_at(scene, who))
    after = healed(patient.state)
    line = f"{patient.build.name} is now {wound_name(after.wound).lower()}."
    return Settlement(lines=[line], states={who: after})

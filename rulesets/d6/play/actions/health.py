"""Actions for taking damage and for healing."""

from dataclasses import replace
from random import Random

from rulesets.core import BadInput, Item, Term
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.d6.play.checks import (
    SELF,
    Against,
    Check,
    Settlement,
    against_number,
    build_at,
    conclude,
    throw,
)
from rulesets.d6.play.damage import DAMAGE_KINDS, dropped, resist_pool
from rulesets.d6.play.harm import (
    against_damage,
    character_after,
    character_health,
    consequence,
    harm_of,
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
from rulesets.d6.play.state import PlayState, wound_name
from rulesets.d6.rules.levels import LEVELS, MAX_DIFFICULTY

ACTIONS = ActionRegistry()


@ACTIONS.action("resist")
def resist(scene: Scene, params: Params, dice: Random) -> Outcome:
    """A hit in one action, for programs. Pages make it an attack by hand."""
    in_play = InPlay.at(scene)
    damage = params.number("damage", 0, MAX_DIFFICULTY)
    pool = resist_pool(in_play, params.choice("kind", DAMAGE_KINDS, "energy"))
    against = against_damage(damage, character_health(in_play.state))
    check = throw(scene, params, dice, pool, against=against, purpose="resist")
    return conclude(scene, check, settle_resist)


def settle_resist(scene: Scene, check: Check) -> Settlement:
    before = InPlay.at(scene).state
    health = character_health(before)
    harm = harm_of(check.damage_resisted, check.total, health)
    after = character_after(before, harm)
    lines = consequence(harm, health)
    if harm.result != harm.hit:
        lines.append(f"With your earlier injury, you are {harm.result.lower()}.")
    return Settlement(harm.hit, lines=lines + dropped(before, after), states={SELF: after})


@ACTIONS.action("medpac", party=True)
def use_medpac(scene: Scene, params: Params, dice: Random) -> Outcome:
    in_play = InPlay.at(scene)
    who = params.text("patient")
    patient = InPlay.of(build_at(scene, who))
    wound = patient.state.wound
    if wound not in MEDPAC_LEVELS:
        raise BadInput(f"{patient.build.name} is {wound}, so a medpac would do nothing.")
    label = "Medpac" if who == SELF else f"Medpac on {patient.build.name}"
    pool = first_aid_pool(in_play).named("medpac", label)
    if not medpacs(in_play):
        pool = pool.noting("You carry no medpac, so someone else crosses one off.")
    against = against_number(wound_name(wound), LEVELS[MEDPAC_LEVELS[wound]])
    check = throw(scene, params, dice, pool, against=against, purpose="heal", patient=who)
    return replace(conclude(scene, check, settle_healing), gear=_less_a_medpac(scene.build.gear))


def _less_a_medpac(gear: tuple[Item, ...]) -> tuple[Item, ...] | None:
    """The gear after using one, or None if there is none to use."""
    for place, item in enumerate(gear):
        if item.key == MEDPAC:
            left = list(gear)
            if item.quantity > 1:
                left[place] = item.but(quantity=item.quantity - 1)
            else:
                del left[place]
            return tuple(left)
    return None


@ACTIONS.action("rest")
def rest(scene: Scene, params: Params, dice: Random) -> Outcome:
    in_play = InPlay.at(scene)
    state = in_play.state
    if state.wound not in REST:
        raise BadInput(f"{scene.build.name} is {state.wound}, so rest would change nothing.")
    due = REST[state.wound]
    pool = rest_pool(in_play)
    if not hastened(in_play):
        pool = pool.noting(f"This roll follows {due.days} days of rest.")
    against = Against(due.needed, (Term(wound_name(state.wound), due.needed),))
    check = throw(scene, params, dice, pool, against=against, purpose="heal", patient=SELF)
    return conclude(scene, check, settle_healing, _less_a_healing_roll(state))


def _less_a_healing_roll(state: PlayState) -> PlayState:
    """Accelerate Healing ends with the last of its rolls."""
    healing = state.effect("healing")
    if healing is None:
        return state
    if healing.amount > 1:
        return state.with_effect(healing.but(amount=healing.amount - 1))
    return state.without(healing.key)


def settle_healing(scene: Scene, check: Check) -> Settlement:
    if not check.success:
        return Settlement(lines=["The injury is unchanged."])
    who = check.context["patient"]
    patient = InPlay.of(build_at(scene, who))
    after = healed(patient.state)
    line = f"{patient.build.name} is now {wound_name(after.wound).lower()}."
    return Settlement(lines=[line], states={who: after})

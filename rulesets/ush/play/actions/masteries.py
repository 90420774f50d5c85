"""Spending the Force pool on mastery effects."""

from dataclasses import replace
from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.overruling import Breach
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.ush.models import Mastery
from rulesets.ush.play import force, thralls, turns
from rulesets.ush.play.actions.rolling import make_force_roll
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import RollRequest
from rulesets.ush.rules.dice import Cup

ACTIONS = ActionRegistry()
MOST_POINTS = 99


@ACTIONS.action("mastery")
def use_mastery(scene: Scene, params: Params, dice: Random) -> Outcome:
    character = InPlay.of(scene)
    mastery = _named_mastery(character, params)
    if reason := force.unavailable(character, mastery):
        raise BadInput(f"{mastery.name}: {reason[0].lower()}{reason[1:]}.")
    points = force.cost_of(mastery, character.state.target)
    if mastery.variable:
        least = thralls.least_price(character.state, mastery)
        points = params.number("points", least, MOST_POINTS, default=least)
    is_close = params.flag("melee") or character.state.melee
    breaches = force.breaches(character, mastery, points, gun_is_close=is_close)
    if "out-of-combat" in mastery.effects and scene.fight_round:
        breaches.append(Breach("Outside combat", f"{mastery.name} is not for use in a fight."))
    whom = _whom(character, params)
    theirs = params.number("force_power", 0, MOST_POINTS, default=0)
    breaches += thralls.tempting_breaches(character.state, mastery, whom)
    breaches += thralls.binding_breaches(character, mastery, points, whom, theirs)
    scene.overruling.refuse_any(breaches)
    if mastery.use != "premonition" and thralls.TEMPT not in mastery.effects:
        character = character.with_state(turns.in_the_story(character))
    character = character.with_state(force.paid(character, points))
    outcome = _take_effect(character, mastery, points, params, dice)
    spent = f"Spent {counted(points, 'Force point')} on" if points else "Used"
    return replace(outcome, note=f"{spent} {mastery.name}. {outcome.note}".strip())


def _named_mastery(character: InPlay, params: Params) -> Mastery:
    for mastery in character.masteries:
        if mastery.key == params.text("mastery"):
            return mastery
    raise BadInput("That needs its power mastered first.")


def _whom(character: InPlay, params: Params) -> str:
    return thralls.known_as(character.state, params.text("whom", limit=100))


def _take_effect(
    character: InPlay, mastery: Mastery, points: int, params: Params, dice: Random
) -> Outcome:
    """What a mastery effect does, once it is paid for."""
    state = character.state
    if mastery.use == "premonition":
        state = state.but(premonition_used=True)
    if mastery.use in ("premonition", "force-roll") and points > mastery.cost:
        return Outcome("It works without a roll.", state)
    if mastery.use == "premonition":
        roll = force.premonition(character, mastery, Cup(dice, params.real))
        return Outcome(state=state, roll=roll)
    if mastery.use in force.ROLLED_USES:
        request = RollRequest(kind="mastery", subject=mastery.key, points=points)
        return make_force_roll(character, request, params, dice)
    if mastery.use == "heal":
        most = max(force.own_bonuses(character, mastery).total("heal"), 0)
        healed = min(most, state.damage)
        state = state.but(damage=state.damage - healed, revitalised=True)
        return Outcome(f"Healed {healed}.", state)
    if "shroud" in mastery.effects:
        return Outcome(state=state.but(shrouded=mastery.name))
    if thralls.TEMPT in mastery.effects:
        return thralls.tempt(state, _whom(character, params))
    if thralls.DOMINATE in mastery.effects:
        return thralls.dominate(character, points, _whom(character, params))
    if mastery.effects or mastery.remind != "never":
        state = force.with_invoked(state, mastery, points)
    return Outcome(state=state)

"""Spending the Force pool on mastery effects."""

from dataclasses import replace
from random import Random

from rulesets.core import BadInput
from rulesets.core.play import Outcome, Params, Rolled, Scene
from rulesets.core.text import counted
from rulesets.ush.models import Mastery
from rulesets.ush.play.actions.rolls import make_roll
from rulesets.ush.play.checks import own_bonuses
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import RollRequest
from rulesets.ush.play.state import UshState
from rulesets.ush.rules.dice import Cup

ROLLED_USES = ("force-roll", "force-attack", "force-defence")
MOST_POINTS = 99


def cost_of(character: InPlay, mastery: Mastery) -> int:
    return 0 if mastery.free_on_mooks and character.state.target == "mook" else mastery.cost


def paid(character: InPlay, mastery: Mastery, points: int) -> UshState:
    if points > character.force_left:
        price = counted(points, "Force point")
        raise BadInput(f"{mastery.name} costs {price}; you have {character.force_left}.")
    return character.state.but(force_used=character.state.force_used + points)


def unavailable(character: InPlay, mastery: Mastery) -> str:
    """Why it cannot be used now, whatever is in the pool."""
    state = character.state
    if mastery.use == "guide":
        return "Offered on a roll, once the dice have fallen"
    if mastery.use == "premonition" and state.premonition_used:
        return "You have had this story's one Premonition"
    if mastery.use == "heal" and state.revitalised:
        return "Used already in this scene"
    if mastery.use == "heal" and not state.damage:
        return "You have no damage to heal"
    if mastery.key in state.invoked and not mastery.variable:
        return "In use"
    if "ones-hit" in mastery.effects and character.weapon.ranged:
        return "Needs a melee attack"
    return ""


def use_mastery(scene: Scene, params: Params, random: Random) -> Outcome:
    character = InPlay.of(scene)
    mastery = next((m for m in character.masteries if m.key == params.text("mastery")), None)
    if mastery is None:
        raise BadInput("That needs its power mastered first.")
    if reason := unavailable(character, mastery):
        raise BadInput(f"{mastery.name}: {reason[0].lower()}{reason[1:]}.")
    least = cost_of(character, mastery)
    points = params.number("points", least, MOST_POINTS, least) if mastery.variable else least
    character = InPlay(scene.build, paid(character, mastery, points))
    spent = f"Spent {counted(points, 'Force point')} on" if points else "Used"
    outcome = _resolve(character, mastery, points, params, random)
    return replace(outcome, note=f"{spent} {mastery.name}. {outcome.note}".strip())


def _resolve(
    character: InPlay, mastery: Mastery, points: int, params: Params, random: Random
) -> Outcome:
    state = character.state
    if mastery.use == "premonition":
        state = state.but(premonition_used=True)
    if mastery.use in ("premonition", "force-roll") and points > mastery.cost:
        return Outcome("It works without a roll.", state)
    if mastery.use == "premonition":
        return Outcome(state=state, roll=_premonition(character, mastery, Cup(random, params.real)))
    if mastery.use in ROLLED_USES:
        request = RollRequest(kind="mastery", subject=mastery.key, points=points)
        return make_roll(character, request, params, random)
    if mastery.use == "heal":
        healed = min(max(own_bonuses(character, mastery).total("heal"), 0), state.damage)
        return Outcome(
            f"Healed {healed}.", state.but(damage=state.damage - healed, revitalised=True)
        )
    if mastery.effects or mastery.remind != "never":
        total = state.invoked.get(mastery.key, 0) + points
        state = state.but(invoked={**state.invoked, mastery.key: total})
    return Outcome(state=state)


def _premonition(character: InPlay, mastery: Mastery, cup: Cup) -> Rolled:
    bonuses = own_bonuses(character, mastery)
    [face] = cup.take(1)
    cup.finish()
    total = face + bonuses.total("premonition")
    came, major = total >= bonuses.most("vision-from"), 0 < bonuses.most("major-from") <= total
    summary = "A major revelation" if major else "A vision comes" if came else "Nothing comes"
    helped = "".join(f" {term.amount:+} for {term.label}" for term in bonuses.terms("premonition"))
    detail = f"Rolled {face}{helped}. {mastery.summary}"
    return Rolled(mastery.name, summary, detail, {"face": face, "success": came}, cup.real)

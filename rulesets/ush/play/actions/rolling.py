"""The actions that roll a pool."""

from dataclasses import replace
from random import Random

from rulesets.core.actions import ActionRegistry
from rulesets.core.play import MAX_DICE, Outcome, Params, Scene
from rulesets.ush.models import Attribute, Skill
from rulesets.ush.play import attack, checks, force, turns
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import RollRequest
from rulesets.ush.play.rolls import (
    make_roll,
)
from rulesets.ush.play.space import Flight

ACTIONS = ActionRegistry()


@ACTIONS.action("attack")
def roll_attack(scene: Scene, params: Params, dice: Random) -> Outcome:
    """For programs. It cannot tell a bonus attack from a main one, so it refuses neither."""
    character = InPlay.of(scene)
    state = character.state
    unsuited = attack.melee_breaches(character, gun_is_close=state.melee, rank=state.target)
    scene.overruling.refuse_any(unsuited)
    return make_roll(character, RollRequest(kind="attack"), dice, params.real)


@ACTIONS.action("check")
def roll_check(scene: Scene, params: Params, dice: Random) -> Outcome:
    """With a `skill`, an `attribute` or a number of `dice`, it uses and moves no switch."""
    if "dice" in params:
        return _roll_typed_pool(scene, params, dice)
    character = InPlay.of(scene)
    rolling = character
    if "skill" in params or "attribute" in params:
        rolling = _set_for_plain_roll(character, params)
    _, skill = checks.chosen(rolling)
    if reason := checks.closed(rolling, skill):
        scene.refuse("Restricted skills", reason)
    outcome = make_roll(rolling, RollRequest(kind="check"), dice, params.real)
    assert outcome.state is not None
    switches = {name: getattr(character.state, name) for name in checks.usual_switches("", "")}
    return replace(outcome, state=outcome.state.but(**switches))


def _set_for_plain_roll(character: InPlay, params: Params) -> InPlay:
    content = character.build.content
    skills = content.of(Skill)
    skill = params.choice("skill", skills, default="")
    usual = skills[skill].attribute if skill else None
    attribute = params.choice("attribute", content.of(Attribute), default=usual)
    switches = checks.usual_switches(attribute, skill)
    switches["needed"] = params.number("needed", 1, 30, default=1)
    return character.with_state(character.state.but(**switches))


@ACTIONS.action("force-roll")
def roll_force(scene: Scene, params: Params, dice: Random) -> Outcome:
    power = params.choice("power", scene.build.keys("power"), default="")
    character = InPlay.of(scene)
    breaches = force.disruption_breaches(character, power) + turns.held_breaches(character)
    scene.overruling.refuse_any(breaches)
    request = RollRequest(kind="force", subject=power)
    return make_force_roll(character, request, params, dice)


def make_force_roll(
    character: InPlay, request: RollRequest, params: Params, dice: Random
) -> Outcome:
    """The successes `needed` and any `extra` dice belong to this roll alone."""
    rolling = force.with_odds_of(
        character,
        needed=params.number("needed", 1, 30, default=1),
        modifier=params.number("extra", -30, 30, default=0),
    )
    outcome = make_roll(rolling, request, dice, params.real)
    assert outcome.state is not None
    kept = character.state
    return replace(outcome, state=outcome.state.but(needed=kept.needed, modifier=kept.modifier))


def _roll_typed_pool(scene: Scene, params: Params, dice: Random) -> Outcome:
    face = params.number("hits_on", 4, 6, default=5)
    request = RollRequest(kind="pool", subject=str(face), points=params.number("dice", 1, MAX_DICE))
    return make_roll(InPlay.of(scene), request, dice, params.real)


@ACTIONS.action("dogfight")
def roll_dogfight(scene: Scene, params: Params, dice: Random) -> Outcome:
    return make_roll(InPlay.of(scene), RollRequest(kind="dogfight"), dice, params.real)


@ACTIONS.action("stunt")
def roll_stunt(scene: Scene, params: Params, dice: Random) -> Outcome:
    character = InPlay.of(scene)
    request = RollRequest(kind="stunt", subject=params.choice("rating", Flight(character).checks))
    return make_roll(character, request, dice, params.real)

"""Rolling a skill, and changing the roll once the dice are down."""

from dataclasses import replace
from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene, read_state
from rulesets.fate.play import checks, invokes, open_rolls, spies, tracks
from rulesets.fate.play.actions.fields import updated
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import RATING, PlayState, state_of
from rulesets.fate.rules import ladder

ACTIONS = ActionRegistry()

_ROLLER_FIELDS = ("against", "opposed", "modifier", "sabers")


@ACTIONS.action("roller")
def set_roller(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Set up the next roll. Choosing another skill clears the modifier and the bonuses."""
    build = scene.build
    state = state_of(build)
    params = params.only_changed()
    roller = state.roller.but(skill=checks.selected(build, state))
    if "skill" in params:
        skill = params.choice("skill", checks.every_rollable(build))
        if skill != roller.skill:
            roller = roller.but(skill=skill, modifier=0, bonuses=())
    roller = updated(roller, params, *_ROLLER_FIELDS)
    if "bonus" in params:
        rolled = checks.check_of(build, state, roller.skill).skill
        offered = checks.bonuses(build, state, rolled)
        bonus = params.choice("bonus", offered)
        ticked = [id for id in roller.bonuses if id != bonus and id in offered]
        if params.flag("on"):
            ticked.append(bonus)
        roller = roller.but(bonuses=ticked)
    return Outcome(state=state.but(roller=roller))


@ACTIONS.action("roll")
def roll(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Roll as the roller stands. The form may name the skill or the opposition, for this roll."""
    build = scene.build
    state = state_of(build)
    skill = params.choice("skill", checks.every_rollable(build), checks.selected(build, state))
    state = state.but(roller=updated(state.roller, params, "against", "opposed"))
    check = checks.prepared(build, state, skill).thrown(params, rng)
    return Outcome(roll=check.logged())


@ACTIONS.action("quick-roll")
def quick_roll(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Roll a skill or a typed rating against a number. The roller plays no part."""
    build = scene.build
    if "rating" in params:
        check = checks.of_rating(params.number("rating", -RATING, RATING))
    else:
        skill = params.choice("skill", checks.every_rollable(build))
        check = checks.plain(build, state_of(build), skill)
    check = check.but(against=params.number("against", -RATING, RATING, default=ladder.FAIR))
    return Outcome(roll=check.thrown(params, rng).logged())


@ACTIONS.action("invoke")
def invoke(scene: Scene, params: Params, rng: Random) -> Outcome:
    """+2 or a re-roll. Free invokes stack; fate points buy each aspect once a roll."""
    check = _earlier_check(scene)
    text = params.text("aspect")
    free = params.flag("free")
    if not text:
        raise BadInput("Name the aspect that you invoke.")
    if not free:
        invokes.refuse_paying_twice(scene, text, check.invoked)
    state, cost = invokes.pay(scene, text, free, check.mark)
    if not free:
        check = check.but(invoked=(*check.invoked, text))
    if not params.flag("reroll"):
        return _amended(scene, state, check.plus(text, 2), f"Spent {cost} on “{text}” for +2.")
    check = check.rerolled(text, params, rng)
    return _amended(scene, state, check, f"Spent {cost} on “{text}” to re-roll.")


@ACTIONS.action("add-bonus")
def add_bonus(scene: Scene, params: Params, rng: Random) -> Outcome:
    check = _earlier_check(scene)
    state = state_of(scene.build)
    offered = open_rolls.unused_bonuses(scene.build, state, check)
    bonus = offered[params.choice("bonus", offered)]
    note = f"{bonus.label} adds {bonus.amount}."
    return _amended(scene, state, checks.with_bonus(check, bonus), note)


@ACTIONS.action("fund")
def fund(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Tick a box of a spy network's stress, to add its value to a Resources roll."""
    check = _earlier_check(scene)
    state = state_of(scene.build)
    offered = spies.funding(scene.build, state, check)
    if not offered:
        raise BadInput("Stress adds only to a spy network's Resources rolls.")
    track = offered[params.choice("track", offered)]
    box = params.number("box", 1, track.length)
    if box not in track.free:
        raise BadInput(f"Box {box} is already ticked. Choose a free one.")
    note = f"{track.label}: box {box}, for +{box} to Resources."
    if check.purpose == "defend":
        # The hit may have marked this track, and must come off it before anything else goes on.
        check = check.but(owes=(*check.owes, (track.id, box)))
        note += " The box is ticked with the attack’s result."
    else:
        state = tracks.with_box_ticked(state, track, box)
    return _amended(scene, state, check.plus(track.label, box), note)


def _earlier_check(scene: Scene) -> Check:
    if scene.roll is None:
        raise BadInput("Roll first. This changes a roll once the dice are down.")
    return open_rolls.as_it_stands(scene, read_state(Check, scene.roll.data))


def _amended(scene: Scene, state: PlayState, check: Check, note: str) -> Outcome:
    outcome = open_rolls.carried_through(scene, state, check)
    if outcome is None:
        raise BadInput("Play has moved on from this roll, so it can no longer change.")
    return replace(outcome, note=note, roll=check.logged(), amends=True)

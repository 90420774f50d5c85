"""Rolling a skill, and changing the roll once the dice are down."""

from dataclasses import replace
from random import Random

from rulesets.core import BadInput
from rulesets.core.play import Outcome, Params, Scene, read_state
from rulesets.fate.play import checks, tracks
from rulesets.fate.play.actions import aspects, clashes, force, network
from rulesets.fate.play.actions.fields import updated
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import PlayState, state_of
from rulesets.fate.rules import dice

FUNDS = "extra-skill:spies/resources"


def set_roller(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, state_of(scene.build)
    params = params.only_changed()
    roller = state.roller.but(skill=checks.selected(build, state))
    if "skill" in params:
        skill = params.choice("skill", checks.every_rollable(build))
        roller = (
            roller if skill == roller.skill else roller.but(skill=skill, modifier=0, bonuses=())
        )
    roller = updated(roller, params, "against", "opposed", "modifier", "sabers")
    if "bonus" in params:
        offered = checks.bonuses(build, state, checks.check_of(build, state, roller.skill).skill)
        bonus = params.choice("bonus", offered)
        others = [id for id in roller.bonuses if id != bonus and id in offered]
        roller = roller.but(bonuses=[*others, bonus] if params.flag("on") else others)
    return Outcome(state=state.but(roller=roller))


def roll(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Roll as the roller stands. The form may name the skill or the opposition, for this roll."""
    build, state = scene.build, state_of(scene.build)
    skill = params.choice("skill", checks.every_rollable(build), checks.selected(build, state))
    state = state.but(roller=updated(state.roller, params, "against", "opposed"))
    return Outcome(roll=checks.prepared(build, state, skill).thrown(params, rng).logged())


def is_open(scene: Scene, check: Check) -> bool:
    """Whether a roll can still change: not once play has moved on from its result."""
    return _settled(scene, state_of(scene.build), check) is not None


def _settled(scene: Scene, state: PlayState, check: Check) -> Outcome | None:
    """With the step of play that a roll feeds brought up to date, or None if it has passed."""
    match check.purpose:
        case "will" | "effect":
            settled = force.settled(state, check)
        case "backup":
            settled = network.settled(state, check)
        case "plan" | "attack" | "fear":
            party = clashes.settled(scene, check)
            return Outcome(state=state, shared=party) if party else None
        case _:
            settled = state
    return Outcome(state=settled) if settled else None


def _earlier(scene: Scene) -> Check:
    if scene.roll is None:
        raise BadInput("Roll first. This changes a roll once the dice are down.")
    return read_state(Check, scene.roll.data)


def _amended(scene: Scene, state: PlayState, check: Check, note: str) -> Outcome:
    outcome = _settled(scene, state, check)
    if outcome is None:
        raise BadInput("Play has moved on from this roll, so it can no longer change.")
    return replace(outcome, note=note, roll=check.logged(), amends=True)


def invoke(scene: Scene, params: Params, rng: Random) -> Outcome:
    """+2 or a re-roll. Free invokes stack; fate points buy each aspect once a roll."""
    check, text, free = _earlier(scene), params.text("aspect"), params.flag("free")
    if not text:
        raise BadInput("Name the aspect that you invoke.")
    if not free and text.casefold() in map(str.casefold, check.invoked):
        raise BadInput(f"A fate point has bought “{text}” on this roll. Choose another aspect.")
    state = aspects.spend_invoke(scene.build, state_of(scene.build), text, free)
    check = check if free else check.but(invoked=(*check.invoked, text))
    cost = "a free invoke" if free else "a fate point"
    if not params.flag("reroll"):
        return _amended(scene, state, check.plus(text, 2), f"Spent {cost} on “{text}” for +2.")
    check = check.but(
        throw=dice.throw(rng, params.real),
        rerolls=(*check.rerolls, (text, check.throw)),
        real=check.real or bool(params.real),
    )
    return _amended(scene, state, check, f"Spent {cost} on “{text}” to re-roll.")


def unused_bonuses(scene: Scene, check: Check) -> dict[str, checks.Bonus]:
    offered = checks.bonuses(scene.build, state_of(scene.build), check.skill)
    return {id: bonus for id, bonus in offered.items() if id not in check.used}


def add_bonus(scene: Scene, params: Params, rng: Random) -> Outcome:
    check = _earlier(scene)
    offered = unused_bonuses(scene, check)
    bonus = offered[params.choice("bonus", offered)]
    note = f"{bonus.label} adds {bonus.amount}."
    return _amended(scene, state_of(scene.build), checks.with_bonus(check, bonus), note)


def funding(scene: Scene, check: Check) -> dict[str, tracks.StressTrack]:
    """The tracks whose boxes can add to this roll."""
    held = tracks.tracks(scene.build, state_of(scene.build)).values()
    return {t.id: t for t in held if t.owner == tracks.ORGANIZATION and check.skill == FUNDS}


def fund(scene: Scene, params: Params, rng: Random) -> Outcome:
    check = _earlier(scene)
    if not (offered := funding(scene, check)):
        raise BadInput("Stress adds only to a spy network's Resources rolls.")
    track = offered[params.choice("track", offered)]
    if (box := params.number("box", 1, track.length)) not in track.free:
        raise BadInput(f"Box {box} is already ticked. Choose a free one.")
    state = tracks.with_boxes(state_of(scene.build), track.id, (*track.ticked, box))
    note = f"{track.label}: box {box}, for +{box} to Resources."
    return _amended(scene, state, check.plus(track.label, box), note)

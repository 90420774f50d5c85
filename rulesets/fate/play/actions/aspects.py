"""Aspects, free invokes, compels and fate points."""

from random import Random
from typing import get_args

from rulesets.core import BadInput, Build
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.fate.play import fate_points, invokes
from rulesets.fate.play.actions.fields import required
from rulesets.fate.play.state import MOST, Gained, GainedKind, PlayState, state_of

ACTIONS = ActionRegistry()


@ACTIONS.action("fate-points")
def set_fate_points(scene: Scene, params: Params, rng: Random) -> Outcome:
    build = scene.build
    state = state_of(build)
    before = fate_points.held(build, state)
    after = fate_points.changed(build, state, _new_count(params, before) - before)
    return Outcome(f"Fate points: {before} to {after.fate_points}.", after)


@ACTIONS.action("compel")
def compel(scene: Scene, params: Params, rng: Random) -> Outcome:
    build = scene.build
    state = state_of(build)
    on = ""
    if params.text("aspect"):
        on = f" on “{_chosen_aspect(build, state, params).text}”"
    if params.flag("refuse"):
        state, cost = fate_points.spend(build, state, scene.overruling)
        return Outcome(f"Paid {cost} to refuse a compel{on}.", state)
    note = f"Accepted a compel{on}, for a fate point."
    return Outcome(note, fate_points.changed(build, state, 1))


@ACTIONS.action("add-aspect")
def add_aspect(scene: Scene, params: Params, rng: Random) -> Outcome:
    text = required(params, "text", "the aspect")
    gained = Gained(text=text).but(kind=params.choice("kind", get_args(GainedKind), "scene"))
    free = 1 if gained.kind == "boost" else params.number("invokes", 0, MOST, default=1)
    state = invokes.gain(scene.build, state_of(scene.build), gained, free)
    return Outcome(f"Gained “{text}”, with {counted(free, 'free invoke')}.", state)


@ACTIONS.action("remove-aspect")
def remove_aspect(scene: Scene, params: Params, rng: Random) -> Outcome:
    state = state_of(scene.build)
    text = params.choice("aspect", [gained.text for gained in state.aspects])
    state = state.but(aspects=[gained for gained in state.aspects if gained.text != text])
    return Outcome(f"“{text}” is gone.", invokes.pruned(scene.build, state))


@ACTIONS.action("free-invokes")
def set_invokes(scene: Scene, params: Params, rng: Random) -> Outcome:
    state = state_of(scene.build)
    aspect = _chosen_aspect(scene.build, state, params)
    count = min(_new_count(params, aspect.free), MOST)
    if count < 0:
        raise BadInput(f"“{aspect.text}” has no free invoke left.")
    note = f"“{aspect.text}” has {counted(count, 'free invoke')}."
    return Outcome(note, invokes.with_free(state, aspect, count))


def _chosen_aspect(build: Build, state: PlayState, params: Params) -> invokes.Aspect:
    found = invokes.named(build, state, params.text("aspect", limit=400))
    if not found:
        raise BadInput("Aspect is not one of the choices on offer.")
    return found[0]


def _new_count(params: Params, now: int) -> int:
    """The number that a form asks for: `to` sets it, and `by` moves it."""
    if "to" in params:
        return params.number("to", 0, MOST)
    return now + params.number("by", -MOST, MOST)

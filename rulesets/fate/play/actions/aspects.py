"""Aspects, free invokes, compels and fate points."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import get_args

from rulesets.core import BadInput, Build
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.fate.play import tracks
from rulesets.fate.play.state import MOST, MOST_ASPECTS, Gained, GainedKind, PlayState, state_of
from rulesets.fate.rules import traits, values

KINDS: dict[GainedKind, str] = {
    "scene": "This scene",
    "boost": "Boost",
    "lasting": "Lasting",
    "campaign": "Campaign",
    "against": "Against you",
}


@dataclass(frozen=True, slots=True)
class Aspect:
    """Anything that can be invoked. The `free` invokes of a `hostile` one are the opposition's."""

    text: str
    label: str
    owner: str
    free: int
    hostile: bool = False
    gained: bool = False
    consequence: bool = False

    @property
    def free_to_use(self) -> bool:
        return self.free > 0 and not self.hostile


def every_aspect(build: Build, state: PlayState) -> dict[str, Aspect]:
    """By text, since the same words are the same aspect."""
    found: dict[str, Aspect] = {}
    for aspect in _aspects(build, state):
        found.setdefault(aspect.text, aspect)
    return found


def _aspects(build: Build, state: PlayState) -> Iterator[Aspect]:
    def aspect(text: str, label: str, owner: str = tracks.SELF, **kind: bool) -> Aspect:
        return Aspect(text, label, owner, state.invokes.get(text, 0), **kind)

    for slot, label in traits.ASPECT_NAMES.items():
        label = "" if slot == traits.OTHER else label
        yield from (aspect(text, label) for text in traits.aspects(build, slot))
    for extra in traits.extras(build):
        for text in traits.aspects(build, f"extra-aspect:{extra.key}"):
            yield aspect(text, "", extra.id)
    for gained in state.aspects:
        yield aspect(gained.text, KINDS[gained.kind], gained=True, hostile=gained.kind == "against")
    if state.network.purge:
        yield aspect(state.network.purge, "Police State", tracks.ORGANIZATION, hostile=True)
    for place in tracks.slots(build, state).values():
        if place.held:
            label = f"{place.label} consequence"
            yield aspect(place.held.text, label, place.owner, hostile=True, consequence=True)


def chosen(build: Build, state: PlayState, params: Params) -> Aspect:
    found = every_aspect(build, state)
    return found[params.choice("aspect", found)]


def fate_points(build: Build, state: PlayState) -> int:
    return refresh(build) if state.fate_points is None else state.fate_points


def refresh(build: Build) -> int:
    return min(max(int(values.refresh(build).shown), 0), MOST)


def paid(build: Build, state: PlayState, change: int) -> PlayState:
    """With this many fate points gained, or if negative, spent."""
    points = fate_points(build, state) + change
    if points < 0:
        raise BadInput("You have too few fate points. Accept a compel to earn one.")
    return state.but(fate_points=min(points, MOST))


def with_invokes(state: PlayState, text: str, count: int) -> PlayState:
    """A boost goes with its last free invoke."""
    invokes = {**state.invokes, text: min(count, MOST)}
    kept = [a for a in state.aspects if count or (a.text, a.kind) != (text, "boost")]
    return state.but(invokes={text: n for text, n in invokes.items() if n}, aspects=kept)


def pruned(build: Build, state: PlayState) -> PlayState:
    """Without the free invokes of aspects that are gone."""
    held = every_aspect(build, state)
    return state.but(invokes={text: n for text, n in state.invokes.items() if text in held})


def gain(build: Build, state: PlayState, gained: Gained, invokes: int) -> PlayState:
    """An aspect that is already there only gains the invokes."""
    state = pruned(build, state)
    if gained.text not in every_aspect(build, state):
        if len(state.aspects) >= MOST_ASPECTS:
            raise BadInput(f"There is room for {MOST_ASPECTS} aspects. Remove one first.")
        state = state.but(aspects=(*state.aspects, gained))
    return with_invokes(state, gained.text, state.invokes.get(gained.text, 0) + invokes)


def spend_invoke(build: Build, state: PlayState, text: str, free: bool) -> PlayState:
    """Pay for an invoke. An aspect of the scene or of someone else takes a fate point."""
    if not free:
        return paid(build, state, -1)
    aspect = every_aspect(build, state).get(text)
    if aspect is None or not aspect.free_to_use:
        raise BadInput(f"You have no free invoke on “{text}”. Spend a fate point instead.")
    return with_invokes(state, text, aspect.free - 1)


def _count(params: Params, now: int) -> int:
    """The number that a form asks for: `to` sets it, and `by` moves it."""
    return (
        params.number("to", 0, MOST) if "to" in params else now + params.number("by", -MOST, MOST)
    )


def set_fate_points(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, state_of(scene.build)
    before = fate_points(build, state)
    after = paid(build, state, _count(params, before) - before)
    return Outcome(f"Fate points: {before} to {after.fate_points}.", after)


def set_invokes(scene: Scene, params: Params, rng: Random) -> Outcome:
    state = state_of(scene.build)
    aspect = chosen(scene.build, state, params)
    if (count := min(_count(params, aspect.free), MOST)) < 0:
        raise BadInput(f"“{aspect.text}” has no free invoke left.")
    note = f"“{aspect.text}” has {counted(count, 'free invoke')}."
    return Outcome(note, with_invokes(state, aspect.text, count))


def add_aspect(scene: Scene, params: Params, rng: Random) -> Outcome:
    if not (text := params.text("text")):
        raise BadInput("Write the aspect first.")
    gained = Gained(text=text).but(kind=params.choice("kind", get_args(GainedKind), "scene"))
    invokes = 1 if gained.kind == "boost" else params.number("invokes", 0, MOST, default=1)
    state = gain(scene.build, state_of(scene.build), gained, invokes)
    return Outcome(f"Gained “{text}”, with {counted(invokes, 'free invoke')}.", state)


def remove_aspect(scene: Scene, params: Params, rng: Random) -> Outcome:
    state = state_of(scene.build)
    text = params.choice("aspect", [gained.text for gained in state.aspects])
    state = state.but(aspects=[gained for gained in state.aspects if gained.text != text])
    return Outcome(f"“{text}” is gone.", pruned(scene.build, state))


def compel(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, state_of(scene.build)
    on = f" on “{chosen(build, state, params).text}”" if params.text("aspect") else ""
    if params.flag("refuse"):
        return Outcome(f"Paid a fate point to refuse a compel{on}.", paid(build, state, -1))
    return Outcome(f"Accepted a compel{on}, for a fate point.", paid(build, state, 1))

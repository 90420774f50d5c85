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


def every_aspect(build: Build, sheet: PlayState) -> dict[str, Aspect]:
    """By text, since the same words are the same aspect."""
    found: dict[str, Aspect] = {}
    for aspect in _aspects(build, sheet):
        found.setdefault(aspect.text, aspect)
    return found


def _aspects(build: Build, sheet: PlayState) -> Iterator[Aspect]:
    def aspect(text: str, label: str, owner: str = tracks.SELF, **kind: bool) -> Aspect:
        return Aspect(text, label, owner, sheet.invokes.get(text, 0), **kind)

    for slot, label in traits.ASPECT_NAMES.items():
        label = "" if slot == traits.OTHER else label
        yield from (aspect(text, label) for text in traits.aspects(build, slot))
    for extra in traits.extras(build):
        for text in traits.aspects(build, f"extra-aspect:{extra.key}"):
            yield aspect(text, "", extra.id)
    for gained in sheet.aspects:
        yield aspect(gained.text, KINDS[gained.kind], gained=True, hostile=gained.kind == "against")
    if sheet.network.purge:
        yield aspect(sheet.network.purge, "Police State", tracks.ORGANIZATION, hostile=True)
    for place in tracks.slots(build, sheet).values():
        if place.held:
            label = f"{place.label} consequence"
            yield aspect(place.held.text, label, place.owner, hostile=True, consequence=True)


def chosen(build: Build, sheet: PlayState, params: Params) -> Aspect:
    found = every_aspect(build, sheet)
    return found[params.choice("aspect", found)]


def fate_points(build: Build, sheet: PlayState) -> int:
    return refresh(build) if sheet.fate_points is None else sheet.fate_points


def refresh(build: Build) -> int:
    return min(max(int(values.refresh(build).shown), 0), MOST)


def paid(build: Build, sheet: PlayState, change: int) -> PlayState:
    """With this many fate points gained, or if negative, spent."""
    points = fate_points(build, sheet) + change
    if points < 0:
        raise BadInput("You have too few fate points. Accept a compel to earn one.")
    return sheet.but(fate_points=min(points, MOST))


def with_invokes(sheet: PlayState, text: str, count: int) -> PlayState:
    """A boost goes with its last free invoke."""
    invokes = {**sheet.invokes, text: min(count, MOST)}
    kept = [a for a in sheet.aspects if count or (a.text, a.kind) != (text, "boost")]
    return sheet.but(invokes={text: n for text, n in invokes.items() if n}, aspects=kept)


def pruned(build: Build, sheet: PlayState) -> PlayState:
    """Without the free invokes of aspects that are gone."""
    held = every_aspect(build, sheet)
    return sheet.but(invokes={text: n for text, n in sheet.invokes.items() if text in held})


def gain(build: Build, sheet: PlayState, gained: Gained, invokes: int) -> PlayState:
    """An aspect that is already there only gains the invokes."""
    sheet = pruned(build, sheet)
    if gained.text not in every_aspect(build, sheet):
        if len(sheet.aspects) >= MOST_ASPECTS:
            raise BadInput(f"There is room for {MOST_ASPECTS} aspects. Remove one first.")
        sheet = sheet.but(aspects=(*sheet.aspects, gained))
    return with_invokes(sheet, gained.text, sheet.invokes.get(gained.text, 0) + invokes)


def spend_invoke(build: Build, sheet: PlayState, text: str, free: bool) -> PlayState:
    """Pay for an invoke. An aspect of the scene or of someone else takes a fate point."""
    if not free:
        return paid(build, sheet, -1)
    aspect = every_aspect(build, sheet).get(text)
    if aspect is None or not aspect.free_to_use:
        raise BadInput(f"You have no free invoke on “{text}”. Spend a fate point instead.")
    return with_invokes(sheet, text, aspect.free - 1)


def _count(params: Params, now: int) -> int:
    """The number that a form asks for: `to` sets it, and `by` moves it."""
    return (
        params.number("to", 0, MOST) if "to" in params else now + params.number("by", -MOST, MOST)
    )


def set_fate_points(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, sheet = scene.build, state_of(scene.build)
    before = fate_points(build, sheet)
    after = paid(build, sheet, _count(params, before) - before)
    return Outcome(f"Fate points: {before} to {after.fate_points}.", after)


def set_invokes(scene: Scene, params: Params, rng: Random) -> Outcome:
    sheet = state_of(scene.build)
    aspect = chosen(scene.build, sheet, params)
    if (count := min(_count(params, aspect.free), MOST)) < 0:
        raise BadInput(f"“{aspect.text}” has no free invoke left.")
    note = f"“{aspect.text}” has {counted(count, 'free invoke')}."
    return Outcome(note, with_invokes(sheet, aspect.text, count))


def add_aspect(scene: Scene, params: Params, rng: Random) -> Outcome:
    if not (text := params.text("text")):
        raise BadInput("Write the aspect first.")
    gained = Gained(text=text).but(kind=params.choice("kind", get_args(GainedKind), "scene"))
    invokes = 1 if gained.kind == "boost" else params.number("invokes", 0, MOST, default=1)
    sheet = gain(scene.build, state_of(scene.build), gained, invokes)
    return Outcome(f"Gained “{text}”, with {counted(invokes, 'free invoke')}.", sheet)


def remove_aspect(scene: Scene, params: Params, rng: Random) -> Outcome:
    sheet = state_of(scene.build)
    text = params.choice("aspect", [gained.text for gained in sheet.aspects])
    sheet = sheet.but(aspects=[gained for gained in sheet.aspects if gained.text != text])
    return Outcome(f"“{text}” is gone.", pruned(scene.build, sheet))


def compel(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, sheet = scene.build, state_of(scene.build)
    on = f" on “{chosen(build, sheet, params).text}”" if params.text("aspect") else ""
    if params.flag("refuse"):
        return Outcome(f"Paid a fate point to refuse a compel{on}.", paid(build, sheet, -1))
    return Outcome(f"Accepted a compel{on}, for a fate point.", paid(build, sheet, 1))

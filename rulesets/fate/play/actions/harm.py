"""Hits, stress and consequences."""

from random import Random

from rulesets.core import BadInput, Build
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.fate.play import tracks
from rulesets.fate.play.actions import aspects
from rulesets.fate.play.state import MOST, Consequence, Hit, PlayState, state_of
from rulesets.fate.play.tracks import (
    DARK_SIDE,
    MENTAL,
    PHYSICAL,
    SELF,
    ConsequenceSlot,
    StressTrack,
)
from rulesets.fate.rules import traits


def open_hit(build: Build, state: PlayState) -> tuple[Hit, StressTrack] | None:
    """The hit that waits to be absorbed, unless its track has since gone."""
    track = tracks.tracks(build, state).get(state.hit.track) if state.hit else None
    return (state.hit, track) if state.hit and track else None


def strike(
    build: Build, state: PlayState, hit: Hit, overflow: str = PHYSICAL
) -> tuple[PlayState, str]:
    """Tick the smallest box that takes the whole hit, or else leave the player to absorb it."""
    if waiting := open_hit(build, state):
        raise BadInput(f"{waiting[1].label} has an earlier hit waiting. Absorb that one first.")
    track = tracks.tracks(build, state)[hit.track]
    free = [] if hit.boxed else track.free
    if box := tracks.box_for(free, hit.shifts):
        return _ticked(state, track, box), f"{track.label}: box {box}."
    if track.id != DARK_SIDE or not state.fallen:
        return state.but(hit=hit), f"{track.label}: {counted(hit.shifts, 'shift')} to absorb."
    # The fallen are not taken out: their best box takes what it can, and the rest rolls over.
    box = max(free, default=0)
    said = f"{track.label}: box {box}, and" if box else f"{track.label} is full, so"
    state = _ticked(state, track, box) if box else state
    state, rest = strike(build, state, Hit(track=overflow, shifts=hit.shifts - box))
    return state, f"{said} {hit.shifts - box} rolls over. {rest}"


def overflow_track(params: Params) -> str:
    return params.choice("overflow", (PHYSICAL, MENTAL), PHYSICAL)


def owner_name(build: Build, owner: str) -> str:
    extra = next((e for e in traits.extras_in_play(build) if e.id == owner), None)
    return traits.extra_name(build, extra) if extra else build.name or "The character"


def _ticked(state: PlayState, track: StressTrack, box: int) -> PlayState:
    return tracks.with_boxes(state, track.id, (*track.ticked, box))


def _track(build: Build, state: PlayState, params: Params) -> StressTrack:
    found = tracks.tracks(build, state)
    return found[params.choice("track", found)]


def chosen_slot(build: Build, state: PlayState, params: Params) -> ConsequenceSlot:
    found = tracks.slots(build, state)
    return found[params.choice("slot", found)]


def _absorbed(state: PlayState, hit: Hit, shifts: int, boxed: bool) -> tuple[PlayState, str]:
    if (left := hit.shifts - shifts) <= 0:
        return state.but(hit=None), " The hit is absorbed."
    rest = hit.but(shifts=left, boxed=boxed)
    return state.but(hit=rest), f" {counted(left, 'shift')} still to absorb."


def take_hit(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, state_of(scene.build)
    track, shifts = _track(build, state, params), params.number("shifts", 1, MOST)
    guns = params.flag("guns") and track.owner == SELF
    hit = Hit(track=track.id, shifts=shifts, boxed=guns)
    state, said = strike(build, state, hit, overflow_track(params))
    source = " from a ship's guns, which bypass stress" if guns else ""
    return Outcome(f"Took a {shifts}-shift hit{source}. {said}", state)


def set_stress(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, state_of(scene.build)
    track = _track(build, state, params)
    box = params.number("box", 1, track.length)
    if not params.flag("on"):
        state = tracks.with_boxes(state, track.id, set(track.ticked) - {box})
        return Outcome(f"{track.label}: cleared box {box}.", state)
    state, said = _ticked(state, track, box), ""
    if (waiting := open_hit(build, state)) and box in track.free:
        hit, struck = waiting
        # A backup base's boxes can take a hit on the organization.
        same = struck.id == track.id or struck.owner == track.owner != SELF
        if same and not hit.boxed:
            state, said = _absorbed(state, hit, box, boxed=True)
    return Outcome(f"{track.label}: box {box}.{said}", state)


def set_consequence(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Write a consequence, reword it, mark it as recovering, or with no text clear it."""
    build, state = scene.build, state_of(scene.build)
    slot = chosen_slot(build, state, params)
    if slot.held and params.flag("was_free"):
        raise BadInput(f"That slot has just been filled with “{slot.held.text}”. Choose another.")
    if slot.held:
        params.refuse_overwriting("text", slot.held.text)
    params = params.only_changed(now=slot.held.model_dump() if slot.held else None)
    text = params.text("text")
    what = f"{slot.label} consequence"
    what = what if slot.owner == SELF else f"{what} of {owner_name(build, slot.owner)}"
    if not text:
        if slot.held is None:
            raise BadInput("Write the consequence first.")
        return Outcome(f"{what} cleared: “{slot.held.text}”.", without(build, state, slot))
    written = Consequence(text=text, recovering=params.flag("recovering"))
    free = state.invokes.get(slot.held.text, 0) if slot.held else 1  # the attacker's
    state = state.but(consequences={**state.consequences, slot.id: written})
    state, said = aspects.with_invokes(aspects.pruned(build, state), text, free), ""
    if (waiting := open_hit(build, state)) and not slot.held and slot.takes(waiting[1]):
        state, said = _absorbed(state, waiting[0], slot.absorbs, waiting[0].boxed)
    return Outcome(f"{what}: “{text}”{', recovering' if written.recovering else ''}.{said}", state)


def without(build: Build, state: PlayState, slot: ConsequenceSlot) -> PlayState:
    kept = {id: held for id, held in state.consequences.items() if id != slot.id}
    return aspects.pruned(build, state.but(consequences=kept))


def set_taken_out(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, state_of(scene.build)
    owner = params.choice("owner", [SELF, *(extra.id for extra in traits.extras_in_play(build))])
    others = [out for out in state.taken_out if out != owner]
    if not params.flag("on"):
        return Outcome(f"{owner_name(build, owner)} is back in.", state.but(taken_out=others))
    waiting = open_hit(build, state)
    mine = waiting and (waiting[1].owner == owner or (owner, waiting[1].id) == (SELF, DARK_SIDE))
    state = state.but(taken_out=[*others, owner], hit=None if mine else state.hit)
    return Outcome(f"{owner_name(build, owner)} is taken out.", state)


def drop_hit(scene: Scene, params: Params, rng: Random) -> Outcome:
    return Outcome("Set the rest of the hit aside.", state_of(scene.build).but(hit=None))

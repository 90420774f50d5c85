"""Hits, stress, consequences and being taken out."""

from random import Random

from rulesets.core import BadInput, Build
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.fate.play import damage, invokes, tracks
from rulesets.fate.play.absorbing import Blow
from rulesets.fate.play.actions.fields import chosen_slot, overflow_track
from rulesets.fate.play.state import MOST, Consequence, Hit, PlayState, state_of
from rulesets.fate.play.tracks import PHYSICAL, SELF, ConsequenceSlot, StressTrack
from rulesets.fate.rules import armour, traits

ACTIONS = ActionRegistry()


@ACTIONS.action("hit")
def take_hit(scene: Scene, params: Params, rng: Random) -> Outcome:
    build = scene.build
    state = state_of(build)
    track = _chosen_track(build, state, params)
    shifts = params.number("shifts", 1, MOST)
    from_guns = params.flag("guns") and track.owner == SELF
    note = f"Took a {shifts}-shift hit"
    if from_guns:
        note += " from a ship's guns, which bypass stress"
    if track.id == PHYSICAL and (worn := armour.worn(build)):
        suit = worn[0].entry
        shifts = Blow(shifts, armor=suit.value).shifts
        note += f". {suit.name}, at Armor:{suit.value}, leaves {shifts or 'nothing'}"
    if not shifts:
        return Outcome(f"{note}, so the attacker gains only a boost.", state)
    hit = Hit(track=track.id, shifts=shifts, boxed=from_guns)
    state, said = damage.strike(build, state, hit, overflow_track(params))
    return Outcome(f"{note}. {said}", state)


@ACTIONS.action("absorb")
def absorb(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Absorb all of a waiting hit, in one of the ways that an attack would offer."""
    build = scene.build
    state = state_of(build)
    waiting = _chosen_hit(build, state, params)
    offered = {way.key: way for way in waiting.ways(build, state)}
    way = offered[params.choice("way", offered)]
    words = damage.read_words(way, params)
    ago = waiting.hit.scenes_ago
    state = damage.marked(damage.settled(state, waiting), way, words, scenes_ago=ago)
    marks = way.text + damage.late_note(way, ago)
    return Outcome(f"{waiting.track.label}: {marks}. The hit is absorbed.", state)


@ACTIONS.action("drop-hit")
def drop_hit(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Set aside the `hit` that the form names, or else the oldest."""
    state = state_of(scene.build)
    if "hit" in params:
        state = damage.settled(state, _chosen_hit(scene.build, state, params))
    else:
        state = state.with_hits(state.hits[1:])
    return Outcome("Set the rest of the hit aside.", state)


@ACTIONS.action("stress")
def set_stress(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Clear a box, or tick it. A box that is newly ticked absorbs what it can of a waiting hit."""
    build = scene.build
    state = state_of(build)
    track = _chosen_track(build, state, params)
    box = params.number("box", 1, track.length)
    if not params.flag("on"):
        state = tracks.with_boxes(state, track.id, set(track.ticked) - {box})
        return Outcome(f"{track.label}: cleared box {box}.", state)
    state = tracks.with_box_ticked(state, track, box)
    note = f"{track.label}: box {box}."
    for waiting in damage.open_hits(build, state):
        if box in track.free and waiting.takes_a_box_of(track):
            state, said = damage.lessened(state, waiting, box, by_box=True)
            return Outcome(f"{note} {said}", state)
    return Outcome(note, state)


@ACTIONS.action("consequence")
def set_consequence(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Write a consequence, reword it, mark it as recovering, or with no text clear it."""
    build = scene.build
    state = state_of(build)
    slot = chosen_slot(build, state, params)
    if slot.held:
        if params.flag("was_free"):
            text = slot.held.text
            raise BadInput(f"That slot has just been filled with “{text}”. Choose another.")
        params.refuse_overwriting("text", slot.held.text)
    params = params.only_changed(now=slot.held.model_dump() if slot.held else None)
    if text := params.text("text"):
        written = Consequence(text=text, recovering=params.flag("recovering"))
        return _write_consequence(build, state, slot, written)
    if slot.held is None:
        raise BadInput("Write the consequence first.")
    note = f"{_slot_name(build, slot)} cleared: “{slot.held.text}”."
    return Outcome(note, damage.without_consequence(build, state, slot))


def _write_consequence(
    build: Build, state: PlayState, slot: ConsequenceSlot, written: Consequence
) -> Outcome:
    # A new consequence gives the attacker one free invoke. A reworded one keeps those it had.
    free = state.free_invokes_on(slot.held) if slot.held else 1
    state = state.but(consequences={**state.consequences, slot.id: written.but(free=free)})
    state = invokes.pruned(build, state)
    recovering = ", recovering" if written.recovering else ""
    note = f"{_slot_name(build, slot)}: “{written.text}”{recovering}."
    for waiting in damage.open_hits(build, state):
        if not slot.held and slot.takes(waiting.track):
            state, said = damage.lessened(state, waiting, slot.absorbs)
            return Outcome(f"{note} {said}", state)
    return Outcome(note, state)


@ACTIONS.action("taken-out")
def set_taken_out(scene: Scene, params: Params, rng: Random) -> Outcome:
    build = scene.build
    state = state_of(build)
    owner = params.choice("owner", [SELF, *(extra.id for extra in traits.extras_in_play(build))])
    others = [out for out in state.taken_out if out != owner]
    if not params.flag("on"):
        return Outcome(f"{_owner_name(build, owner)} is back in.", state.but(taken_out=others))
    hits = [one for one in damage.open_hits(build, state) if owner in (one.victim, one.track.owner)]
    state = damage.taken_out(damage.settled(state, *hits), owner)
    return Outcome(f"{_owner_name(build, owner)} is taken out.", state)


def _chosen_hit(build: Build, state: PlayState, params: Params) -> damage.OpenHit:
    for waiting in damage.open_hits(build, state):
        if waiting.key == params.text("hit", limit=500):
            return waiting
    raise BadInput("That hit is no longer waiting.")


def _chosen_track(build: Build, state: PlayState, params: Params) -> StressTrack:
    found = tracks.tracks(build, state)
    return found[params.choice("track", found)]


def _slot_name(build: Build, slot: ConsequenceSlot) -> str:
    if slot.owner == SELF:
        return f"{slot.label} consequence"
    return f"{slot.label} consequence of {_owner_name(build, slot.owner)}"


def _owner_name(build: Build, owner: str) -> str:
    for extra in traits.extras_in_play(build):
        if extra.id == owner:
            return traits.extra_name(build, extra)
    return build.name or "The character"

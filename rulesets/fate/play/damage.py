"""Hits on a sheet: what is free to absorb one, marking it, and those left waiting."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core import BadInput, Build
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field
from rulesets.core.text import counted
from rulesets.fate.play import invokes, tracks
from rulesets.fate.play.absorbing import Box, Defender, Slot, Way, ways
from rulesets.fate.play.state import MOST, MOST_HITS, Consequence, Hit, PlayState
from rulesets.fate.play.tracks import DARK_SIDE, PHYSICAL, SELF, ConsequenceSlot, StressTrack

SHIFTS = Field("shifts", "Shifts", value=None, low=1, high=MOST)


def defender(
    build: Build, state: PlayState, track: StressTrack, boxed: bool, scenes_ago: int = 0
) -> Defender:
    """What is free for a hit on a track. One that is `boxed` can have no box.

    One from `scenes_ago` has only the boxes that were free when its scene ended.
    """
    if scenes_ago > len(state.ended_scenes):
        boxed = True
    elif scenes_ago:
        state = state.but(stress=state.ended_scenes[scenes_ago - 1])
    boxes = []
    for other in tracks.tracks(build, state).values():
        if not boxed and other.shares_hits_with(track):
            label = "box" if other.id == track.id else "the backup base’s box"
            boxes += [Box(size, other.id, label) for size in other.free]
    boxes.sort(key=lambda box: box.track != track.id)
    free = [one for one in tracks.slots(build, state).values() if one.takes(track) and not one.held]
    free.sort(key=lambda slot: not slot.track)  # one that only this track can use is spent first
    return Defender(boxes, [Slot(slot.id, slot.label, slot.absorbs) for slot in free])


def words_label(way: Way) -> str:
    """The label of the box in which a way's consequences are written, if it has any."""
    if len(way.slots) > 1:
        return "The consequences, with ; between them"
    return "The consequence" if way.slots else ""


def read_words(way: Way, params: Params) -> list[str]:
    """The words of each of a way's consequences. If there are too few, the last serve again."""
    if not way.slots:
        return []
    parts = params.text("words").split(";", len(way.slots) - 1)
    words = [part.strip() for part in parts if part.strip()]
    if not words:
        raise BadInput("Write the consequence first.")
    return words + words[-1:] * (len(way.slots) - len(words))


def marked(
    state: PlayState, way: Way, words: Sequence[str], free: int = 1, scenes_ago: int = 0
) -> PlayState:
    """The state with a way's box ticked, and its consequences written with `free` invokes each."""
    box = way.box
    if box and scenes_ago:
        ended = state.ended_scenes
        then = ended[scenes_ago - 1]
        ticked = tuple(sorted({*then.get(box.track, ()), box.size}))
        ended[scenes_ago - 1] = then | {box.track: ticked}
        state = state.with_ended_scenes(ended)
    elif box:
        state = tracks.with_boxes(state, box.track, (*state.stress.get(box.track, ()), box.size))
    written = {
        slot.id: Consequence(text=text, free=free)
        for slot, text in zip(way.slots, words, strict=True)
    }
    return state.but(consequences=state.consequences | written)


def late_note(way: Way, scenes_ago: int) -> str:
    """What to add to a way's words, so that nobody looks for a box that is not ticked."""
    return "; the box cleared with its scene" if scenes_ago and way.box else ""


def taken_out(state: PlayState, owner: str) -> PlayState:
    others = [out for out in state.taken_out if out != owner]
    return state.but(taken_out=[*others, owner])


def without_consequence(build: Build, state: PlayState, slot: ConsequenceSlot) -> PlayState:
    kept = {id: held for id, held in state.consequences.items() if id != slot.id}
    return invokes.pruned(build, state.but(consequences=kept))


# Hits that wait outside an attack


@dataclass(frozen=True, slots=True)
class OpenHit:
    """A hit that waits to be absorbed, its place in `PlayState.hits`, and the track it struck."""

    place: int
    hit: Hit
    track: StressTrack

    @property
    def key(self) -> str:
        """What a form calls it. Hits that are alike in all of this are interchangeable."""
        key = f"{self.hit.track}:{self.hit.shifts}:{int(self.hit.boxed)}"
        if self.hit.later:
            key += f":{self.hit.later}"
        return f"{key}:late" if self.hit.late else key

    @property
    def summary(self) -> str:
        return f"{self.hit.shifts} {self.track.label} to absorb"

    @property
    def victim(self) -> str:
        """Whom it would take out. A hit on the Dark Side takes out its bearer."""
        return SELF if self.track.id == DARK_SIDE else self.track.owner

    def takes_a_box_of(self, track: StressTrack) -> bool:
        return not (self.hit.boxed or self.hit.late) and track.shares_hits_with(self.track)

    def ways(self, build: Build, state: PlayState) -> list[Way]:
        hit = self.hit
        return ways(defender(build, state, self.track, hit.boxed, hit.scenes_ago), hit.shifts)


def open_hits(build: Build, state: PlayState) -> list[OpenHit]:
    """The hits that wait, the oldest first, without those whose track has since gone."""
    if not state.hits:
        return []
    found = tracks.tracks(build, state)
    return [
        OpenHit(place, hit, found[hit.track])
        for place, hit in enumerate(state.hits)
        if hit.track in found
    ]


def strike(
    build: Build, state: PlayState, hit: Hit, overflow: str = PHYSICAL
) -> tuple[PlayState, str]:
    """Tick the smallest box that takes the whole hit, or else leave the player to absorb it.

    Returns the new state, and a sentence for the log.
    """
    track = tracks.tracks(build, state)[hit.track]
    for way in ways(defender(build, state, track, hit.boxed), hit.shifts):
        if way.box and way.box.track == track.id and not way.slots:
            return marked(state, way, ()), f"{track.label}: {way.text}."
    if track.id != DARK_SIDE or not state.fallen:
        if len(state.hits) >= MOST_HITS:
            raise BadInput(f"{MOST_HITS} hits are waiting. Absorb some, or set them aside.")
        said = f"{track.label}: {counted(hit.shifts, 'shift')} to absorb."
        return state.with_hits([*state.hits, hit]), said
    # The fallen are not taken out: their best box takes what it can, and the rest rolls over.
    box = max(track.free, default=0)
    if box:
        state = tracks.with_box_ticked(state, track, box)
        said = f"{track.label}: box {box}, and"
    else:
        said = f"{track.label} is full, so"
    left = hit.shifts - box
    state, said_of_the_rest = strike(build, state, Hit(track=overflow, shifts=left))
    return state, f"{said} {left} rolls over. {said_of_the_rest}"


def settled(state: PlayState, *done: OpenHit) -> PlayState:
    places = {one.place for one in done}
    return state.with_hits([hit for place, hit in enumerate(state.hits) if place not in places])


def lessened(
    state: PlayState, waiting: OpenHit, shifts: int, by_box: bool = False
) -> tuple[PlayState, str]:
    """Take shifts off a hit that waits. Returns the new state, and a sentence for the log."""
    left = waiting.hit.shifts - shifts
    if left <= 0:
        return settled(state, waiting), "The hit is absorbed."
    hits = list(state.hits)
    hits[waiting.place] = waiting.hit.but(shifts=left, boxed=waiting.hit.boxed or by_box)
    return state.with_hits(hits), f"{counted(left, 'shift')} still to absorb."

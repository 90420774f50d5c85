"""Taking a hit: which box absorbs it, and what is left for consequences."""

from dataclasses import dataclass

from rulesets.core import BadInput, Build
from rulesets.core.text import counted
from rulesets.fate.play import invokes, tracks
from rulesets.fate.play.state import Hit, PlayState
from rulesets.fate.play.tracks import DARK_SIDE, PHYSICAL, SELF, ConsequenceSlot, StressTrack


@dataclass(frozen=True, slots=True)
class OpenHit:
    """A hit that waits to be absorbed, and the track that it struck."""

    hit: Hit
    track: StressTrack

    def takes_a_box_of(self, track: StressTrack) -> bool:
        if self.hit.boxed:
            return False
        if track.id == self.track.id:
            return True
        # A backup base's boxes can take a hit on the organization.
        return track.owner == self.track.owner and track.owner != SELF

    def takes_out(self, owner: str) -> bool:
        """Whether being taken out settles the hit. One on the Dark Side can take out its bearer."""
        return owner == self.track.owner or (owner == SELF and self.track.id == DARK_SIDE)


def open_hit(build: Build, state: PlayState) -> OpenHit | None:
    """The hit that waits to be absorbed, unless its track has since gone."""
    if state.hit is None:
        return None
    track = tracks.tracks(build, state).get(state.hit.track)
    if track is None:
        return None
    return OpenHit(state.hit, track)


def strike(
    build: Build, state: PlayState, hit: Hit, overflow: str = PHYSICAL
) -> tuple[PlayState, str]:
    """Tick the smallest box that takes the whole hit, or else leave the player to absorb it.

    Returns the new state, and a sentence for the log.
    """
    if waiting := open_hit(build, state):
        raise BadInput(f"{waiting.track.label} has an earlier hit waiting. Absorb that one first.")
    track = tracks.tracks(build, state)[hit.track]
    free = [] if hit.boxed else track.free
    if box := tracks.box_for(free, hit.shifts):
        return tracks.with_box_ticked(state, track, box), f"{track.label}: box {box}."
    if track.id != DARK_SIDE or not state.fallen:
        return state.but(hit=hit), f"{track.label}: {counted(hit.shifts, 'shift')} to absorb."
    # The fallen are not taken out: their best box takes what it can, and the rest rolls over.
    box = max(free, default=0)
    if box:
        state = tracks.with_box_ticked(state, track, box)
        said = f"{track.label}: box {box}, and"
    else:
        said = f"{track.label} is full, so"
    left = hit.shifts - box
    state, said_of_the_rest = strike(build, state, Hit(track=overflow, shifts=left))
    return state, f"{said} {left} rolls over. {said_of_the_rest}"


def absorb(state: PlayState, hit: Hit, shifts: int) -> tuple[PlayState, str]:
    """Take shifts off the hit that waits. Returns the new state, and a sentence for the log."""
    left = hit.shifts - shifts
    if left <= 0:
        return state.but(hit=None), "The hit is absorbed."
    return state.but(hit=hit.but(shifts=left)), f"{counted(left, 'shift')} still to absorb."


def without_consequence(build: Build, state: PlayState, slot: ConsequenceSlot) -> PlayState:
    kept = {id: held for id, held in state.consequences.items() if id != slot.id}
    return invokes.pruned(build, state.but(consequences=kept))

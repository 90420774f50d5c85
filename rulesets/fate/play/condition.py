"""How a character, or one of their extras, stands: in a few words, and as a share."""

from rulesets.core import Build
from rulesets.core.play import Glance
from rulesets.fate.play import damage, tracks
from rulesets.fate.play.state import state_of
from rulesets.fate.play.tracks import DARK_SIDE, SELF


def glance(build: Build, owner: str) -> Glance:
    """The Dark Side counts as the character's own, and so does any hit that waits for them."""
    state = state_of(build)
    owners = (SELF, DARK_SIDE) if owner == SELF else (owner,)
    if owner in state.taken_out:
        return Glance("Taken out", "down")
    for waiting in damage.open_hits(build, state):
        if owner in (SELF, waiting.track.owner):
            return Glance(waiting.summary, "hurt")
    slots = tracks.slots(build, state).values()
    if held := [slot for slot in slots if slot.held and slot.owner in owners]:
        return Glance(f"{held[-1].label} consequence", "hurt")
    if any(one.ticked for one in tracks.tracks(build, state).values() if one.owner in owners):
        return Glance("Stressed", "hurt")
    return Glance("Unhurt", "ok")


def vigour(build: Build, owner: str) -> float:
    """The share of its stress boxes that are free."""
    state = state_of(build)
    if owner in state.taken_out:
        return 0
    own = [track for track in tracks.tracks(build, state).values() if track.owner == owner]
    return sum(len(track.free) for track in own) / sum(track.length for track in own)

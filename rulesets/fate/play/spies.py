"""A spy network's rules: founding a backup base, purges, and paying for a roll with stress."""

from rulesets.core import Build
from rulesets.fate.play import tracks
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import PlayState

BACKUP_BASE = "stunt:backup-base"
POLICE_STATE = "stunt:police-state"
RESOURCES = "extra-skill:spies/resources"
FOUNDING_SKILLS = ("extra-skill:spies/network", RESOURCES)
FOUNDING_DIFFICULTY = 4
PURGE = "Ongoing Purge"
DEMORALIZED = "Demoralized"
PURGE_ASPECTS = (PURGE, DEMORALIZED, "Depopulated")


def with_result(state: PlayState, check: Check) -> PlayState | None:
    """The state after a roll to found a backup base, or None if play has moved on from it."""
    if state.network.backup_mark != check.mark:
        return None
    return state.but(network=state.network.but(backup_lost=check.shifts < 0))


def funding(build: Build, state: PlayState, check: Check) -> dict[str, tracks.StressTrack]:
    """The tracks whose boxes can add to this roll, by id."""
    if check.skill != RESOURCES:
        return {}
    every_track = tracks.tracks(build, paid(state, check)).values()
    return {track.id: track for track in every_track if track.owner == tracks.ORGANIZATION}


def paid(state: PlayState, check: Check) -> PlayState:
    """The state with the boxes ticked that a defence owes."""
    for track, box in check.owes:
        state = tracks.with_boxes(state, track, (*state.stress.get(track, ()), box))
    return state

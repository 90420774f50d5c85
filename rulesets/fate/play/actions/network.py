"""A spy network's backup base and purges."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.play import Outcome, Params, Scene
from rulesets.fate.play import checks, tracks
from rulesets.fate.play.actions import aspects, harm
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import PlayState, state_of
from rulesets.fate.play.tracks import BACKUP, ORGANIZATION

BACKUP_BASE, POLICE_STATE = "stunt:backup-base", "stunt:police-state"
FOUNDING_SKILLS = ("extra-skill:spies/network", "extra-skill:spies/resources")
FOUNDING_DIFFICULTY = 4
PURGE, AFTERMATHS = "Ongoing Purge", ("Demoralized", "Depopulated")


def set_backup(scene: Scene, params: Params, rng: Random) -> Outcome:
    tracks.needs(scene.build, BACKUP_BASE)
    state = state_of(scene.build)
    event = params.choice("event", ("found", "promoted", "restored"))
    network = state.network.but(backup_lost=event != "restored", backup_mark=0)
    if event == "restored":
        return Outcome("A backup base stands ready.", state.but(network=network))
    if state.network.backup_lost:
        raise BadInput("There is no backup base. Found a new one first.")
    note = "The backup base is found, and lost."
    if event == "promoted":
        state = tracks.with_boxes(state, ORGANIZATION, state.stress.get(BACKUP, ()))
        note = "The main base is destroyed, and the backup takes its place."
    return Outcome(note, tracks.with_boxes(state, BACKUP, ()).but(network=network))


def found_backup(scene: Scene, params: Params, rng: Random) -> Outcome:
    tracks.needs(scene.build, BACKUP_BASE)
    state = state_of(scene.build)
    if not state.network.backup_lost:
        raise BadInput("You have a backup base already.")
    check = checks.check_of(scene.build, state, params.choice("skill", FOUNDING_SKILLS))
    check = check.but(
        label=f"{check.label}, for a new backup base", against=FOUNDING_DIFFICULTY, purpose="backup"
    ).thrown(params, rng)
    state = state.but(network=state.network.but(backup_mark=check.mark))
    return Outcome(state=settled(state, check), roll=check.logged())


def settled(state: PlayState, check: Check) -> PlayState | None:
    if state.network.backup_mark != check.mark:
        return None
    return state.but(network=state.network.but(backup_lost=check.shifts < 0))


def purge(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, state_of(scene.build)
    tracks.needs(build, POLICE_STATE)
    slot = harm.chosen_slot(build, state, params)
    if slot.owner != ORGANIZATION or slot.held is None:
        raise BadInput("A purge replaces one of the organization's consequences. Write it first.")
    if state.network.purge:
        raise BadInput(f"There can be no new purge while “{state.network.purge}” lasts.")
    state = harm.without(build, state, slot).but(network=state.network.but(purge=PURGE))
    return Outcome(f"“{PURGE}” replaces “{slot.held.text}”.", state)


def set_purge(scene: Scene, params: Params, rng: Random) -> Outcome:
    tracks.needs(scene.build, POLICE_STATE)
    state = state_of(scene.build)
    aspect = params.choice("purge", (PURGE, *AFTERMATHS), "")
    state = aspects.pruned(scene.build, state.but(network=state.network.but(purge=aspect)))
    return Outcome(f"The organization is “{aspect}”." if aspect else "The purge is over.", state)

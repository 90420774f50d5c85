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
    sheet = state_of(scene.build)
    event = params.choice("event", ("found", "promoted", "restored"))
    network = sheet.network.but(backup_lost=event != "restored", backup_mark=0)
    if event == "restored":
        return Outcome("A backup base stands ready.", sheet.but(network=network))
    if sheet.network.backup_lost:
        raise BadInput("There is no backup base. Found a new one first.")
    note = "The backup base is found, and lost."
    if event == "promoted":
        sheet = tracks.with_boxes(sheet, ORGANIZATION, sheet.stress.get(BACKUP, ()))
        note = "The main base is destroyed, and the backup takes its place."
    return Outcome(note, tracks.with_boxes(sheet, BACKUP, ()).but(network=network))


def found_backup(scene: Scene, params: Params, rng: Random) -> Outcome:
    tracks.needs(scene.build, BACKUP_BASE)
    sheet = state_of(scene.build)
    if not sheet.network.backup_lost:
        raise BadInput("You have a backup base already.")
    check = checks.check_of(scene.build, sheet, params.choice("skill", FOUNDING_SKILLS))
    check = check.but(
        label=f"{check.label}, for a new backup base", against=FOUNDING_DIFFICULTY, purpose="backup"
    ).thrown(params, rng)
    sheet = sheet.but(network=sheet.network.but(backup_mark=check.mark))
    return Outcome(state=settled(sheet, check), roll=check.logged())


def settled(sheet: PlayState, check: Check) -> PlayState | None:
    if sheet.network.backup_mark != check.mark:
        return None
    return sheet.but(network=sheet.network.but(backup_lost=check.shifts < 0))


def purge(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, sheet = scene.build, state_of(scene.build)
    tracks.needs(build, POLICE_STATE)
    slot = harm.chosen_slot(build, sheet, params)
    if slot.owner != ORGANIZATION or slot.held is None:
        raise BadInput("A purge replaces one of the organization's consequences. Write it first.")
    if sheet.network.purge:
        raise BadInput(f"There can be no new purge while “{sheet.network.purge}” lasts.")
    sheet = harm.without(build, sheet, slot).but(network=sheet.network.but(purge=PURGE))
    return Outcome(f"“{PURGE}” replaces “{slot.held.text}”.", sheet)


def set_purge(scene: Scene, params: Params, rng: Random) -> Outcome:
    tracks.needs(scene.build, POLICE_STATE)
    sheet = state_of(scene.build)
    aspect = params.choice("purge", (PURGE, *AFTERMATHS), "")
    sheet = aspects.pruned(scene.build, sheet.but(network=sheet.network.but(purge=aspect)))
    return Outcome(f"The organization is “{aspect}”." if aspect else "The purge is over.", sheet)

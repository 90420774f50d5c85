"""A spy network's backup base and purges."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.fate.play import checks, damage, invokes, spies, tracks
from rulesets.fate.play.actions.fields import chosen_slot, needs
from rulesets.fate.play.spies import BACKUP_BASE, POLICE_STATE, PURGE
from rulesets.fate.play.state import state_of
from rulesets.fate.play.tracks import BACKUP, ORGANIZATION

ACTIONS = ActionRegistry()


@ACTIONS.action("backup")
def set_backup(scene: Scene, params: Params, rng: Random) -> Outcome:
    """The backup base is found by the enemy, promoted to the main base, or restored."""
    needs(scene.build, BACKUP_BASE)
    state = state_of(scene.build)
    event = params.choice("event", ("found", "promoted", "restored"))
    network = state.network.but(backup_lost=event != "restored", backup_mark=0)
    if event == "restored":
        return Outcome("A backup base stands ready.", state.but(network=network))
    if state.network.backup_lost:
        raise BadInput("There is no backup base. Found a new one first.")
    if event == "promoted":
        state = tracks.with_boxes(state, ORGANIZATION, state.stress.get(BACKUP, ()))
        note = "The main base is destroyed, and the backup takes its place."
    else:
        note = "The backup base is found, and lost."
    return Outcome(note, tracks.with_boxes(state, BACKUP, ()).but(network=network))


@ACTIONS.action("found-backup")
def found_backup(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Roll to set up a new backup base."""
    needs(scene.build, BACKUP_BASE)
    state = state_of(scene.build)
    if not state.network.backup_lost:
        raise BadInput("You have a backup base already.")
    check = checks.check_of(scene.build, state, params.choice("skill", spies.FOUNDING_SKILLS))
    check = check.but(
        label=f"{check.label}, for a new backup base",
        against=spies.FOUNDING_DIFFICULTY,
        purpose="backup",
    )
    check = check.thrown(params, rng)
    state = state.but(network=state.network.but(backup_mark=check.mark))
    return Outcome(state=spies.with_result(state, check), roll=check.logged())


@ACTIONS.action("purge")
def purge(scene: Scene, params: Params, rng: Random) -> Outcome:
    build = scene.build
    state = state_of(build)
    needs(build, POLICE_STATE)
    slot = chosen_slot(build, state, params)
    if slot.owner != ORGANIZATION or slot.held is None:
        raise BadInput("A purge replaces one of the organization's consequences. Write it first.")
    if state.network.purge:
        why = f"There can be no new purge while “{state.network.purge}” lasts."
        scene.refuse("One purge at a time", why)
    state = damage.without_consequence(build, state, slot)
    state = state.but(network=state.network.but(purge=PURGE))
    return Outcome(f"“{PURGE}” replaces “{slot.held.text}”.", state)


@ACTIONS.action("set-purge")
def set_purge(scene: Scene, params: Params, rng: Random) -> Outcome:
    needs(scene.build, POLICE_STATE)
    state = state_of(scene.build)
    aspect = params.choice("purge", spies.PURGE_ASPECTS, "")
    state = invokes.pruned(scene.build, state.but(network=state.network.but(purge=aspect)))
    note = f"The organization is “{aspect}”." if aspect else "The purge is over."
    return Outcome(note, state)

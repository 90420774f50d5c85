"""What passes with a round, a scene and a game session."""

from random import Random

from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.fate.play import damage, fate_points, force_effects, invokes, spies, tracks
from rulesets.fate.play.state import Roller, state_of

ACTIONS = ActionRegistry()


@ACTIONS.action("next-round")
def next_round(scene: Scene, params: Params, rng: Random) -> Outcome:
    state = state_of(scene.build)
    note = "A new round."
    running = []
    for effect in state.lasting:
        if effect.rounds is None:
            running.append(effect)
        elif effect.rounds > 0:
            running.append(effect.but(rounds=effect.rounds - 1))
        else:
            note += f" “{effect.name}” ends."
    return Outcome(note, state.but(lasting=running))


@ACTIONS.action("end-scene")
def end_scene(scene: Scene, params: Params, rng: Random) -> Outcome:
    build = scene.build
    state = state_of(build)
    every_track = tracks.tracks(build, state).values()
    kept = [track for track in every_track if track.lasting and track.ticked]
    clearing = {track.id for track in every_track if not track.lasting}
    hits = [hit.a_scene_later() if hit.track in clearing else hit for hit in state.hits]
    state = state.with_hits(hits).with_ended_scenes([state.stress, *state.ended_scenes])
    ending = "".join(f" “{effect.name}” ends." for effect in state.lasting if effect.defence)
    state = state.but(
        stress={track.id: track.ticked for track in kept},
        scenes=state.scenes + 1,
        fired={},
        earned=(),
        earned_spent=(),
        taken_out=(),
        aspects=[gained for gained in state.aspects if gained.kind not in ("scene", "boost")],
        lasting=(),
        roller=Roller(skill=state.roller.skill, against=state.roller.against),
    )
    stays = ending + "".join(f" {track.label} stays." for track in kept)
    for waiting in damage.open_hits(build, state):
        stays += f" {waiting.track.label}: {counted(waiting.hit.shifts, 'shift')} still to absorb."
    if state.casting and force_effects.lapses(state.casting):
        stays += f" {force_effects.name_of(build, state.casting.effect)} lapses, unused."
        state = state.but(casting=None)
    return Outcome(f"The scene ends, and stress clears.{stays}", invokes.pruned(build, state))


@ACTIONS.action("new-session")
def new_session(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Fate points rise to refresh. A purge gives way to its aftermath, which lasts one session."""
    build = scene.build
    state = state_of(build)
    points = max(fate_points.held(build, state), fate_points.refresh(build))
    note = f"A new session, with {counted(points, 'fate point')}."
    purge = state.network.purge
    aftermath = ""
    if purge == spies.PURGE:
        aftermath = spies.DEMORALIZED
        note += f" “{purge}” becomes “{aftermath}”."
    elif purge:
        note += f" “{purge}” is over."
    state = state.but(fate_points=points, network=state.network.but(purge=aftermath))
    return Outcome(note, invokes.pruned(build, state))

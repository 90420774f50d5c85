"""What passes with a round, a scene and a game session."""

from random import Random

from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.fate.play import tracks
from rulesets.fate.play.actions import aspects
from rulesets.fate.play.state import Roller, state_of


def next_round(scene: Scene, params: Params, rng: Random) -> Outcome:
    state = state_of(scene.build)
    running = [
        effect if effect.rounds is None else effect.but(rounds=effect.rounds - 1)
        for effect in state.lasting
        if effect.rounds != 0
    ]
    ended = "".join(f" “{effect.name}” ends." for effect in state.lasting if effect.rounds == 0)
    return Outcome(f"A new round.{ended}", state.but(lasting=running))


def end_scene(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, state_of(scene.build)
    kept = [t for t in tracks.tracks(build, state).values() if t.lasting and t.ticked]
    state = state.but(
        stress={track.id: track.ticked for track in kept},
        hit=None,
        taken_out=(),
        aspects=[gained for gained in state.aspects if gained.kind not in ("scene", "boost")],
        lasting=[effect for effect in state.lasting if effect.rounds is None],
        roller=Roller(skill=state.roller.skill, against=state.roller.against),
    )
    stays = "".join(f" {track.label} stays." for track in kept)
    return Outcome(f"The scene ends, and stress clears.{stays}", aspects.pruned(build, state))


def new_session(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, state_of(scene.build)
    points = max(aspects.fate_points(build, state), aspects.refresh(build))
    note, purge = f"A new session, with {counted(points, 'fate point')}.", state.network.purge
    after = "Demoralized" if purge == "Ongoing Purge" else ""
    if purge:
        note += f" “{purge}” " + (f"becomes “{after}”." if after else "is over.")
    state = state.but(fate_points=points, network=state.network.but(purge=after))
    return Outcome(note, aspects.pruned(build, state))

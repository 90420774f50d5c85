"""An extra's name, and a ship's details."""

from random import Random

from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.fate.play.actions.fields import needs, updated
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import traits

ACTIONS = ActionRegistry()


@ACTIONS.action("name-extra")
def rename(scene: Scene, params: Params, rng: Random) -> Outcome:
    build = scene.build
    held = {extra.id: extra for extra in traits.extras(build)}
    extra = held[params.choice("extra", held)]
    name = params.text("name", limit=100)
    note = f"{traits.extra_name(build, extra)} is now called {name or extra.name}."
    return Outcome(note, notes=build.with_note(extra.id, name).notes)


@ACTIONS.action("ship")
def set_ship(scene: Scene, params: Params, rng: Random) -> Outcome:
    needs(scene.build, f"extra:{traits.STARSHIP}")
    state = state_of(scene.build)
    ship = updated(state.ship, params.only_changed(), "scale", "lightspeed", "distance")
    return Outcome(state=state.but(ship=ship))

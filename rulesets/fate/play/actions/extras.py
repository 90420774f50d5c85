"""An extra's name, and a ship's journeys."""

from random import Random

from rulesets.core import Build
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.fate.play import tracks
from rulesets.fate.play.actions.fields import updated
from rulesets.fate.play.state import Ship, state_of
from rulesets.fate.rules import traits

SPEED = "extra-skill:starship/speed"


def travel_time(distance: int, speed: int) -> str:
    """A ship covers its Speed each day. State of an hour counts as a whole one."""
    days, hours = divmod(-(-distance * 24 // speed), 24)
    parts = [counted(n, unit) for n, unit in ((days, "day"), (hours, "hour")) if n]
    return " ".join(parts) or "No time"


def journey(build: Build, ship: Ship) -> tuple[str, str]:
    """How long the ship's distance takes, and the working or the reason that it cannot be done."""
    speed = build.rank(SPEED)
    if not ship.lightspeed:
        return "", "Only a ship that can reach lightspeed travels between systems."
    if speed < 1:
        return "", "A ship covers its Speed in a day, so it needs Speed at Average or better."
    if not ship.distance:
        return "", f"The ship covers {speed} a day. Give a distance to see the time."
    return travel_time(ship.distance, speed), f"Distance {ship.distance:,} ÷ Speed {speed} a day"


def set_ship(scene: Scene, params: Params, rng: Random) -> Outcome:
    tracks.needs(scene.build, f"extra:{traits.STARSHIP}")
    state = state_of(scene.build)
    ship = updated(state.ship, params.only_changed(), "scale", "lightspeed", "distance")
    return Outcome(state=state.but(ship=ship))


def rename(scene: Scene, params: Params, rng: Random) -> Outcome:
    build = scene.build
    held = {extra.id: extra for extra in traits.extras(build)}
    extra, name = held[params.choice("extra", held)], params.text("name", limit=100)
    note = f"{traits.extra_name(build, extra)} is now called {name or extra.name}."
    return Outcome(note, notes=build.with_note(extra.id, name).notes)

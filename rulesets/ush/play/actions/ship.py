"""Hits on the ship that the character flies, and its name."""

from random import Random

from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.resolver import settle
from rulesets.ush.play.space import Flight
from rulesets.ush.rules import traits

ACTIONS = ActionRegistry()


@ACTIONS.action("ship-hit")
def ship_hit(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Each success takes an armour point. A jink lessens only a fighter's hit."""
    flight = Flight(InPlay.of(scene))
    source = params.choice("source", ("fighter", "other"), default="fighter")
    blow = Blow(threats=(source,), successes=params.number("successes", 1, 999))
    harm = settle(blow, flight.defender)
    state = flight.damaged(harm.damage)
    left = max(flight.armour_left - harm.damage, 0)
    lost = " ".join([*harm.lines, f"{flight.name} lost {counted(harm.damage, 'armour point')}"])
    if not left:
        return Outcome(f"{lost}: shot down.", state)
    return Outcome(f"{lost}: {left} left.", state)


@ACTIONS.action("name-ship")
def name_ship(scene: Scene, params: Params, dice: Random) -> Outcome:
    name = params.text("name", limit=100)
    notes = scene.build.with_note(traits.STARSHIP, name).notes
    if not name:
        return Outcome("Unnamed the ship.", notes=notes)
    return Outcome(f"Named the ship {name}.", notes=notes)

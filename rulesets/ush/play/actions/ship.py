"""Hits on the ship that the character flies, and its name."""

from random import Random

from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.space import Flight
from rulesets.ush.rules import traits

ACTIONS = ActionRegistry()


@ACTIONS.action("ship-hit")
def ship_hit(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Each success takes an armour point. A jink lessens only a fighter's hit."""
    flight = Flight(InPlay.of(scene))
    amount = params.number("successes", 1, 999)
    why = ""
    jink = flight.bonuses.best("jink")
    if jink and amount > 1:
        source = params.choice("source", ("fighter", "other"), default="fighter")
        if source == "fighter":
            amount = max(amount - jink.amount, 1)
            why = f" after {jink.source}"
    left = max(flight.armour_left - amount, 0)
    state = flight.character.state.but(**{flight.damage_field: flight.ship.ace_armour - left})
    lost = f"{flight.name} lost {counted(amount, 'armour point')}{why}"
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

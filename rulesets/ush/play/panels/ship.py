"""The Ship tab: the ship's armour, checks and pilot schticks. The app draws its attacks."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core import Value
from rulesets.core.play import Scene
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.panels.shared import (
    Choices,
    SchtickCard,
    TabPanel,
    benched_card,
    tab_fields,
)
from rulesets.ush.play.plans import Plan
from rulesets.ush.play.space import SHOWN_RATINGS, Flight


@dataclass(frozen=True)
class StuntRow:
    """A check of one of the ship's ratings."""

    rating: str
    plan: Plan


@dataclass(frozen=True, kw_only=True)
class ShipPanel(TabPanel):
    flight: Flight
    reminders: Sequence[str]
    ratings: Sequence[Value]
    stunts: Sequence[StuntRow]
    ships: Choices
    flown: str  # empty for the character's own ship, or for none
    active: Sequence[SchtickCard]
    bench: Sequence[SchtickCard]


def panel(scene: Scene) -> ShipPanel:
    character = InPlay.of(scene)
    flight = Flight(character)
    first = f"Your own: {flight.own.name}" if flight.own else "No ship"
    flyable = [("", first), *((ship.key, ship.name) for ship in flight.ships)]
    bench = [schtick for schtick in flight.known if schtick not in flight.schticks]
    return ShipPanel(
        **tab_fields(character),
        flight=flight,
        reminders=character.reminders(flight.bonuses.tags, flight.schticks),
        ratings=[flight.rating(name) for name in SHOWN_RATINGS],
        stunts=[StuntRow(name, flight.stunt(name)) for name in flight.checks],
        ships=flyable,
        flown=flight.ship.key if flight.has_ship and not flight.in_own_ship else "",
        active=[SchtickCard(schtick=schtick, status="ready") for schtick in flight.schticks],
        bench=[benched_card(character, flight.schticks, schtick) for schtick in bench],
    )

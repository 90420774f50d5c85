"""The Ship step, for a character with the Starship merit."""

from rulesets.core.choices import Bench, Row, Section, Text, paged
from rulesets.core.lists import CARDS
from rulesets.ush.builder.sections.shared import card, filled
from rulesets.ush.models import Ship
from rulesets.ush.rules import traits
from rulesets.ush.rules.legality import barred


def sections(bench: Bench) -> list[Section]:
    build = bench.build
    found = []
    if not bench.advancing:
        name = Text(f"note:{traits.STARSHIP}", build.notes.get(traits.STARSHIP, ""), "Optional")
        found.append(Section("name", rows=(Row("ship", "Your ship's name", name),), wide=True))
    ships = [s for s in build.unbanned(Ship) if build.rank(s.id) or not barred(build, s.id)]
    listing = bench.listing("ships", ships, CARDS)
    rows = tuple(card(build, ship, _facts(ship)) for ship in listing.items)
    found += paged(listing, Section("ships", rows=rows, cards=True, wide=True))
    return filled(found)


def _facts(ship: Ship) -> dict[str, int]:
    return {
        "Thrust": ship.thrust,
        "Manoeuvrability": ship.manoeuvrability,
        "Payload": ship.payload,
        "Armour": ship.ace_armour,
    }

"""A ship's sheet, as `forum.sheet_text` writes it."""

from rulesets.core.forum import FITTINGS
from rulesets.core.importing.gear import read_hold
from rulesets.core.importing.reading import Reading
from rulesets.core.importing.source import Source


def is_ship(source: Source) -> bool:
    signed = source.game is not None and source.game.has_ships
    return signed and FITTINGS in map(str.upper, source.lines[1:])


def read_ship(source: Source, reading: Reading) -> None:
    """The figures above the fittings follow from them, so only the fittings are read."""
    game = reading.rules.ruleset
    name, *lines = source.lines
    reading.kind = "ship"
    reading.call(name)
    for typed in lines[[typed.upper() for typed in lines].index(FITTINGS) + 1 :]:
        if read_hold(reading, typed):
            continue
        label, _, rank = typed.rpartition(": ")
        traits = game.importers.ship_traits(reading.rules, label)
        named = (t for t in traits if (game.label(reading.rules, t) or "").lower() == label.lower())
        if trait := next(named, None):
            reading.hold(trait, game.parse_rank(trait, rank))
        else:
            reading.keep(typed)

"""The formats that hold an Edge of the Empire character, or the books' content."""

from rulesets.core import Rules
from rulesets.core.importers import Importers
from rulesets.core.importing import Reader
from rulesets.eote.importers import oggdude, sheet
from rulesets.eote.importers.data_set import read_data_set
from rulesets.eote.models.ships import Ship, ShipWeapon

__all__ = ["DATA_SET", "READERS", "read_data_set", "ship_traits"]

DATA_SET = "OggDude data set"
READERS = (
    Reader("Edge of the Empire sheet", sheet.likeness, sheet.read, typed=True),
    Reader("OggDude character", oggdude.likeness, oggdude.read),
)


def ship_traits(rules: Rules, label: str) -> list[str]:
    """The ids that a line of a ship's sheet might stand for."""
    return [entry.id for entry in rules.content if isinstance(entry, Ship | ShipWeapon)]


IMPORTERS = Importers(
    readers=READERS, ship_traits=ship_traits, data_set=DATA_SET, read_data_set=read_data_set
)

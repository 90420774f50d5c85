"""The formats that hold a Fate character."""

from rulesets.core.importers import Importers
from rulesets.core.importing import Reader
from rulesets.fate.importers import fari, sheet

__all__ = ["READERS"]

READERS = (
    Reader("Fate sheet", sheet.likeness, sheet.read, typed=True),
    Reader("Fari character", fari.likeness, fari.read),
)


IMPORTERS = Importers(readers=READERS)

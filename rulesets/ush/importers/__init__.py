"""The formats that hold a character for Ush's game: sheets as they are posted in a forum."""

from rulesets.core.importers import Importers
from rulesets.core.importing import Reader
from rulesets.ush.importers import sheet

__all__ = ["READERS"]

READERS = (Reader("Ush forum sheet", sheet.likeness, sheet.read, typed=True),)
IMPORTERS = Importers(readers=READERS)

"""Other tools' files and typed sheets, turned into character files. See docs/importing.md.

The app calls `convert` and `split_characters`. A game's readers use the rest of the package.
"""

from rulesets.core.importing.account import Account, Part, Stretch
from rulesets.core.importing.assignments import Assignment, Choice
from rulesets.core.importing.conversion import Conversion, convert
from rulesets.core.importing.pages import split_characters
from rulesets.core.importing.reading import Reading, Remark, Unknown
from rulesets.core.importing.source import Reader, SeveralCharacters, Source
from rulesets.core.importing.text_reader import TextReader

__all__ = [
    "Account",
    "Assignment",
    "Choice",
    "Conversion",
    "Part",
    "Reader",
    "Reading",
    "Remark",
    "SeveralCharacters",
    "Source",
    "Stretch",
    "TextReader",
    "Unknown",
    "convert",
    "split_characters",
]

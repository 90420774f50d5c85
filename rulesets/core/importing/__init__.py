"""Other tools' files and typed sheets, turned into character files. See docs/importing.md."""

from rulesets.core.importing.conversion import Conversion, convert
from rulesets.core.importing.reading import Reading, Remark, Unknown
from rulesets.core.importing.source import Reader, Source

__all__ = ["Conversion", "Reader", "Reading", "Remark", "Source", "Unknown", "convert"]

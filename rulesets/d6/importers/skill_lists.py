"""The attributes and skills of a stat block: every name that is followed by a die code."""

import re
from itertools import pairwise

from rulesets.core import BadInput
from rulesets.core.importing import Reading, markup
from rulesets.core.importing.names import guess, index, squashed
from rulesets.d6.importers.character import Rated, SourceStats, is_known, parts_of
from rulesets.d6.rules.codes import DIE

CODE = r"(?<![^\W_])(\d{1,3}) ?d(?:6(?!\d))?(?: ?\n?\+ ?\n?(\d{1,2})(?!\d| ?d\b))?(?![^\W_])"
ATTRIBUTES = {
    "attribute:dexterity": "dexterity|dex",
    "attribute:knowledge": "knowledge|know|kno",
    "attribute:mechanical": "mechanical|mech|mec",
    "attribute:perception": "perception|perc|per",
    "attribute:strength": "strength|str",
    "attribute:technical": "technical|tech|tec",
    "force-attribute:force": "the force|force",
    "force-attribute:fortitude": "fortitude",
    "force-attribute:grace": "grace",
}
MAX_NAME_WORDS = 5

_CODE = re.compile(rf"(\+ ?)?{CODE}", re.IGNORECASE)
_ASIDE = re.compile(r"\((?:[+-] ?)?\d{1,3} ?d(?![a-z])[^()]{0,200}\)", re.IGNORECASE)
_BLANK = re.compile(r"(?:[_.…] ?){2,}|[_…]")
_PROSE = re.compile(r"\b(?:he|she|they|it|him|her|his|is|was|has|had|does|when|damage)\b", re.I)
_BRACKETS = re.compile(r"\([^()]{0,200}\)")


def attribute_named(name: str) -> str:
    plain = name.strip(" .:").lower()
    return next((trait for trait, names in ATTRIBUTES.items() if plain in names.split("|")), "")


def is_prose(typed: str) -> bool:
    """Whether a line among the skills is a sentence."""
    pieces = re.split(rf"[,;•_]|\.\.|{CODE}", _BRACKETS.sub("", typed), flags=re.IGNORECASE)
    names = [piece.partition(":")[0] for piece in pieces if piece]
    return any(len(name.split()) > MAX_NAME_WORDS + 1 or _PROSE.search(name) for name in names)


def has_codes(text: str) -> bool:
    """Die codes outside brackets."""
    return bool(_CODE.search(_BRACKETS.sub("", text)))


def without_tables(rows: list[str]) -> list[str]:
    """A row of attributes above a row of their codes becomes a list."""
    found = list(rows)
    for place, (above, below) in enumerate(pairwise(rows)):
        names = above.split()
        if len(names) > 1 and all(map(attribute_named, names)):
            codes = [code[0] for code in _CODE.finditer(below)]
            if len(codes) == len(names):
                found[place] = ", ".join(map("{} {}".format, names, codes))
                found[place + 1] = ""
    return list(filter(None, found))


class SkillList:
    """Reads the stretches of text that hold die codes, remembering the attribute last named."""

    def __init__(self, stats: SourceStats, reading: Reading) -> None:
        self.stats = stats
        self.reading = reading
        self.under = ""  # the id of the attribute last named
        self.last = ""  # the skill last named
        self.within = ""  # the skill whose brackets are open

    def read(self, text: str) -> None:
        for aside in _ASIDE.findall(text):
            self.reading.keep(markup.unmasked(aside), "Beside a die code")
        text = _ASIDE.sub(" ", text)
        start = 0
        for code in _CODE.finditer(text):
            name = self._name(text[start : code.start()])
            self._take(name, int(code[2]) * DIE + int(code[3] or 0), code[0], bonus=bool(code[1]))
            start = code.end()
        self._skip(self._pieces(text[start:]))

    def _pieces(self, between: str) -> list[str]:
        """The text between two codes as a list, without the brackets that enclose codes."""
        between = _BRACKETS.sub(lambda found: re.sub("[,;]", _hide, found[0]), between)
        unpaired = _BRACKETS.sub(lambda found: "x" * len(found[0]), between)
        for mark in re.finditer("[()]", unpaired):
            self.within = self.last if mark[0] == "(" else ""
            between = f"{between[: mark.start()]},{between[mark.end() :]}"
        return re.split("[,;•]", _BLANK.sub(",", between))

    def _name(self, between: str) -> str:
        """The name that a code belongs to. Skills left blank before it are passed over."""
        *earlier, last = self._pieces(between.rstrip(" \n_.…:=-–—"))
        rows = [row.strip() for row in last.lstrip(" \n.:-–—/").split("\n") if row.strip()]
        start = self._start(rows)
        self._skip([*earlier, *rows[:start]])
        name = re.sub(r"^(?:and |skills?: ?)", "", " ".join(rows[start:]), flags=re.IGNORECASE)
        return name.strip()

    def _start(self, rows: list[str]) -> int:
        """The row on which a name starts, since it may wrap or follow blank skills."""
        first = max(len(rows) - 4, 0)
        if rows and attribute_named(rows[-1]):
            return len(rows) - 1
        for start in range(first, len(rows)):
            name, detail, _ = parts_of(" ".join(rows[start:]))
            blank = detail and start < len(rows) - 1 and self.reading.exact(rows[-1], "skill")
            if is_known(self.reading, name) and not (blank and rows[-2].endswith(":")):
                return start
        while first < len(rows) - 1 and is_known(self.reading, rows[first]):
            first += 1
        return first

    def _skip(self, pieces: list[str]) -> None:
        for row in (row for piece in pieces for row in piece.split("\n")):
            name = markup.unmasked(row.strip(" .:-–—"))
            idle = squashed(name) in ("", "skills", "attributes", "attributesandskills")
            if not idle and not is_known(self.reading, parts_of(name)[0]):
                self.reading.keep(name)

    def _take(self, name: str, pips: int, code: str, *, bonus: bool) -> None:
        attribute = attribute_named(name) or self._misspelt(name)
        if attribute in self.stats.attributes:
            shown = attribute.partition(":")[2].capitalize()
            raise BadInput(f"{shown} is given twice. Paste one character at a time.")
        if attribute:
            self.stats.attributes[attribute] = pips
            self.under = attribute
            self.last = ""
            self.within = ""
        elif not name or len(re.split("[:(]", name)[0].split()) > MAX_NAME_WORDS:
            self.reading.keep(f"{markup.unmasked(name)} {code}")
        else:
            self.stats.rated.append(Rated(name, pips, self.under, bonus, self.within))
            self.last = self.within or name

    def _misspelt(self, name: str) -> str:
        entry = guess(name, index(self.reading.content, ("attribute",)))
        if entry is None or entry.id in self.stats.attributes or is_known(self.reading, name):
            return ""
        self.reading.say("guessed", f"“{name}” was taken for {entry.name}.")
        return entry.id


def _hide(found: re.Match[str]) -> str:
    return markup.hidden(found[0])

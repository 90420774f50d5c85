"""An Edge of the Empire sheet as text: our own, or one typed like it."""

import re
from collections import Counter
from dataclasses import dataclass

from rulesets.core import BadInput
from rulesets.core.gear import CREDITS
from rulesets.core.importing import Reading, Source, markup
from rulesets.core.importing.gear import read_equipment
from rulesets.core.importing.names import squashed
from rulesets.core.text import listed
from rulesets.eote.forum import LOOSE
from rulesets.eote.importers import traits
from rulesets.eote.importers.traits import TalentCell
from rulesets.eote.models.people import Attribute, Career, Motivation, Obligation, Skill, Species
from rulesets.eote.models.talents import Power, Specialization, Talent
from rulesets.eote.rules.prices import XP
from rulesets.eote.rules.trees import Cell

_CELL = re.compile(r"(.{1,300}) ([1-9])\.([1-4])(?: \((.*)\))?")
_HEADINGS = ("characteristics", "skills", "talents", "forcepowers", "obligation")
_TOTALS = {
    squashed(key): key
    for key in (
        "wound-threshold",
        "strain-threshold",
        "soak",
        "melee-defense",
        "ranged-defense",
        "encumbrance-threshold",
        "encumbrance",
        "force-rating",
    )
}
_SIX = {"brawn", "agility", "intellect", "cunning", "willpower", "presence"}


def likeness(source: Source) -> int:
    named = {squashed(markup.labelled(typed)[0]) for typed in source.lines} & _SIX
    return len(named) if "brawn" in named else 0


def read(source: Source, reading: Reading) -> None:
    lines = source.lines
    sheet = _SheetReader(reading)
    if source.game or ":" not in lines[0]:
        reading.call(lines.pop(0))
    for typed in lines:
        sheet.read(markup.masked(typed))
    sheet.finish()


@dataclass(frozen=True)
class _TypedCell:
    """A cell of a tree as the sheet writes it, such as `Dedication 5.3 (Brawn)`."""

    row: int
    column: int
    name: str
    choice: str


class _SheetReader:
    """Takes a sheet line by line. What depends on later lines waits for `finish`."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.section = ""
        self.species = ""
        self.ratings: dict[str, int] = {}
        self.totals: dict[str, int] = {}
        self.owned: list[str] = []
        self.trees: dict[str, list[_TypedCell]] = {}

    def read(self, typed: str) -> None:
        label, text = markup.labelled(typed)
        number = markup.first_number(text)
        if squashed(label) in _HEADINGS and not text:
            self.section = squashed(label)
        elif self._field(squashed(label), text, number):
            return
        elif self.section == "skills" and number is not None:
            self._skill(label, number)
        elif self.section == "obligation" and number is not None:
            self._detailed(Obligation, label, number)
        elif self.section == "talents" and text:
            self._talents(markup.unmasked(label), text)
        elif self.section == "forcepowers" and text:
            self._power(markup.unmasked(label), text)
        else:
            self.reading.keep(markup.unmasked(typed))

    def _field(self, name: str, text: str, number: int | None) -> bool:
        """Read a line that means the same under any heading. False if it is not one."""
        reading = self.reading
        if name in _SIX and number is not None:
            self.ratings[name] = number
        elif name in _TOTALS and number is not None:
            self.totals[_TOTALS[name]] = number
        elif name in (XP, CREDITS):
            reading.credit(name, number)
        elif name == "name" and not reading.name:
            reading.call(markup.unmasked(text))
        elif name == "species":
            self.species = markup.unmasked(text)
        elif name == "career" and text:
            reading.hold(reading.entry(Career, markup.unmasked(text)).id)
        elif name in ("specialization", "specializations"):
            self.owned += map(markup.unmasked, markup.items(text))
        elif name == "motivations":
            for item in markup.items(text):
                self._detailed(Motivation, item, 1)
        elif name == "equipment":
            read_equipment(reading, markup.items(text), guessing=False)
        else:
            return False
        return True

    def _skill(self, label: str, rank: int) -> None:
        name, under = markup.bracketed(label)
        attribute = self.reading.exact(under, Attribute.kind)
        fields = {"attribute": attribute.key if attribute else "intellect"}
        self.reading.hold(self.reading.entry(Skill, markup.unmasked(name), **fields).id, rank)

    def _detailed(self, model: type[Obligation | Motivation], written: str, rank: int) -> None:
        name, detail = map(markup.unmasked, markup.bracketed(written))
        self.reading.hold(self.reading.entry(model, name).id, rank, detail)

    def _cells(self, text: str) -> list[_TypedCell]:
        found = []
        for item in markup.items(text):
            if cell := _CELL.fullmatch(item):
                name, row, column, choice = cell.groups(default="")
                found.append(_TypedCell(int(row), int(column), markup.unmasked(name), choice))
            else:
                self.reading.keep(markup.unmasked(item))
        return found

    def _talents(self, tree: str, text: str) -> None:
        if squashed(tree) != squashed(LOOSE):
            self.trees[tree] = self._cells(text)
            return
        for item in markup.items(text):
            name, choice = markup.bracketed(item)
            name, ranks = markup.counted_off(name)
            talent = self.reading.entry(Talent, markup.unmasked(name), ranked=ranks > 1)
            traits.hold_loose(self.reading, talent, ranks, self._choice(choice))

    def _choice(self, written: str) -> str:
        keys = []
        for name in markup.items(written):
            entry = self.reading.exact(name, Attribute.kind, Skill.kind)
            keys.append(entry.key if entry else markup.unmasked(name))
        return ",".join(keys)

    def _power(self, name: str, text: str) -> None:
        listed_cells = self._cells(text)[: traits.MAX_POWER_ROWS * 4]
        cells = [Cell(one.row, one.column, xp=10, name=one.name) for one in listed_cells]
        power = self.reading.entry(Power, name, **traits.power_fields(cells))
        traits.hold_power(self.reading, power, cells)

    def finish(self) -> None:
        reading = self.reading
        if missing := sorted(_SIX - self.ratings.keys()):
            names = listed([name.capitalize() for name in missing])
            raise BadInput(f"This sheet has no number for {names}, so it may be cut off.")
        if self.species:
            lowest = {key: min(max(rating, 1), 2) for key, rating in self.ratings.items()}
            reading.hold(reading.entry(Species, self.species, **lowest).id)
        for place, name in enumerate(dict.fromkeys([*self.owned, *self.trees])):
            picks = self._picks(self.trees.get(name, []))
            tree = reading.entry(Specialization, name, **traits.tree_fields(picks))
            traits.hold_tree(reading, tree, picks, first=not place)
        traits.settle(reading, self.ratings, self.totals)

    def _picks(self, cells: list[_TypedCell]) -> list[TalentCell]:
        copies = Counter(cell.name for cell in cells)
        picks = []
        for cell in cells:
            talent = self.reading.entry(Talent, cell.name, ranked=copies[cell.name] > 1)
            picks.append(
                TalentCell(cell.row, cell.column, talent, choice=self._choice(cell.choice))
            )
        return picks

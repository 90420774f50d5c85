"""A Fate sheet as text: our own, or one typed like it."""

import re

from rulesets.core.forum import EQUIPMENT, quoted
from rulesets.core.importing import Reading, Source, markup
from rulesets.core.importing.gear import read_equipment
from rulesets.core.importing.names import squashed
from rulesets.core.traits import split
from rulesets.fate.importers.character import rate, rating_in, set_fate_points, slot_for, take_stunt
from rulesets.fate.models import Extra, ExtraSkill, Skill
from rulesets.fate.rules import advancement, ladder, traits, values

_WORDS = "|".join(ladder.word(n) for n in range(ladder.LOWEST - 1, ladder.HIGHEST + 2))
_RUNG = re.compile(rf"(?:{_WORDS})(?: ?\([+−-]?\d+\))?|[+−-]\d+", re.IGNORECASE)
_BONUS = re.compile(r"\+2 to (.+)", re.IGNORECASE)
_NAME = re.compile(r'(?:"[^"]{0,400}"|[^:])+')  # up to the first colon outside quotes
_HEADINGS = ("aspects", "skills", "stunts", "inplay")
_BALANCES = {"skillpoints": advancement.POINTS, "changes": advancement.CHANGES}


def likeness(source: Source) -> int:
    labels = [markup.labelled(typed)[0] for typed in source.lines]
    rungs = sum(bool(_RUNG.fullmatch(label)) for label in labels)
    if rungs and "highconcept" in map(squashed, labels):
        return min(rungs, 4) + 1
    return 0


def read(source: Source, reading: Reading) -> None:
    lines = source.lines
    reader = _SheetReader(reading, is_ours=source.game is not None)
    if source.game or not (":" in lines[0] or squashed(lines[0]) in _HEADINGS):
        reading.call(lines.pop(0))
    for typed in lines:
        reader.read(typed)
    reader.finish()


class _SheetReader:
    """Reads a line at a time, and remembers the heading and the extra that it is under."""

    def __init__(self, reading: Reading, *, is_ours: bool) -> None:
        self.reading = reading
        self.is_ours = is_ours
        self.section = ""
        self.extra = traits.OWN
        # These two wait for `finish`, since they depend on all that is read.
        self.bonuses: list[tuple[str, str]] = []  # (skill's name, stunt's name)
        self.numbers: list[tuple[str, str]] = []  # (label, digits) of what may be derived values

    def read(self, typed: str) -> None:
        reading = self.reading
        label, text = markup.labelled(typed)
        name = squashed(label)
        if name in _HEADINGS and not text:
            self.section = name
            self.extra = traits.OWN
        elif name == "extra" and text:
            self.section = name
            self.extra = reading.entry(Extra, text).key
            reading.hold(f"extra:{self.extra}")
        elif name in ("highconcept", "trouble", "aspect"):
            slot = f"extra-aspect:{self.extra}" if self.extra else slot_for(label)
            reading.hold(slot, int(bool(text)), text)
        elif label == EQUIPMENT and self.is_ours:
            read_equipment(reading, markup.items(markup.masked(text)), guessing=False)
        elif _RUNG.fullmatch(label) and (rating := rating_in(label)) is not None:
            for skill in markup.items(markup.masked(text)):
                rate(reading, markup.unmasked(skill.rstrip(".")), rating, self.extra)
        elif not self._field(name, text):
            self._unlabelled(typed, label, text)

    def _field(self, name: str, text: str) -> bool:
        """Read a line with a known label. False if the label is not one of those."""
        reading = self.reading
        number = markup.first_number(text)
        if name == "stunt":
            self._stunt(text)
        elif name == "name" and self.extra:
            reading.notes[f"extra:{self.extra}"] = reading.fitted(text)
        elif name == "name" and not reading.name:
            reading.call(text)
        elif name == "forcesensitive":
            reading.hold(traits.SENSITIVE, int(text.lower().startswith("y")))
        elif name == "majormilestones":
            reading.hold(traits.EARLIER_MAJORS, number or 0)
        elif name == "fatepoints":
            set_fate_points(reading, number)
        elif name in _BALANCES:
            reading.credit(_BALANCES[name], number)
        else:
            return False
        return True

    def _unlabelled(self, typed: str, label: str, text: str) -> None:
        if text.isdecimal():
            self.numbers.append((label, text))
        elif self.section == "aspects":
            self.reading.hold(traits.OTHER, 1, typed)
        elif self.section == "stunts":
            self._stunt(typed)
        else:
            self.reading.keep(typed)

    def _stunt(self, typed: str) -> None:
        named = _NAME.match(typed)
        end = named.end() if named else 0
        head = markup.masked(typed[:end])
        text = typed[end + 1 :]
        name, aside = markup.bracketed(head)
        name, times = markup.counted_off(name)
        bonus = _BONUS.fullmatch(aside)
        plain = markup.unmasked(name)
        if not plain:
            self.reading.keep(typed)
            return
        own = markup.is_quotation(name) and self._borrows_a_name(plain)
        if own or bonus:
            trait = self.reading.hold(traits.CUSTOM, 1, plain, text)
        else:
            trait = take_stunt(self.reading, plain, text, times, markup.unmasked(aside))
        if bonus:
            self.bonuses.append((markup.unmasked(bonus[1]), split(trait).detail))

    def _borrows_a_name(self, name: str) -> bool:
        """Our own text quotes a custom stunt that is called like a stock one."""
        stock = self.reading.exact(name, "stunt")
        return stock is not None and quoted(stock.name) == stock.name

    def finish(self) -> None:
        """Give custom stunts their +2, and check the sheet's totals against our own."""
        reading = self.reading
        build = reading.build()
        skills = [*build.content.of(Skill).values(), *build.content.of(ExtraSkill).values()]
        keys = {squashed(traits.name(build, skill.id)): skill.key for skill in reversed(skills)}
        for skill, stunt in self.bonuses:
            if key := keys.get(squashed(skill)):
                reading.hold(f"stunt-bonus:{key}", 1, stunt)
            else:
                reading.keep(f"+2 to {skill}", stunt)
        totals = {squashed(value.label): value.id for value in values.derived(build)}
        for label, text in self.numbers:
            if squashed(label) in totals:
                reading.expect(totals[squashed(label)], markup.first_number(text))
            else:
                reading.keep(text, label)

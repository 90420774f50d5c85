"""D6 stat blocks, as people type them or paste them from a book, a wiki or a form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.core import BadInput
from rulesets.core.gear import CREDITS
from rulesets.core.importing import Reading, Source, markup
from rulesets.core.importing.gear import read_equipment
from rulesets.core.text import listed
from rulesets.d6.importers.character import SourceStats, settle
from rulesets.d6.importers.labels import (
    ATTRIBUTE,
    FORCE_SKILLS,
    GAP,
    LINES,
    MARKS,
    NOTES,
    NUMBER,
    NUMBERS,
    VALUE_END,
)
from rulesets.d6.importers.skill_lists import SkillList, has_codes, is_prose, without_tables
from rulesets.d6.models import Attribute
from rulesets.d6.rules.codes import parse_code

MAX_PARTS = 200


def likeness(source: Source) -> int:
    text = "\n".join(source.lines)
    named = {found[1][:3].lower() for found in ATTRIBUTE.finditer(text)}
    blanket = re.search(r"\ball (?:stats|attributes)(?: are)?[: ]{1,3}\d{1,2}d", text, re.I)
    score = 2 * len(named)
    if blanket:
        score += 6
    return score


@dataclass
class _Passage:
    """A stretch of text, perhaps `after` a label. `uses` are the skills that head some powers."""

    kind: str
    text: str = ""
    uses: tuple[str, ...] = ()
    after: str = ""


def read(source: Source, reading: Reading) -> None:
    typed = list(source.typed)
    if source.game:
        reading.call(typed.pop(0))
    text = markup.masked("\n".join(without_tables(typed)))
    _StatBlockReader(reading, guessing=source.game is None).read(text)


class _StatBlockReader:
    """Cuts a stat block into parts at its labels, then reads each part by its kind."""

    def __init__(self, reading: Reading, *, guessing: bool) -> None:
        self.reading = reading
        self.guessing = guessing
        self.stats = SourceStats()
        self.skills = SkillList(self.stats, reading)
        self.parts = [_Passage("head")]
        self.repeated: set[str] = set()
        self.blanket = 0
        self.ended = False  # whether anything that closes a stat block was seen

    def read(self, text: str) -> None:
        start = 0
        for mark in MARKS.finditer(text):
            self._extend(text[start : mark.start()])
            start = mark.end() if self._obey(mark) else mark.start()
            if len(self.parts) > MAX_PARTS:
                raise BadInput(f"This has over {MAX_PARTS} headings. Is it one stat block?")
        self._extend(text[start:])
        for part in self.parts:
            self._read_part(part)
        self._complete()
        settle(self.stats, self.reading)

    def _extend(self, text: str) -> None:
        """The first attribute ends the head, even in the middle of a line."""
        if self.parts[-1].kind == "head" and (first := ATTRIBUTE.search(text)):
            self.parts[-1].text += text[: first.start()]
            self.parts.append(_Passage("stats"))
            text = text[first.start() :]
        self.parts[-1].text += text

    def _obey(self, mark: re.Match[str]) -> bool:
        """Act on a label, and say whether it is used up."""
        found = {name: text for name, text in mark.groupdict().items() if text is not None}
        kind = next(iter(found))
        if kind in NUMBERS:
            return self._number(kind, found["number"], mark)
        if kind in LINES:
            return self._line(kind, found["text"].strip(" _.,;"))
        if kind == "rated":
            if self.parts[-1].kind != "stats":
                self._resume(found[kind][:3].lower())
            return False
        if kind == "sensitive":
            self.stats.sensitive = not found.get("answer", "y").lower().startswith("n")
        elif kind == "all":
            self.blanket = parse_code(found["code"])
            self.parts.append(_Passage("stats"))
        elif kind == "uses":
            self.parts.append(
                _Passage("powers", uses=tuple(re.findall(FORCE_SKILLS, found[kind].lower())))
            )
        elif kind != "unsaid":
            self.parts.append(_Passage(kind))
        return kind != "notes"

    def _resume(self, name: str) -> None:
        """A second `Strength 5D`, in a story or a list of gear, is not the attribute."""
        pattern = re.compile(rf"\b{name}[a-z]{{0,7}}{GAP}\d+ ?d", re.IGNORECASE)
        listings = (part.text for part in self.parts if part.kind == "stats")
        if name not in self.repeated and not any(map(pattern.search, listings)):
            self.parts.append(_Passage("stats"))
            return
        self.repeated.add(name)
        if len(self.repeated) > 3:
            raise BadInput("The attributes are given twice. Paste one character at a time.")

    def _number(self, kind: str, written: str, mark: re.Match[str]) -> bool:
        taken = self.reading.balances.get(kind, getattr(self.stats, kind, None)) is not None
        if taken or not self._is_label(mark):
            return False
        number = markup.first_number(written)
        if not re.fullmatch(NUMBER, written):
            self.reading.say("guessed", f"“{' '.join(mark[0].split())}” was taken as {number}.")
        if kind in ("cp", CREDITS):
            self.reading.credit(kind, number)
        else:
            setattr(self.stats, kind, number)
        self.ended = self.ended or self.parts[-1].kind != "head"
        self._break(kind)
        return True

    def _is_label(self, mark: re.Match[str]) -> bool:
        """In a story or a list of gear, “move 3 times” is only words."""
        part = self.parts[-1]
        if ":" in mark[0] or part.kind not in ("notes", "equipment"):
            return True
        leads = not part.text.strip(" ,") or part.text.endswith(("\n", "• ", ". ", "; "))
        return leads and bool(VALUE_END.match(mark.string, mark.end()))

    def _line(self, kind: str, text: str) -> bool:
        taken = self.reading.name if kind == "name" else getattr(self.stats, kind)
        before = self.parts[-1].text.rpartition("\n")[2].strip(" •")
        # `Sex: Male Species: Human` holds a label, but `Ship name: Wisp` does not.
        if taken or (before and ":" not in before and not before.endswith((".", ",", ";"))):
            return False
        if kind == "name":
            self.reading.call(markup.unmasked(text))
        else:
            setattr(self.stats, kind, markup.unmasked(text))
        self._break(kind)
        return True

    def _break(self, label: str) -> None:
        """After a label and its value, skills may go on, but a list of gear or powers has ended."""
        now = self.parts[-1].kind
        if now not in ("head", "stats"):
            now = "notes"
        self.parts.append(_Passage(now, after=label))

    def _read_part(self, part: _Passage) -> None:
        text = part.text.lstrip(" \n.,;").rstrip(" \n•")
        # A short block ends “Move: 10. Blaster rifle (5D), comlink.”
        follows_move = part.kind == "stats" and part.after == "move" and part.text.startswith(". ")
        if follows_move and not (has_codes(text) or is_prose(text)):
            part.kind = "equipment"
        if part.kind == "stats":
            self._stats(text)
        elif part.kind == "head":
            self._head(text)
        elif part.kind == "powers":
            self.stats.powers += [(name, part.uses) for name in self._powers(text)]
        elif part.kind == "expanded" and self.guessing:
            self.reading.keep(markup.unmasked(text), "Expanded powers")
        elif part.kind == "equipment":
            wrapped = len(markup.items(text, ",•")) > 1
            listing = markup.items(text, ",;•" if wrapped else ";\n")
            read_equipment(self.reading, listing, guessing=self.guessing)
        elif part.kind == "notes" and not re.fullmatch(rf"(?:{NOTES})?[:\s•]*", text, re.I):
            self.reading.keep(markup.unmasked(text))

    def _head(self, text: str) -> None:
        """The lines above the attributes: the name if none is known yet, and then notes."""
        for typed in text.split("\n"):
            row = typed.lstrip(" .,;•").rstrip(" .,:;•(–—-")
            if not row:
                continue
            if self.reading.name:
                self.reading.keep(markup.unmasked(row))
            else:
                self.reading.call(markup.unmasked(row))

    def _stats(self, text: str) -> None:
        rows = text.split("\n")
        told = [self.guessing and is_prose(row) and not ATTRIBUTE.match(row) for row in rows]
        # A paragraph after the last attribute runs on, whatever its later lines look like.
        last = max((n for n, row in enumerate(rows) if ATTRIBUTE.match(row)), default=0)
        end = next((n for n in range(last, len(rows)) if told[n]), len(rows))
        self.skills.read("\n".join(row for n, row in enumerate(rows[:end]) if not told[n]))
        self.reading.keep(
            markup.unmasked("\n".join(r for n, r in enumerate(rows) if told[n] or n >= end))
        )

    def _powers(self, text: str) -> Iterator[str]:
        """A line break may end a power's name, or fall in the middle of it."""
        for item in markup.items(text):
            named = [markup.bracketed(row.strip(" .*")) for row in item.split("\n")]
            for name, aside in named:
                self.reading.keep(markup.unmasked(aside), markup.unmasked(name))
            rows = [name for name, _ in named]
            whole = re.sub(r"^and ", "", " ".join(rows), flags=re.IGNORECASE)
            names = [whole]
            apart = any(self.reading.exact(row, "classic-power") for row in rows)
            if apart and not self.reading.exact(whole, "classic-power"):
                names = rows
            for name in names:
                if self.guessing and is_prose(name):
                    self.reading.keep(markup.unmasked(name))
                elif name and name.lower() != "none":
                    yield markup.unmasked(name)

    def _complete(self) -> None:
        every = self.reading.content.of(Attribute).values()
        missing = [attribute for attribute in every if attribute.id not in self.stats.attributes]
        names = listed([attribute.name for attribute in missing])
        if self.blanket:
            self.stats.attributes |= dict.fromkeys((a.id for a in missing), self.blanket)
        elif missing and not self.ended:
            raise BadInput(
                f"This stat block has no die code for {names}, so it may be cut off. "
                "Paste all of it. For a creature that lacks them, add a line such as “Move: 10”."
            )
        elif missing:
            self.reading.say("differs", f"The source gives no die code for {names}.")

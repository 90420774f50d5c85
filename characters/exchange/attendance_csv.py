"""The attendance grid as CSV: written safely, and read as spreadsheets and people save it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import zip_longest
from uuid import UUID

from characters.exchange.dates import date_order, find_date, has_date
from characters.queries.game_sessions import MAX_SESSIONS, TITLE_LENGTH, Grid
from rulesets.core import BadInput
from rulesets.core.text import decode

MAX_BYTES = 500_000
MAX_LINES = MAX_SESSIONS + 100
MAX_CELLS = 200_000

_TICKS = {"✓", "✔", "☑", "✅", "√"}
_PLAYED = _TICKS | {"1", "x", "y", "yes", "true", "p", "played", "present", "here", "wahr", "vrai"}
_MISSED = {"0", "n", "no", "false", "a", "missed", "absent", "✗", "✘", "❌", "☐", "falsch", "faux"}
_NEITHER = {"n/a", "#n/a", "na", "-", "–", "—", "not in the party"}
_EXPECTED = {"", "total", "totals", "sum", "at the table", "player", "character", "out of"}
_NUMBERED = re.compile(r"(?:(?:session|s)\s*#?|#)\s*(\d{1,4})\b|(\d{1,4})(?:[.,]0+)?$", re.I)

Rows = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Heading:
    text: str
    date: date | None
    number: int | None
    title: str


@dataclass(frozen=True)
class Register:
    """Each character's marks follow the `headings`. `skipped` names the rows and columns unread."""

    headings: Sequence[Heading]
    marks: Mapping[UUID, Sequence[bool | None]]
    skipped: Sequence[str]


def write_grid(grid: Grid) -> bytes:
    """Headings begin with a word, so that no spreadsheet turns them into dates of its own."""
    headings = [
        f"Session {c.number}{': ' if c.session.title else ''}{c.session.title} ({c.session.date})"
        for c in grid.columns
    ]
    written = {"played": 1, "missed": 0, "none": "n/a"}
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["Character", *headings, "Total"])
    for row in grid.rows:
        marks = (written[cell.mark] for cell in row.cells)
        name = "A private sheet" if row.private else _inert(str(row.character))
        writer.writerow([name, *marks, row.played])
    writer.writerow(["At the table", *(column.played for column in grid.columns), grid.played])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel does not read UTF-8


def _inert(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    return f"'{text}" if unicodedata.normalize("NFKC", text).startswith(tuple("=+-@")) else text


def read_grid(data: bytes, cast: Mapping[UUID, str], order: str = "") -> Register:
    """`cast` holds names by id. `order` is `dmy` or `mdy`, for dates that leave doubt."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"This file is larger than the limit of {MAX_BYTES // 1000} kB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput("This is a spreadsheet's own file. Save it as CSV and try again.")
    names = _Names(cast)
    rows = _split(decode(data))
    layouts = [layout for way in (rows, _turned(rows)) if (layout := _layout(way, names))]
    if not layouts:
        raise BadInput(
            "No attendance was found. The file needs this campaign's characters down one side, "
            "and dates or session numbers along the other."
        )
    return _read(max(layouts, key=lambda layout: layout.score), names, order)


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return " ".join(re.sub("[\u200b\ufe0f\ufeff]", "", folded).split()).lstrip("'")


class _Names:
    """Characters by their whole name or, if only one has it, by their first."""

    def __init__(self, cast: Mapping[UUID, str]) -> None:
        self.known: dict[str, list[UUID]] = {}
        for pk, name in cast.items():
            self.known.setdefault(_plain(name), []).append(pk)
        firsts = {pk: _plain(name).partition(" ")[0] for pk, name in cast.items()}
        counts = Counter(firsts.values())
        for pk, first in firsts.items():
            if counts[first] == 1 and first not in _PLAYED | _MISSED | _EXPECTED:
                self.known.setdefault(first, [pk])

    def find(self, cell: str) -> list[UUID]:
        return self.known.get(_plain(cell), []) if cell else []


def _split(text: str) -> Rows:
    """By the separator that most lines have the most of."""
    readings = []
    for separator in ",;\t|":
        try:
            reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            readings.append([row for row in reader if any(cell.strip() for cell in row)])
        except csv.Error:
            continue
    if not readings:
        raise BadInput("This file cannot be read as CSV. Look for a quotation mark left open.")
    rows = max(readings, key=lambda rows: sorted(map(len, rows))[len(rows) // 2] if rows else 0)
    rows = [[cell.strip()[:400] for cell in row] for row in rows]
    for row in rows:
        while not row[-1]:
            row.pop()
    width = max(map(len, rows), default=0)
    if max(len(rows), width) > MAX_LINES or len(rows) * width > MAX_CELLS:
        raise BadInput(f"The limit is {MAX_LINES:,} rows or columns, and {MAX_CELLS:,} cells.")
    return [row + [""] * (width - len(row)) for row in rows]


def _turned(rows: Rows) -> Rows:
    return list(zip_longest(*rows, fillvalue=""))


@dataclass(frozen=True)
class _Layout:
    header: Sequence[str]
    body: Rows
    name_column: int
    score: tuple[int, int]


def _layout(rows: Rows, names: _Names) -> _Layout | None:
    """The column with the most names, and the row that best names game sessions."""
    hits = [[n for n, cell in enumerate(column) if names.find(cell)] for column in _turned(rows)]
    if not any(hits):
        return None
    at = max(range(len(hits)), key=lambda n: len(hits[n]))

    def weight(n: int) -> tuple[int, int, int]:
        cells = [cell for place, cell in enumerate(rows[n]) if place != at]
        numbers = {cell for cell in cells if _NUMBERED.match(cell) and cell != "0"}
        dated = sum(map(has_date, cells))
        return dated, 0 if dated else len(numbers), n

    dated, numbered, top = max(map(weight, range(hits[at][0])), default=(0, 0, 0))
    body = rows[top + 1 :]
    if not dated:  # a column of dates need not come before the characters' own
        later = max(map(weight, set(range(len(rows))) - set(hits[at])), default=(0, 0, 0))
        if later[0] > numbered:
            (dated, _, top), body = later, rows
    return _Layout(rows[top], body, at, (len(hits[at]), dated)) if dated or numbered else None


def _read(layout: _Layout, names: _Names, order: str) -> Register:
    others = {n: text for n, text in enumerate(layout.header) if n != layout.name_column}
    theirs = [row for row in layout.body if names.find(row[layout.name_column])]
    # A column that nobody has a mark in is a game session still to come, or a note.
    marked = {n: text for n, text in others.items() if any(row[n] for row in theirs)}
    order = order or date_order(others.values())
    headings = {n: found for n, text in marked.items() if (found := _heading(text, order))}
    skipped = [text for n, text in others.items() if n not in headings]
    cells: dict[UUID, tuple[str, list[str]]] = {}
    for row in layout.body:
        name = row[layout.name_column]
        if not names.find(name):
            skipped += [name] if row != layout.header else []
        elif who := next((pk for pk in names.find(name) if pk not in cells), None):
            cells[who] = (name, [_mark_text(row[n]) for n in headings])
        else:
            raise BadInput(f"{name} is in the file twice. Keep one of the two.")
    used = {mark for _, marks in cells.values() for mark in marks}
    if "x" in used and used & _TICKS:
        raise BadInput("The file has both ticks and x. Write 0 or “no” for a missed session.")
    marks = {
        who: _marks(name, row, list(headings.values()), blank_is_missed=not used & _MISSED)
        for who, (name, row) in cells.items()
    }
    unread = [text[:60] for text in skipped if _plain(text).rstrip(":") not in _EXPECTED]
    return Register(list(headings.values()), marks, unread)


def _heading(text: str, order: str) -> Heading | None:
    day, rest = find_date(text, order)
    numbered = _NUMBERED.match(rest)
    if not (day or numbered):
        if re.search(r"\d", text) and not _plain(text).startswith("total"):
            raise BadInput(f"“{text[:60]}” is not a full date. Write it as in 2026-03-14.")
        return None
    title = rest[numbered.end() :] if numbered else rest
    number = int(numbered[1] or numbered[2]) if numbered else None
    return Heading(text[:60], day, number, title.strip(" :,·–-")[:TITLE_LENGTH])


@lru_cache(maxsize=64)
def _mark_text(cell: str) -> str:
    return re.sub(r"^([01])(?:[.,]0+)?(?:e\+0+)?$", r"\1", _plain(cell))


def _marks(
    name: str, row: Sequence[str], headings: Sequence[Heading], *, blank_is_missed: bool
) -> list[bool | None]:
    """In a file that only ticks, a blank after a character's first game session is a missed one."""
    for mark, heading in zip(row, headings, strict=True):
        if mark and mark not in _PLAYED | _MISSED | _NEITHER:
            raise BadInput(
                f"{name} has “{mark[:20]}” under “{heading.text}”. "
                "Write 1 for played, 0 for missed, or n/a."
            )
    days = [heading.date or date.min for heading in headings]
    places = [(day, h.number or 0) for day, h in zip(days, headings, strict=True)]
    joined = min(
        (at for at, mark in zip(places, row, strict=True) if mark in _PLAYED), default=None
    )

    def meaning(mark: str, place: tuple[date, int]) -> bool | None:
        if mark:
            return None if mark in _NEITHER else mark in _PLAYED
        return False if blank_is_missed and joined and place >= joined else None

    return list(map(meaning, row, places))

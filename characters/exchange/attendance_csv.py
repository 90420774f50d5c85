"""The attendance grid as CSV: written safely, and read as spreadsheets and people save it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import repeat, zip_longest
from statistics import median_high
from typing import NamedTuple
from uuid import UUID

from characters.exchange.dates import date_order, find_date, has_date
from characters.queries.game_sessions import MAX_SESSIONS, TITLE_LENGTH, Column, Grid
from rulesets.core import BadInput
from rulesets.core.text import decode

MAX_BYTES = 500_000
MAX_LINES = MAX_SESSIONS + 100
MAX_CELLS = 200_000
MAX_CELL_LENGTH = 400

_TICKS = {"✓", "✔", "☑", "✅", "√"}
_PLAYED = _TICKS | {"1", "x", "y", "yes", "true", "p", "played", "present", "here", "wahr", "vrai"}
_MISSED = {"0", "n", "no", "false", "a", "missed", "absent", "✗", "✘", "❌", "☐", "falsch", "faux"}
_NEITHER = {"n/a", "#n/a", "na", "-", "–", "—", "not in the party"}
_EXPECTED = {"", "total", "totals", "sum", "at the table", "player", "character", "out of"}
_NUMBERED = re.compile(r"(?:(?:session|s)\s*#?|#)\s*(\d{1,4})\b|(\d{1,4})(?:[.,]0+)?$", re.I)

Rows = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Heading:
    """A game session as a file names it: by a date, a number or both."""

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
    """The grid as a CSV file, with a row for each character."""
    headings = [_column_heading(column) for column in grid.columns]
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


def _column_heading(column: Column) -> str:
    """It begins with a word, so that no spreadsheet turns it into a date of its own."""
    session = column.session
    if session.title:
        return f"Session {column.number}: {session.title} ({session.date})"
    return f"Session {column.number} ({session.date})"


def _inert(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    if unicodedata.normalize("NFKC", text).startswith(("=", "+", "-", "@")):
        return f"'{text}"
    return text


def read_grid(data: bytes, cast: Mapping[UUID, str], order: str = "") -> Register:
    """Read a file whose characters run down one side and game sessions along the other.

    `cast` holds the campaign's names by id. `order` is `dmy` or `mdy`, for dates that leave doubt.
    """
    if len(data) > MAX_BYTES:
        raise BadInput(f"This file is larger than the limit of {MAX_BYTES // 1000} kB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput("This is a spreadsheet's own file. Save it as CSV and try again.")
    names = _Names(cast)
    rows = _split(decode(data))
    both_ways = [_layout(rows, names), _layout(_turned(rows), names)]
    layouts = [layout for layout in both_ways if layout]
    if not layouts:
        raise BadInput(
            "No attendance was found. The file needs this campaign's characters down one side, "
            "and dates or session numbers along the other."
        )
    best = max(layouts, key=lambda layout: (layout.names_found, layout.dates_found))
    return _read(best, names, order)


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    """Text for comparing: without case, invisible characters, or the apostrophe of `_inert`."""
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
        if not cell:
            return []
        return self.known.get(_plain(cell), [])


def _split(text: str) -> Rows:
    """The text as rows of one length, split by the separator that gives most lines most cells."""
    readings = []
    for separator in ",;\t|":
        try:
            reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            readings.append([row for row in reader if any(cell.strip() for cell in row)])
        except csv.Error:
            continue
    if not readings:
        raise BadInput("This file cannot be read as CSV. Look for a quotation mark left open.")
    rows = [_trimmed(row) for row in max(readings, key=_median_width)]
    width = max(map(len, rows), default=0)
    if max(len(rows), width) > MAX_LINES or len(rows) * width > MAX_CELLS:
        raise BadInput(f"The limit is {MAX_LINES:,} rows or columns, and {MAX_CELLS:,} cells.")
    for row in rows:
        row.extend(repeat("", width - len(row)))
    return rows


def _median_width(rows: Rows) -> int:
    return median_high(map(len, rows)) if rows else 0


def _trimmed(row: Sequence[str]) -> list[str]:
    """Without spaces around its cells, or empty cells at its end."""
    cells = [cell.strip()[:MAX_CELL_LENGTH] for cell in row]
    while not cells[-1]:
        cells.pop()
    return cells


def _turned(rows: Rows) -> Rows:
    """With its columns as rows."""
    return list(zip_longest(*rows, fillvalue=""))


@dataclass(frozen=True, kw_only=True)
class _Layout:
    """A way to read the file: the `header` names game sessions, and one column characters."""

    header: Sequence[str]
    body: Rows
    name_column: int
    names_found: int
    dates_found: int


class _HeaderScore(NamedTuple):
    """How well a row names game sessions. Dates beat numbers, and a later row wins a tie."""

    dates: int = 0
    numbers: int = 0
    row: int = 0


def _layout(rows: Rows, names: _Names) -> _Layout | None:
    """Find the column with the most names, and the row that best names game sessions."""
    name_column = 0
    named_rows: list[int] = []
    for column, cells in enumerate(_turned(rows)):
        found = [row for row, cell in enumerate(cells) if names.find(cell)]
        if len(found) > len(named_rows):
            name_column = column
            named_rows = found
    if not named_rows:
        return None

    header = _best_header(rows, range(named_rows[0]), name_column)
    body = rows[header.row + 1 :]
    if not header.dates:  # the dates need not come before the characters' own rows
        other_rows = set(range(len(rows))) - set(named_rows)
        anywhere = _best_header(rows, other_rows, name_column)
        if anywhere.dates > header.numbers:
            header = anywhere
            body = rows
    if not (header.dates or header.numbers):
        return None
    return _Layout(
        header=rows[header.row],
        body=body,
        name_column=name_column,
        names_found=len(named_rows),
        dates_found=header.dates,
    )


def _best_header(rows: Rows, candidates: Iterable[int], name_column: int) -> _HeaderScore:
    best = _HeaderScore()
    for row in candidates:
        cells = [cell for column, cell in enumerate(rows[row]) if column != name_column]
        dates = sum(has_date(cell) for cell in cells)
        if dates:
            score = _HeaderScore(dates=dates, row=row)
        else:
            numbers = {cell for cell in cells if _NUMBERED.match(cell) and cell != "0"}
            score = _HeaderScore(numbers=len(numbers), row=row)
        best = max(best, score)
    return best


@dataclass(frozen=True)
class _Attendee:
    """A character's row: its name as the file has it, and its cell for each game session."""

    name: str
    cells: list[str]


def _read(layout: _Layout, names: _Names, order: str) -> Register:
    headings = _headings(layout, names, order)
    attendees = _attendees(layout, names, columns=headings.keys())
    written: set[str] = set()
    for attendee in attendees.values():
        written.update(attendee.cells)
    if "x" in written and written & _TICKS:
        raise BadInput("The file has both ticks and x. Write 0 or “no” for a missed session.")
    only_ticks = written.isdisjoint(_MISSED)
    in_order = list(headings.values())
    marks = {
        who: _marks(attendee, in_order, blank_is_missed=only_ticks)
        for who, attendee in attendees.items()
    }
    return Register(in_order, marks, skipped=_skipped(layout, names, columns=headings.keys()))


def _headings(layout: _Layout, names: _Names, order: str) -> dict[int, Heading]:
    """The game sessions, by their columns."""
    texts = dict(enumerate(layout.header))
    del texts[layout.name_column]
    order = order or date_order(texts.values())
    named_rows = [row for row in layout.body if names.find(row[layout.name_column])]
    headings = {}
    for column, text in texts.items():
        # A column that nobody has a mark in is a game session still to come, or a note.
        if not any(row[column] for row in named_rows):
            continue
        if heading := _heading(text, order):
            headings[column] = heading
    return headings


def _attendees(layout: _Layout, names: _Names, columns: Collection[int]) -> dict[UUID, _Attendee]:
    """By the characters' ids. Characters that share a name take its rows in turn."""
    attendees: dict[UUID, _Attendee] = {}
    for row in layout.body:
        name = row[layout.name_column]
        called_so = names.find(name)
        if not called_so:
            continue
        without_row = [pk for pk in called_so if pk not in attendees]
        if not without_row:
            raise BadInput(f"{name} is in the file twice. Keep one of the two.")
        attendees[without_row[0]] = _Attendee(name, [_mark_text(row[column]) for column in columns])
    return attendees


def _skipped(layout: _Layout, names: _Names, columns: Collection[int]) -> list[str]:
    """What heads each column and row that was not read, apart from totals and the like."""
    skipped = []
    for column, text in enumerate(layout.header):
        if column != layout.name_column and column not in columns:
            skipped.append(text)
    for row in layout.body:
        name = row[layout.name_column]
        if not names.find(name) and row != layout.header:
            skipped.append(name)
    return [text[:60] for text in skipped if _plain(text).rstrip(":") not in _EXPECTED]


def _heading(text: str, order: str) -> Heading | None:
    """None for a column that is no game session."""
    day, title = find_date(text, order)
    number = None
    if numbered := _NUMBERED.match(title):
        number = int(numbered[1] or numbered[2])
        title = title[numbered.end() :]
    if day is None and number is None:
        if re.search(r"\d", text) and not _plain(text).startswith("total"):
            raise BadInput(f"“{text[:60]}” is not a full date. Write it as in 2026-03-14.")
        return None
    return Heading(text[:60], date=day, number=number, title=title.strip(" :,·–-")[:TITLE_LENGTH])


@lru_cache(maxsize=64)
def _mark_text(cell: str) -> str:
    """A cell for comparing. A spreadsheet may have written 1 as 1.00 or 1e+00."""
    return re.sub(r"^([01])(?:[.,]0+)?(?:e\+0+)?$", r"\1", _plain(cell))


def _marks(
    attendee: _Attendee, headings: Sequence[Heading], *, blank_is_missed: bool
) -> list[bool | None]:
    """True for played, False for missed, and None for not in the party.

    In a file that only ticks, a blank after a character's first game session is a missed one.
    """
    times = [(heading.date or date.min, heading.number or 0) for heading in headings]
    played = [time for time, cell in zip(times, attendee.cells, strict=True) if cell in _PLAYED]
    joined = min(played, default=None)
    marks: list[bool | None] = []
    for cell, heading, time in zip(attendee.cells, headings, times, strict=True):
        if cell in _PLAYED:
            marks.append(True)
        elif cell in _MISSED:
            marks.append(False)
        elif cell in _NEITHER:
            marks.append(None)
        elif cell:
            raise BadInput(
                f"{attendee.name} has “{cell[:20]}” under “{heading.text}”. "
                "Write 1 for played, 0 for missed, or n/a."
            )
        elif blank_is_missed and joined and time >= joined:
            marks.append(False)
        else:
            marks.append(None)
    return marks

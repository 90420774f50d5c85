import csv
import io
from contextlib import suppress
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from characters.exchange.attendance_csv import read_grid
from characters.models import Attendance, GameSession, LedgerEntry
from characters.operations import game_sessions
from characters.queries.game_sessions import SessionReport, Share, grid_of
from rulesets.core import BadInput
from tests.characters.views.record.pages import url
from tests.world import client_for

CAST = {1: "Zoë Vorrin", 2: "Bram"}
PLAIN = "Character,2026-03-07,2026-03-14\nZoë Vorrin,1,0\nBram,n/a,1\n"
DAYS = [date(2026, 3, 7), date(2026, 3, 14)]


def headed(first, second):
    return PLAIN.replace("2026-03-07", first).replace("2026-03-14", second).encode()


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace(",", ";").encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + PLAIN.replace(",", ";")).encode(),
        ("Attendance to 2026-03-14,,\n,,\n" + PLAIN + ",,\nTotal,1,1\n").encode(),
        PLAIN.replace(",", " , ").upper().encode(),
        PLAIN.replace(",1", ",TRUE").replace(",0", ",FALSE").replace("n/a", "").encode(),
        "Player,Name,2026-03-07,2026-03-14,Total\nA,Zoë,x,,1\nB,Bram,,x,1".encode(),
        "Date,Zoë Vorrin,Bram\n2026-03-07,yes,-\n2026-03-14,no,yes".encode(),
        "Zoë Vorrin,Bram,Date\n1.0,n/a,2026-03-07\n0.0,1.00E+00,2026-03-14".encode(),
        headed("07/03/2026", "14/03/2026"),
        headed("3/7/26", "3/14/26"),
        headed("07.03.2026", "14.03.2026"),
        headed("7-Mar-26", '"Saturday, March 14, 2026"'),
        headed("2026-03-07 00:00:00", "Session 2: 1/2/30 vision (2026-03-14)"),
        headed("2026/3/7", "Session 2 (2026 03 14)"),
        headed("46088", "46095"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    register = read_grid(data, CAST)
    assert [heading.date for heading in register.headings] == DAYS
    assert register.marks == {1: [True, False], 2: [None, True]}
    assert not register.skipped


def test_dates_that_could_be_read_either_way_are_asked_about():
    data = headed("03/04/2026", "10/04/2026")
    with pytest.raises(BadInput, match="day or the month first"):
        read_grid(data, CAST)
    assert read_grid(data, CAST, "dmy").headings[0].date == date(2026, 4, 3)
    assert read_grid(data, CAST, "mdy").headings[0].date == date(2026, 3, 4)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "No attendance was found"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"a," * 300_000, "larger than the limit"),
        (b"a," * 2000, "rows or columns"),
        (headed("2026-02-30", "2026-03-14"), "not a day of the calendar"),
        (headed("7 Mar", "2026-03-14"), "not a full date"),
        (PLAIN.replace("n/a", "late").encode(), "Bram has “late” under “2026-03-07”"),
        (PLAIN.replace(",1", ",✓").replace(",0", ",x").encode(), "both ticks and x"),
        ((PLAIN + "bram,1,1").encode(), "in the file twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(data, said):
    with pytest.raises(BadInput, match=said):
        read_grid(data, CAST)


def test_strangers_are_left_out_by_name():
    assert read_grid((PLAIN + "Old Ben,1,1").encode(), CAST).skipped == ["Old Ben"]


def test_a_date_with_no_marks_under_it_makes_no_game_session():
    register = read_grid(b"Name,2026-03-07,2026-03-14\nBram,x,", CAST)
    assert (register.marks, register.skipped) == ({2: [True]}, ["2026-03-14"])


@given(st.lists(st.sampled_from([*'\n\n,,,;"10x', "Bram", "2026-03-07", "9/9/99", "S0", "\0"])))
def test_any_file_is_read_whole_or_refused(pieces):
    with suppress(BadInput):
        register = read_grid("".join(pieces).encode(), CAST)
        assert all(len(marks) == len(register.headings) for marks in register.marks.values())


def upload(world, data):
    file = SimpleUploadedFile("attendance.csv", data)
    return client_for(world.gm).post(url(world, "attendance-import"), {"file": file}, follow=True)


def test_an_export_runs_no_formula_and_comes_back_as_it_was(world):
    party = [world.active(name=name) for name in ("=1+1", 'Zoë "Z", Jr', "Twin", "Twin")]
    for title, marks in (
        ("@Dock; nine", (True, False, None, True)),
        ("", (False, True, True, None)),
    ):
        shares = {who.pk: Share(mark) for who, mark in zip(party, marks, strict=True)}
        game_sessions.record(
            world.gm_access, SessionReport(DAYS[0], title, shares=shares), past=True
        )

    def seen():
        grid = grid_of(world.gm_access)
        cells = [[cell.mark for cell in row.cells] for row in grid.rows]
        return [(c.session.date, c.session.title) for c in grid.columns], cells

    before = seen()
    data = client_for(world.gm).get(url(world, "attendance-export")).content
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert rows[1] == ["'=1+1", "1", "0", "1"]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    for wipe in (Attendance.objects.none(), Attendance.objects.all(), GameSession.objects.all()):
        wipe.delete()
        upload(world, data)
        assert seen() == before
    assert not LedgerEntry.objects.filter(kind="award").exists()


def test_a_file_with_one_undated_new_session_changes_nothing(world):
    world.active(name="Bram")
    response = upload(world, b"Name,2026-03-07,Session 2\nBram,1,1")
    assert "Put its date in the heading" in response.content.decode()
    assert not GameSession.objects.exists()

"""Game sessions as people read them: who came, what each was given, and the attendance grid."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from uuid import UUID

from django.db.models import F, Q, QuerySet

from characters.access import Table
from characters.models import Attendance, Campaign, Character, GameSession, LedgerEntry
from characters.quoting import digest
from rulesets.core import Ruleset
from rulesets.core.build import Amounts

MAX_SESSIONS = 1000
TITLE_LENGTH = 200
TEXT_LENGTH = 20_000
FIRST_DAY, LAST_DAY = datetime.date(1970, 1, 1), datetime.date(2199, 12, 31)

# How a cell of the grid is written in forms, and read out. None: not in the party at the time.
MARKS: Mapping[str, bool | None] = {"played": True, "missed": False, "none": None}
WORDS = {"played": "played", "missed": "missed", "none": "not in the party"}


def mark_of(present: bool | None) -> str:
    return next(mark for mark, meaning in MARKS.items() if meaning is present)


@dataclass(frozen=True)
class Award:
    """Amounts, or in a game of milestones the `name` of one."""

    amounts: Amounts = field(default_factory=dict)
    name: str = ""

    def __bool__(self) -> bool:
        return bool(self.amounts or self.name)

    @property
    def is_negative(self) -> bool:
        return any(amount < 0 for amount in self.amounts.values())

    def text(self, game: Ruleset) -> str:
        given = (c for c in game.currencies if c.key in self.amounts)
        amounts = ", ".join(f"{self.amounts[c.key]:,} {c.unit}" for c in given)
        return dict(game.named_awards).get(self.name) or amounts or "nothing"


@dataclass(frozen=True)
class Share:
    """One character's part in a game session."""

    present: bool | None = None
    award: Award = Award()


@dataclass(frozen=True)
class Evening:
    """All that is written about a game session."""

    date: datetime.date
    title: str = ""
    recap: str = ""
    gm_notes: str = ""
    shares: Mapping[UUID, Share] = field(default_factory=dict)

    @property
    def stamp(self) -> str:
        """Names what a form showed, so that saving it cannot wipe out a later change."""
        shares = [(pk, asdict(self.shares[pk])) for pk in sorted(self.shares)]
        return digest(self.date, self.title, self.recap, self.gm_notes, shares)


def session_name(session: GameSession) -> str:
    return session.title or f"{session.date.day} {session.date:%b %Y}"


def standing_awards(session: GameSession) -> QuerySet[LedgerEntry]:
    return session.entries.filter(kind=LedgerEntry.Kind.AWARD, reversal=None).order_by("id")


def evening_of(session: GameSession) -> Evening:
    """Awards are read from the ledger, so corrections and undoing count."""
    came = dict(session.attendance.values_list("character", "present"))
    sums: dict[UUID, Counter[str]] = defaultdict(Counter)
    names = {}
    for entry in standing_awards(session).prefetch_related("lines"):
        names[entry.character_id] = entry.name
        if not entry.name:
            sums[entry.character_id].update({ln.currency: ln.amount for ln in entry.lines.all()})
    shares = {
        pk: Share(came.get(pk), Award({c: n for c, n in sums[pk].items() if n}, names.get(pk, "")))
        for pk in {*came, *names}
    }
    return Evening(session.date, session.title, session.recap, session.gm_notes, shares)


def cast_of(campaign: Campaign) -> QuerySet[Character]:
    """The players' characters, with those that have gone but had a part in a game session."""
    attended = Attendance.objects.filter(game_session__campaign=campaign).values("character")
    awarded = LedgerEntry.objects.filter(game_session__campaign=campaign).values("character")
    here = Q(campaign=campaign, deleted_at=None, left_at=None)
    found = Character.objects.filter(here | Q(pk__in=attended) | Q(pk__in=awarded))
    played = found.filter(kind=Character.Kind.PLAYER).exclude(status=Character.Status.DRAFT)
    return played.order_by("created_at", F("left_at").asc(nulls_last=True), "pk")


@dataclass(frozen=True)
class Column:
    session: GameSession
    number: int
    played: int

    @property
    def name(self) -> str:
        return session_name(self.session)


@dataclass(frozen=True)
class Cell:
    column: Column
    mark: str

    @property
    def word(self) -> str:
        return WORDS[self.mark]

    @property
    def following(self) -> str:
        """What selecting the cell makes it."""
        return {"played": "missed", "missed": "none", "none": "played"}[self.mark]


@dataclass(frozen=True)
class Row:
    """A `private` sheet's attendance counts, but its name is not for this reader."""

    character: Character
    private: bool
    cells: Sequence[Cell]
    played: int
    possible: int


@dataclass(frozen=True)
class Grid:
    """`columns` may be only some of the `sessions`. The totals are over all of them."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    sessions: int
    page: int
    size: int

    @property
    def played(self) -> int:
        return sum(row.played for row in self.rows)


def grid_of(table: Table, size: int = MAX_SESSIONS, page: int = 1) -> Grid:
    """The first page holds the latest game sessions."""
    cast = list(cast_of(table.campaign))
    sessions = list(table.campaign.game_sessions.defer("recap", "gm_notes"))
    found = Attendance.objects.filter(game_session__campaign=table.campaign, character__in=cast)
    marks: dict[UUID, dict[UUID, bool]] = defaultdict(dict)
    turnout: Counter[UUID] = Counter()
    for who, when, present in found.values_list("character", "game_session", "present"):
        marks[who][when] = present
        turnout[when] += present
    end = max(len(sessions) - (page - 1) * size, 0)
    columns = [Column(s, n, turnout[s.pk]) for n, s in enumerate(sessions, 1)]
    columns = columns[max(end - size, 0) : end]
    rows = [
        Row(
            who,
            not table.seat(who).views,
            [Cell(column, mark_of(marks[who.pk].get(column.session.pk))) for column in columns],
            sum(marks[who.pk].values()),
            len(marks[who.pk]),
        )
        for who in cast
    ]
    return Grid(columns, rows, len(sessions), page, size)

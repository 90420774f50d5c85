"""Game sessions as people read them: who came, what each was given, and the attendance grid."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from uuid import UUID

from django.db.models import Count, F, Q, QuerySet

from characters.access import CampaignAccess
from characters.models import Attendance, Campaign, Character, GameSession, LedgerEntry
from characters.queries.advances import digest
from rulesets.core import Ruleset
from rulesets.core.build import Amounts
from rulesets.core.gear.moves import Move, goods_of

MAX_SESSIONS = 1000
TITLE_LENGTH = 200
TEXT_LENGTH = 20_000
FIRST_DAY = datetime.date(1970, 1, 1)
LAST_DAY = datetime.date(2199, 12, 31)

# How a cell of the grid is written in forms, and read out. None: not in the party at the time.
MARKS: Mapping[str, bool | None] = {"played": True, "missed": False, "none": None}
WORDS = {"played": "played", "missed": "missed", "none": "not in the party"}
_FOLLOWING = {"played": "missed", "missed": "none", "none": "played"}
_MARKS_BY_MEANING = {meaning: mark for mark, meaning in MARKS.items()}
FEWEST_COLUMNS = 3


def mark_of(present: bool | None) -> str:
    return _MARKS_BY_MEANING[present]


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
        given = [currency for currency in game.currencies if currency.key in self.amounts]
        amounts = ", ".join(f"{self.amounts[currency.key]:,} {currency.unit}" for currency in given)
        return dict(game.named_awards).get(self.name) or amounts or "nothing"


@dataclass(frozen=True)
class Share:
    """One character's part in a game session."""

    present: bool | None = None
    award: Award = Award()


@dataclass(frozen=True)
class SessionReport:
    """All that is written about a game session."""

    date: datetime.date
    title: str = ""
    recap: str = ""
    gm_notes: str = ""
    shares: Mapping[UUID, Share] = field(default_factory=dict)

    @property
    def stamp(self) -> str:
        """A fingerprint of what a form showed, so that saving it cannot wipe out a later change."""
        shares = [(pk, asdict(self.shares[pk])) for pk in sorted(self.shares)]
        return digest(self.date, self.title, self.recap, self.gm_notes, shares)


def session_name(session: GameSession) -> str:
    return session.title or f"{session.date.day} {session.date:%b %Y}"


def standing_awards(session: GameSession) -> QuerySet[LedgerEntry]:
    """A game session's awards that have not been undone."""
    return session.entries.filter(kind=LedgerEntry.Kind.AWARD, reversal=None).order_by("id")


def standing_items(session: GameSession) -> QuerySet[LedgerEntry]:
    """The entries of the items that came with a game session's awards, and were not taken back."""
    return session.entries.filter(transfer__isnull=False, reversal=None).order_by("id")


def items_given(session: GameSession) -> dict[UUID, list[str]]:
    """Those items in words, by character."""
    given: dict[UUID, list[Move]] = defaultdict(list)
    for entry in standing_items(session).select_related("transfer"):
        assert entry.transfer is not None
        given[entry.character_id] += entry.transfer.moves
    return {who: goods_of(moves) for who, moves in given.items()}


def report_of(session: GameSession) -> SessionReport:
    """A game session as it now reads. Awards come from the ledger, so corrections count."""
    came = dict(session.attendance.values_list("character", "present"))
    sums: dict[UUID, Counter[str]] = defaultdict(Counter)
    names = {}
    for entry in standing_awards(session).prefetch_related("lines"):
        names[entry.character_id] = entry.name
        if not entry.name:
            for line in entry.lines.all():
                sums[entry.character_id][line.currency] += line.amount
    shares = {}
    for pk in {*came, *names}:
        amounts = {currency: amount for currency, amount in sums[pk].items() if amount}
        shares[pk] = Share(present=came.get(pk), award=Award(amounts, names.get(pk, "")))
    return SessionReport(
        date=session.date,
        title=session.title,
        recap=session.recap,
        gm_notes=session.gm_notes,
        shares=shares,
    )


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
    """One game session in the attendance grid, and how many `played` in it."""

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
        return _FOLLOWING[self.mark]


@dataclass(frozen=True)
class Row:
    """One character in the grid. A `private` one counts, but its name is not for this reader."""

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


def columns_for(characters: int, wanted: int, most_cells: int) -> int:
    """How many game sessions a grid shows at once. A large cast gets fewer than are wanted."""
    return min(wanted, max(most_cells // max(characters, 1), FEWEST_COLUMNS))


def grid_of(
    campaign_access: CampaignAccess,
    size: int = MAX_SESSIONS,
    page: int = 1,
    *,
    most_cells: int | None = None,
) -> Grid:
    """One page of the grid, the latest game sessions first. `most_cells` may make it narrower."""
    campaign = campaign_access.campaign
    cast = list(cast_of(campaign))
    if most_cells:
        size = columns_for(len(cast), size, most_cells)
    count = campaign.game_sessions.count()
    end = max(count - (page - 1) * size, 0)
    start = max(end - size, 0)
    sessions = list(campaign.game_sessions.defer("recap", "gm_notes")[start:end])

    attendance = Attendance.objects.filter(game_session__campaign=campaign, character__in=cast)
    marks = _marks(attendance, sessions)
    turnout = Counter(when for (_, when), present in marks.items() if present)
    columns = [
        Column(session, number, played=turnout[session.pk])
        for number, session in enumerate(sessions, start + 1)
    ]
    counted = attendance.values_list("character", "present").annotate(Count("pk"))
    totals = Counter({(who, present): times for who, present, times in counted})
    rows = []
    for who in cast:
        cells = [
            Cell(column, mark_of(marks.get((who.pk, column.session.pk)))) for column in columns
        ]
        played = totals[who.pk, True]
        missed = totals[who.pk, False]
        private = not campaign_access.to_character(who).views
        rows.append(Row(who, private=private, cells=cells, played=played, possible=played + missed))
    return Grid(columns=columns, rows=rows, sessions=count, page=page, size=size)


def _marks(
    attendance: QuerySet[Attendance], sessions: Sequence[GameSession]
) -> dict[tuple[UUID, UUID], bool]:
    """By character and game session, for the days that these game sessions span."""
    if not sessions:
        return {}
    found = attendance.filter(game_session__date__range=(sessions[0].date, sessions[-1].date))
    rows = found.values_list("character", "game_session", "present")
    return {(who, when): present for who, when, present in rows}

"""A campaign's game sessions and ledger entries in one list, newest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.core.paginator import Page
from django.db.models import Max
from django.utils import timezone

from characters.models import Campaign, Character, GameSession, LedgerEntry
from characters.queries.game_sessions import session_name
from characters.queries.ledger_history import LedgerRow, grouped

Moment = tuple[date, datetime]


@dataclass(frozen=True)
class Played:
    """`present` is for the one character that the timeline is narrowed to."""

    session: GameSession
    number: int
    present: bool | None

    @property
    def name(self) -> str:
        return session_name(self.session)


def _when(entry: LedgerEntry) -> Moment:
    return timezone.localdate(entry.created_at), entry.created_at


def _place(session: GameSession, awarded_at: datetime | None) -> Moment:
    """A game session stands with its awards, whenever they were given; or else at its date."""
    if awarded_at:
        return timezone.localdate(awarded_at), awarded_at
    return session.date, session.created_at


def events(
    campaign: Campaign, page: Page[LedgerEntry], only: Character | None
) -> Sequence[tuple[Played | None, LedgerRow | None]]:
    """A page of entries, with the game sessions that fall among them, each above its awards."""
    entries = list(page)
    marks = dict(only.attendance.values_list("game_session", "present")) if only else {}
    awards = campaign.entries.filter(kind="award").exclude(details__has_key="correction")
    awarded_at = dict(awards.values_list("game_session").annotate(Max("created_at")))
    played = campaign.game_sessions.defer("recap", "gm_notes").order_by("date", "created_at")
    waiting = [
        (
            _place(session, awarded_at.get(session.pk)),
            Played(session, number, marks.get(session.pk)),
        )
        for number, session in enumerate(played, 1)
        if not only or session.pk in marks
    ]
    waiting.sort(key=lambda pair: (pair[0], pair[1].number), reverse=True)
    if page.has_previous():
        shown_until = _when(page.paginator.object_list[page.start_index() - 2])
        waiting = [pair for pair in waiting if pair[0] < shown_until]
    found: list[tuple[Played | None, LedgerRow | None]] = []
    for row in grouped(entries):
        when = _when((row.entry, *row.alike)[-1])
        while waiting and waiting[0][0] >= when:
            found.append((waiting.pop(0)[1], None))
        found.append((None, row))
    return found + [(one, None) for _, one in waiting if not page.has_next()]

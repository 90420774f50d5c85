"""A campaign's game sessions and ledger entries in one list, newest first."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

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


class Event(NamedTuple):
    """A line of the timeline: a game session, or else a row of the ledger."""

    played: Played | None = None
    row: LedgerRow | None = None


def _when(entry: LedgerEntry) -> Moment:
    return timezone.localdate(entry.created_at), entry.created_at


def _place(session: GameSession, awarded_at: datetime | None) -> Moment:
    """A game session stands with its awards, whenever they were given; or else at its date."""
    if awarded_at:
        return timezone.localdate(awarded_at), awarded_at
    return session.date, session.created_at


def _sessions(campaign: Campaign, only: Character | None) -> list[tuple[Moment, Played]]:
    """The game sessions, or `only` those with a mark for one character, newest first."""
    marks = dict(only.attendance.values_list("game_session", "present")) if only else {}
    awards = campaign.entries.filter(kind="award").exclude(details__has_key="correction")
    awarded_at = dict(awards.values_list("game_session").annotate(Max("created_at")))
    played = campaign.game_sessions.defer("recap", "gm_notes").order_by("date", "created_at")
    found = []
    for number, session in enumerate(played, 1):
        if not only or session.pk in marks:
            moment = _place(session, awarded_at.get(session.pk))
            found.append((moment, Played(session, number, marks.get(session.pk))))
    return sorted(found, key=lambda pair: (pair[0], pair[1].number), reverse=True)


def events(campaign: Campaign, page: Page[LedgerEntry], only: Character | None) -> list[Event]:
    """A page of entries, with the game sessions that fall among them, each above its awards."""
    entries = list(page)
    waiting = _sessions(campaign, only)
    if page.has_previous():
        shown_until = _when(page.paginator.object_list[page.start_index() - 2])
        waiting = [(moment, played) for moment, played in waiting if moment < shown_until]
    found = []
    for row in grouped(entries):
        oldest = row.alike[-1] if row.alike else row.entry
        when = _when(oldest)
        while waiting and waiting[0][0] >= when:
            _, played = waiting.pop(0)
            found.append(Event(played=played))
        found.append(Event(row=row))
    if not page.has_next():
        found += [Event(played=played) for _, played in waiting]
    return found

"""The attendance grid: setting one cell, and reading many from a file. Awards stay as they are."""

import datetime
from uuid import UUID

from django.db import transaction

from characters.access import CampaignAccess
from characters.exchange.attendance_csv import Heading, Register
from characters.models import GameSession
from characters.operations.game_sessions import create_session, find_session, store_attendance
from characters.operations.locks import lock_as_gm
from characters.queries.game_sessions import SessionReport
from rulesets.core import BadInput


@transaction.atomic
def set_attendance(
    campaign_access: CampaignAccess, session_id: UUID, who: UUID, present: bool | None
) -> None:
    campaign = lock_as_gm(campaign_access)
    store_attendance(campaign, {(find_session(campaign, session_id).pk, who): present})


@transaction.atomic
def import_attendance(campaign_access: CampaignAccess, register: Register) -> int:
    """Set the cells that a file holds, and count the game sessions that had to be added."""
    campaign = lock_as_gm(campaign_access)
    known = list(campaign.game_sessions.defer("recap", "gm_notes"))
    sessions: list[GameSession] = []
    for heading in register.headings:
        session = _match(heading, known, sessions)
        if session is None:
            session = create_session(campaign, SessionReport(_date_of(heading), heading.title))
        sessions.append(session)
    marks = {}
    for who, cells in register.marks.items():
        for session, present in zip(sessions, cells, strict=True):
            marks[session.pk, who] = present
    store_attendance(campaign, marks)
    return len(set(sessions) - set(known))


def _match(
    heading: Heading, known: list[GameSession], taken: list[GameSession]
) -> GameSession | None:
    """The game session that a file's heading names, unless an earlier heading has `taken` it.

    The date decides, and the number chooses between two on one day. With no date, the number does.
    """
    fitting = []
    if heading.number and heading.number <= len(known):
        fitting.append(known[heading.number - 1])
    if heading.date:
        fitting = [session for session in fitting + known if session.date == heading.date]
    for session in fitting:
        if session not in taken:
            return session
    return None


def _date_of(heading: Heading) -> datetime.date:
    if heading.date is None:
        raise BadInput(f"“{heading.text}” is a new game session. Put its date in the heading.")
    return heading.date

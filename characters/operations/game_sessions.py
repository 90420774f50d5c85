"""Game sessions: ending one, correcting it, and attendance."""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import F

from characters.access import CampaignAccess
from characters.exchange.attendance_csv import Heading, Register
from characters.models import (
    Attendance,
    Campaign,
    Character,
    GameSession,
    LedgerEntry,
    PlayEvent,
    User,
)
from characters.operations import mail
from characters.operations.ledger import client_key, post_award, post_reversal
from characters.operations.locks import lock_as_gm, lock_characters, require_active
from characters.queries.builds import load, load_many
from characters.queries.game_sessions import (
    FIRST_DAY,
    LAST_DAY,
    MAX_SESSIONS,
    TEXT_LENGTH,
    TITLE_LENGTH,
    Award,
    SessionReport,
    Share,
    cast_of,
    report_of,
    session_name,
    standing_awards,
)
from characters.queries.renewals import place_after, place_of
from rulesets.core import BadInput
from rulesets.core.text import line, paragraphs

Marks = Mapping[tuple[UUID, UUID], bool | None]  # by game session and character


class Overtaken(BadInput):
    """Something changed after a form was opened. `stamp` names how it stands now."""

    def __init__(self, stamp: str) -> None:
        super().__init__(
            "This was changed after you opened the form. Saving again puts yours in its place."
        )
        self.stamp = stamp


def _tidied(evening: SessionReport) -> SessionReport:
    if not FIRST_DAY <= evening.date <= LAST_DAY:
        raise BadInput(f"The date must be from {FIRST_DAY.year} to {LAST_DAY.year}.")
    return replace(
        evening,
        title=line(evening.title, TITLE_LENGTH, "The title"),
        recap=paragraphs(evening.recap, TEXT_LENGTH, "The recap"),
        gm_notes=paragraphs(evening.gm_notes, TEXT_LENGTH, "The GM's notes"),
    )


def _words(evening: SessionReport) -> dict[str, object]:
    return {name: getattr(evening, name) for name in ("date", "title", "recap", "gm_notes")}


def _create(campaign: Campaign, evening: SessionReport, key: str = "") -> GameSession:
    if campaign.game_sessions.count() >= MAX_SESSIONS:
        raise BadInput(f"A campaign holds at most {MAX_SESSIONS:,} game sessions.")
    return campaign.game_sessions.create(key=client_key(key), **_words(_tidied(evening)))


def _session(campaign: Campaign, session_id: UUID) -> GameSession:
    session = campaign.game_sessions.filter(pk=session_id).first()
    if session is None:
        raise BadInput("That game session has been deleted.")
    return session


def _lock_members(campaign: Campaign, ids: Iterable[UUID]) -> dict[UUID, Character]:
    party = lock_characters(ids)
    for character in party.values():
        if character.campaign_id != campaign.pk:
            raise BadInput(f"{character} has left this campaign, so its awards cannot change.")
    return party


def _mark(campaign: Campaign, marks: Marks) -> None:
    if not {who for _, who in marks} <= set(cast_of(campaign).values_list("pk", flat=True)):
        raise BadInput("One of those characters is no longer in this campaign.")
    sessions = {when for when, _ in marks}
    held = Attendance.objects.filter(game_session__in=sessions)
    rows = held.values_list("pk", "game_session", "character")
    replaced = [pk for pk, when, who in rows if (when, who) in marks]
    for start in range(0, len(replaced), 500):  # SQLite limits the values in one query
        held.filter(pk__in=replaced[start : start + 500]).delete()
    Attendance.objects.bulk_create(
        Attendance(game_session_id=when, character_id=who, present=present)
        for (when, who), present in marks.items()
        if present is not None
    )
    campaign.game_sessions.filter(pk__in=sessions).update(revision=F("revision") + 1)


@transaction.atomic
def record(
    campaign_access: CampaignAccess, evening: SessionReport, key: str = "", *, past: bool = False
) -> GameSession:
    """End a game session and give its awards. A `past` one is only written down."""
    campaign, key = lock_as_gm(campaign_access), client_key(key)
    if done := campaign.game_sessions.filter(key=key).first():
        return done
    session, shares = _create(campaign, evening, key), evening.shares
    _mark(campaign, {(session.pk, who): share.present for who, share in shares.items()})
    if past:
        return session
    # An award of nothing still ends the game session, which some games' limits count from.
    counts = not campaign.game.named_awards
    due = [who for who, share in shares.items() if share.award or (share.present and counts)]
    fields = {"actor": campaign_access.user, "game_session": session}
    for who, loaded in load_many(_lock_members(campaign, due).values()).items():
        require_active(loaded.character)
        award = shares[who].award
        post_award(loaded, award.amounts, award.name, session.pk.hex, bonus=False, **fields)
    PlayEvent.objects.filter(character__in=due, undoable=True).update(undoable=False)
    mail.tell_of_session(session, campaign_access.user)
    return session


@transaction.atomic
def correct(
    campaign_access: CampaignAccess, session_id: UUID, evening: SessionReport, stamp: str
) -> GameSession:
    """Make a game session read as `evening`. Each changed award is a new entry in the ledger."""
    campaign = lock_as_gm(campaign_access)
    session, evening = _session(campaign, session_id), _tidied(evening)
    was = report_of(session)
    before = {who: was.shares.get(who, Share()) for who in evening.shares}
    changed = {who: share for who, share in evening.shares.items() if share != before[who]}
    if not changed and _words(evening) == _words(was):
        return session
    if stamp != was.stamp:
        raise Overtaken(was.stamp)
    campaign.game_sessions.filter(pk=session.pk).update(
        revision=F("revision") + 1, **_words(evening)
    )
    _mark(campaign, {(session.pk, who): share.present for who, share in changed.items()})
    owed = [who for who, share in changed.items() if share.award != before[who].award]
    for who, character in _lock_members(campaign, owed).items():
        _correct_award(
            session, character, before[who].award, changed[who].award, campaign_access.user
        )
    session.refresh_from_db()
    return session


@transaction.atomic
def record_over(
    campaign_access: CampaignAccess, session_id: UUID, evening: SessionReport, stamp: str
) -> None:
    """Correct a game session from a form for a new one, whose blanks erase no words."""
    was = _session(lock_as_gm(campaign_access), session_id)
    filled = replace(
        evening,
        title=evening.title or was.title,
        recap=evening.recap or was.recap,
        gm_notes=evening.gm_notes or was.gm_notes,
    )
    correct(campaign_access, session_id, filled, stamp)


def _correct_award(
    session: GameSession, character: Character, old: Award, new: Award, gm: User
) -> None:
    game, given = character.game, standing_awards(session).filter(character=character)
    if new.is_negative:
        raise BadInput(f"{character} cannot have less than 0 from a game session.")
    reason = f"Corrected from {old.text(game)} to {new.text(game)}."
    replaced = list(given) if old.name else []
    amounts = Counter(new.amounts)
    amounts.subtract(old.amounts)
    # Only the latest game session can still be ended, and only once for each character.
    ends = session == session.campaign.game_sessions.last() and given.count() == len(replaced)
    details: dict[str, int] = {"correction": True}
    if replaced:
        details["counts_at"] = place_of(replaced[0])
        if replaced[0].details.get("missed"):
            details["missed"] = True
    elif new.name and (later := place_after(session, character.pk)):
        details |= {"counts_at": later, "missed": True}
    fields = {"actor": gm, "game_session": session, "reason": reason, "details": details}
    # The new milestone comes first, so that what was bought with the old one is paid for.
    if new.name or not replaced:
        post_award(load(character), amounts, new.name, client_key(""), bonus=not ends, **fields)
    _take_back(replaced, {character.pk: character}, gm, reason)


def _take_back(
    awards: Iterable[LedgerEntry], party: Mapping[UUID, Character], gm: User, reason: str
) -> None:
    for entry in reversed(list(awards)):
        loaded = load(party[entry.character_id])
        try:
            post_reversal(entry, loaded, loaded, actor=gm, reason=reason)
        except BadInput as error:
            raise BadInput(f"{loaded.character}: {error}") from None


@transaction.atomic
def delete(campaign_access: CampaignAccess, session_id: UUID) -> None:
    """Undo a game session's awards and remove it. Its entries stay in each character's history."""
    campaign = lock_as_gm(campaign_access)
    for session in campaign.game_sessions.filter(pk=session_id):
        awards = list(standing_awards(session))
        party = _lock_members(campaign, (entry.character_id for entry in awards))
        reason = f"The game session “{session_name(session)}” was deleted."
        _take_back(awards, party, campaign_access.user, reason)
        session.entries.update(game_session=None)
        session.delete()


@transaction.atomic
def set_attendance(
    campaign_access: CampaignAccess, session_id: UUID, who: UUID, present: bool | None
) -> None:
    """One cell of the grid. Awards stay as they are."""
    campaign = lock_as_gm(campaign_access)
    _mark(campaign, {(_session(campaign, session_id).pk, who): present})


@transaction.atomic
def import_attendance(campaign_access: CampaignAccess, register: Register) -> int:
    """Set the cells that a file holds, and count the game sessions that had to be added."""
    campaign = lock_as_gm(campaign_access)
    known = list(campaign.game_sessions.defer("recap", "gm_notes"))
    sessions: list[GameSession] = []
    for heading in register.headings:
        session = _match(heading, known, sessions)
        if session is None:
            session = _create(campaign, SessionReport(_date_of(heading), heading.title))
        sessions.append(session)
    marks = {
        (session.pk, who): present
        for who, cells in register.marks.items()
        for session, present in zip(sessions, cells, strict=True)
    }
    _mark(campaign, marks)
    return len(set(sessions) - set(known))


def _match(
    heading: Heading, known: list[GameSession], taken: list[GameSession]
) -> GameSession | None:
    """By date and then number, since a day may hold two; by number alone if there is no date."""
    numbered = known[heading.number - 1 : heading.number] if heading.number else []
    fitting = [s for s in numbered + known if s.date == heading.date] if heading.date else numbered
    return next((session for session in fitting if session not in taken), None)


def _date_of(heading: Heading) -> datetime.date:
    if heading.date is None:
        raise BadInput(f"“{heading.text}” is a new game session. Put its date in the heading.")
    return heading.date

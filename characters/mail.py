"""E-mail notices, for those who asked. They leave after the commit, and never fail an operation."""

import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse

from characters.models import AdvanceRequest, Campaign, GameSession, Membership, User

log = logging.getLogger(__name__)

# A thread of its own, so that a slow mail server holds up no page.
SENDER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="mail")


def ask_to_confirm(user: User, link: str) -> bool:
    """Unlike a notice it leaves at once, so that the page can say whether it went."""
    text = render_to_string("accounts/confirm_email.txt", {"user": user, "link": link})
    return _deliver(EmailMessage("Confirm your address for Holosheet", text, to=[user.email]))


def tell_of_request(request: AdvanceRequest) -> None:
    """Tell the GMs of a request that waits for them."""
    if settings.EMAIL_ENABLED and request.campaign and request.is_pending:
        gms = _members(request.campaign).filter(role=Membership.Role.GM)
        subject = f"{request.character} has a request for you"
        body = f"{request.requested_by} asks for: {_wish(request)}.\n\n{request.note}"
        _tell((gm.user for gm in gms), request.campaign, subject, body, request.get_absolute_url())


def tell_of_answer(request: AdvanceRequest) -> None:
    """Tell a player what someone else decided."""
    if settings.EMAIL_ENABLED and request.campaign and request.unread:
        status = request.get_status_display()
        body = f"{status} by {request.decided_by}: {_wish(request)}.\n\n{request.answer}"
        subject = f"{status}: {request.character}"
        _tell([request.requested_by], request.campaign, subject, body, request.get_absolute_url())


def tell_of_session(session: GameSession, gm: User) -> None:
    if settings.EMAIL_ENABLED:
        others = (member.user for member in _members(session.campaign).exclude(user=gm))
        subject = f"Game session recorded: {session.title or session.date}"
        body = f"{gm} has recorded the game session of {session.date}.\n\n{session.recap}"
        path = reverse("game-session", args=[session.campaign_id, session.pk])
        _tell(others, session.campaign, subject, body, path)


def tell_of_news(users: Iterable[User], campaign: Campaign, text: str, path: str) -> None:
    if settings.EMAIL_ENABLED:
        _tell(users, campaign, text.partition(". ")[0], text, path or reverse("inbox"))


def _members(campaign: Campaign) -> QuerySet[Membership]:
    return campaign.memberships.filter(left_at=None).select_related("user")


def _wish(request: AdvanceRequest) -> str:
    last_steps = {line["trait"]: line["label"] for line in request.quote.get("lines", ())}
    return ", ".join(last_steps.values()) or request.get_kind_display().lower()


def _tell(users: Iterable[User], campaign: Campaign, subject: str, body: str, path: str) -> None:
    link = f"{settings.SITE_URL}{path}" if settings.SITE_URL else ""
    footer = "To stop these notices, open the campaign's People page."
    text = "\n\n".join(filter(None, (body.strip(), link, footer)))
    heading = " ".join(f"[{campaign}] {subject}".split())
    letters = [
        EmailMessage(heading, text, to=[user.email])
        for user in users
        if user.wants_email and user.email and user.email_confirmed and not user.deleted_at
    ]
    if letters:
        transaction.on_commit(lambda: SENDER.submit(_send, letters), robust=True)


def _send(letters: Iterable[EmailMessage]) -> None:
    for letter in letters:
        _deliver(letter)


def _deliver(letter: EmailMessage) -> bool:
    try:
        return bool(letter.send())
    except Exception:  # whatever one address does, the others still get theirs
        log.exception("An e-mail could not be sent.")
        return False

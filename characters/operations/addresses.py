"""E-mail addresses, and the links that confirm them. Notices go only to a confirmed address."""

import hashlib
from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.utils import timezone

from characters.models import User
from characters.operations import rate_limits

LINKS_LAST = timedelta(days=3)
_SALT = "confirm an e-mail address"


def set_email(user: User, email: str) -> bool:
    """Store an address, or none. Says whether it is a new one, which needs confirming."""
    changed = email.lower() != user.email.lower()
    user.email = email
    fields = ["email"]
    if changed:
        user.email_confirmed = False
        user.email_link_sent_at = None
        fields += ["email_confirmed", "email_link_sent_at"]
    user.save(update_fields=fields)
    return changed and bool(email)


def _digest(email: str) -> str:
    """Stands for an address in links and counts, which therefore do not give it away."""
    return hashlib.sha256(email.lower().encode()).hexdigest()[:32]


@transaction.atomic
def new_token(user: User, network_address: str) -> str:
    """The secret part of a link to the user's present address. It may raise `TooOften`."""
    rate_limits.count(rate_limits.CONFIRMATIONS, network_address)
    rate_limits.count(rate_limits.CONFIRMATIONS_TO_ONE, _digest(user.email))
    return signing.dumps([user.pk, _digest(user.email)], salt=_SALT)


def note_link_sent(user: User) -> None:
    User.objects.filter(pk=user.pk, email=user.email).update(email_link_sent_at=timezone.now())


def holder_of(token: str) -> User | None:
    """The user that a link is for, unless it has expired or their address has changed since."""
    try:
        pk, digest = signing.loads(token, salt=_SALT, max_age=LINKS_LAST)
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=pk, deleted_at=None).first()
    if user and _digest(user.email) == digest:
        return user
    return None


def confirm(user: User) -> None:
    """Confirm the address that `user` was read with, if it is still theirs."""
    User.objects.filter(pk=user.pk, email=user.email).update(email_confirmed=True)

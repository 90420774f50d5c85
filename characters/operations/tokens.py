"""Personal API tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from characters.busy import unless_busy
from characters.models import ApiToken, User
from rulesets.core import BadInput
from rulesets.core.text import line

MOST_TOKENS = 20


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue(user: User, name: str) -> str:
    """A new token, which is never shown again."""
    if user.tokens.filter(revoked_at=None).count() >= MOST_TOKENS:
        raise BadInput(f"The limit is {MOST_TOKENS} tokens. Revoke one first.")
    token = f"holo_{secrets.token_urlsafe(32)}"
    user.tokens.create(name=line(name, 100, "The name"), digest=_digest(token))
    return token


def revoke(user: User, token_id: int) -> None:
    user.tokens.filter(pk=token_id, revoked_at=None).update(revoked_at=timezone.now())


def revoke_all(user: User) -> int:
    """Returns how many were still live."""
    return user.tokens.filter(revoked_at=None).update(revoked_at=timezone.now())


def revocation_notice(count: int) -> str:
    """What to tell someone whose new password revoked this many tokens."""
    if count == 1:
        return "1 API token was revoked."
    if count:
        return f"{count} API tokens were revoked."
    return "There were no API tokens to revoke."


def bearer_of(token: str) -> User | None:
    """The user whose live token this is. Its use is noted at most once an hour."""
    live = ApiToken.objects.filter(digest=_digest(token), revoked_at=None, user__is_active=True)
    now = timezone.now()
    for found in live.select_related("user"):
        if found.used_at is None or now - found.used_at > timedelta(hours=1):
            with unless_busy():
                ApiToken.objects.filter(pk=found.pk).update(used_at=now)
        return found.user
    return None

"""Whose things a browser is keeping: unsent changes are for their own user alone."""

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from characters.models import User

FORMER_OWNER = "former_owner"  # in the session: the guest that this account has absorbed


def owner_token(user: User) -> str:
    """Names a user to the browser, and means nothing to another installation at this address."""
    return salted_hmac("outbox", f"{user.pk} {user.date_joined.timestamp()}").hexdigest()[:20]


def owners_of(request: HttpRequest) -> list[str]:
    """The visitor's token, and then that of the guest that they were."""
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return []
    former = request.session.get(FORMER_OWNER)
    return [owner_token(user), former] if former else [owner_token(user)]


def sent_for_someone_else(request: HttpRequest) -> bool:
    """Whether a page that was drawn for one user is sending under another's session, or none."""
    claimed = request.headers.get("X-Outbox-Owner")
    return bool(claimed) and claimed not in owners_of(request)

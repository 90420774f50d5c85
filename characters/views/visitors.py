"""What several views do for a visitor: sign them in, make them a guest, confirm their address."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest
from django.urls import reverse

from characters.access import SignInNeeded
from characters.middleware.owners import FORMER_OWNER, owner_token
from characters.models import User
from characters.operations import account_deletion, accounts, addresses, mail, rate_limits
from characters.operations.rate_limits import TooOften
from characters.presenters.links import link_to
from characters.views.replies import address_of

BACKEND = "django.contrib.auth.backends.ModelBackend"


def sign_in_as(request: HttpRequest, user: User) -> None:
    """If the visitor was a guest, the account takes over the guest's characters."""
    visitor = request.user
    guest_token = None
    if isinstance(visitor, User) and visitor.is_guest:
        guest_token = owner_token(visitor)
        accounts.absorb_guest(visitor, user)
    login(request, user, BACKEND)
    if guest_token:
        request.session[FORMER_OWNER] = guest_token


def user_or_new_guest(request: HttpRequest) -> User:
    if isinstance(request.user, User):
        return request.user
    if settings.INVITATION_ONLY:
        raise SignInNeeded
    rate_limits.count(rate_limits.NEW_GUESTS, address_of(request))
    account_deletion.clear_stale(most=5)
    guest = accounts.create_guest()
    secret = request.META.get("CSRF_COOKIE")
    login(request, guest, BACKEND)
    # So the forms that Back brings up still work. Signing in to an account does change the token.
    if secret:
        request.META["CSRF_COOKIE"] = secret
    return guest


def send_link(request: HttpRequest, user: User) -> None:
    """Send the link that confirms the user's address, and tell the next page how that went."""
    if not settings.EMAIL_ENABLED:
        return
    try:
        token = addresses.new_token(user, address_of(request))
    except TooOften as error:
        messages.error(request, f"No link was sent to {user.email}. {error}")
        return
    link = link_to(request, reverse("confirm-email", args=[token]))
    mail.ask_to_confirm(user, link.url)
    messages.success(
        request,
        f"A link to confirm {user.email} is on its way. If it cannot be sent, your inbox here will "
        "say so.",
    )

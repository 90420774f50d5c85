"""Confirming an e-mail address."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from characters import access
from characters.models import User
from characters.operations import addresses, mail
from characters.operations.rate_limits import TooOften
from characters.presenters.links import link_to
from characters.views.replies import address_of, back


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


@require_POST
def send_again(request: HttpRequest) -> HttpResponse:
    user = access.account(request.user)
    if not settings.EMAIL_ENABLED:
        messages.error(request, "This installation sends no e-mail.")
    elif not user.email:
        messages.error(request, "Your account has no address to confirm.")
    elif user.email_confirmed:
        messages.success(request, f"{user.email} is already confirmed.")
    else:
        send_link(request, user)
    return back(request, reverse("account"))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners open links, so only the page's button confirms."""
    holder = addresses.holder_of(token)
    if holder and request.method == "POST":
        addresses.confirm(holder)
        return redirect("confirm-email", token)
    return render(request, "accounts/confirm_email.html", {"holder": holder})

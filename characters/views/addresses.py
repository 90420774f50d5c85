"""Confirming an e-mail address."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters import access
from characters.operations import addresses
from characters.views.replies import back, form_page
from characters.views.visitors import send_link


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
@form_page
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners open links, so only the page's button confirms."""
    holder = addresses.holder_of(token)
    if holder and request.method == "POST":
        addresses.confirm(holder)
        return redirect("confirm-email", token)
    return render(request, "accounts/confirm_email.html", {"holder": holder})

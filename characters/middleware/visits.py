"""What every visit needs: a live session, the visitor's time zone, and a way to sign in."""

from collections.abc import Callable
from datetime import tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone

from characters.access import SignInNeeded
from characters.middleware.owners import sent_for_someone_else
from characters.middleware.presses import typed_words
from characters.models import User
from characters.operations.accounts import note_visit
from characters.operations.rate_limits import TooOften


def _signed_out() -> HttpResponse:
    return HttpResponse("Sign in again to go on.", status=401, content_type="text/plain")


def _zone_of(request: HttpRequest) -> tzinfo:
    """The browser's time zone, which it names in a cookie, or else the installation's."""
    name = request.COOKIES.get("zone", "")
    return ZoneInfo(name) if name in _known_zones() else timezone.get_default_timezone()


@cache
def _known_zones() -> set[str]:
    return available_timezones()


class VisitMiddleware:
    """Keeps a visitor's session alive, uses their time zone, and sends a stranger to sign in."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if isinstance(request.user, User) and note_visit(request.user):
            request.session.modified = True
        if sent_for_someone_else(request):
            return _signed_out()
        with timezone.override(_zone_of(request)):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooOften):
            page = render_to_string("accounts/too_often.html", {"reason": str(error)}, request)
            return HttpResponse(page, status=429, headers={"Retry-After": str(error.seconds)})
        if not isinstance(error, SignInNeeded):
            return None
        if request.headers.get("HX-Request"):
            return _signed_out()
        if request.method == "GET":
            return redirect_to_login(request.get_full_path())
        if typed_words(request):
            return render(request, "accounts/signed_out.html", status=401)
        messages.error(request, "That was not done, as it needs an account. Sign in and try again.")
        return redirect("login")

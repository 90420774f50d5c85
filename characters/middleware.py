from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string

from characters.access import SignInNeeded
from characters.models import User
from characters.operations.accounts import note_visit
from characters.operations.rates import TooOften


class VisitMiddleware:
    """Keeps a returning visitor's session alive, and sends a stranger to sign in."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if isinstance(request.user, User) and note_visit(request.user):
            request.session.modified = True
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooOften):
            context, wait = {"reason": str(error)}, {"Retry-After": str(error.seconds)}
            page = render_to_string("accounts/too_often.html", context, request)
            return HttpResponse(page, status=429, headers=wait)
        if not isinstance(error, SignInNeeded):
            return None
        if request.headers.get("HX-Request"):
            return HttpResponse("Sign in again to go on.", status=401, content_type="text/plain")
        if request.method == "GET":
            return redirect_to_login(request.get_full_path())
        return redirect("login")

"""Accounts that were renamed because an older account had the same name, apart from its case.

They go on signing in under the name that they know, and are told of the new one.
"""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest, HttpResponse

from characters.models import User
from characters.operations import accounts


class FormerNameBackend(ModelBackend):
    """Where a name may mean several accounts, the password says which."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        users = User.objects.called(username or "")
        if password is None or not any(user.former_name for user in users):
            return None
        for user in users:
            if user.check_password(password) and self.user_can_authenticate(user):
                return user
        return None


class NewNameMiddleware:
    """Tells a renamed user once, on the next whole page, even if they never sign in again."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        user = request.user
        if isinstance(user, User) and user.new_name_unread and _wants_a_page(request):
            messages.info(
                request,
                f"Your name is now {user.username}, because an older account had the same name. "
                f"You can still sign in as {user.former_name}, and nothing else has changed.",
            )
            accounts.mark_new_name_read(user)
        return self.get_response(request)


def _wants_a_page(request: HttpRequest) -> bool:
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")

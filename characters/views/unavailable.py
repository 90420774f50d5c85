"""The 503 answer. It never uses the database, so it knows nothing of who is asking."""

import logging
import sys
from collections.abc import Callable

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from characters.api.errors import PREFIX, error_reply
from characters.busy import Busy, DatabaseAway, busy_from
from characters.middleware.presses import typed_words

TURNED_AWAY = "holosheet.busy"  # in the WSGI environment: a `Busy` from the server itself


def _fields_to_resend(request: HttpRequest) -> list[tuple[str, str]]:
    """A form's fields, or none if a page cannot hold them all: it has a file or a password."""
    try:
        if request.FILES or any("password" in name for name in request.POST):
            return []
        return [(name, value) for name, values in request.POST.lists() for value in values]
    except (SuspiciousOperation, MultiPartParserError, BadRequest):
        return []


def _page(request: HttpRequest, busy: Busy) -> str:
    """It leaves out presses.js, which would put a good CSRF token in another site's form."""
    context = {
        "reason": str(busy),
        "sent": request.method == "POST",
        "in_doubt": isinstance(busy, DatabaseAway),
        "typed": typed_words(request),
        "fields": _fields_to_resend(request),
    }
    return render_to_string("503.html", context)


def unavailable(request: HttpRequest, busy: Busy) -> HttpResponse:
    if request.path_info.startswith(PREFIX):
        response = error_reply(503, str(busy))
    elif "HX-Request" in request.headers or request.path_info == "/healthz":
        response = HttpResponse(f"{busy}\n", "text/plain; charset=utf-8", status=503)
    else:
        response = HttpResponse(_page(request, busy), status=503)
    response["Retry-After"] = str(busy.retry_after)
    response["Content-Length"] = str(len(response.content))
    add_never_cache_headers(response)
    return response


class BusyMiddleware:
    """Answers for views. What other middleware raises goes to the two handlers below."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if busy := request.META.get(TURNED_AWAY):
            return unavailable(request, busy)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        busy = busy_from(error)
        if busy is None:
            return None
        if isinstance(busy, DatabaseAway):
            logging.getLogger(__name__).warning("The database failed", exc_info=error)
        return unavailable(request, busy)


def server_error(request: HttpRequest) -> HttpResponse:
    if busy := busy_from(sys.exception()):
        return unavailable(request, busy)
    return defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django calls it a bad request when a session cannot be saved, whatever the cause."""
    if busy := busy_from(exception):
        return unavailable(request, busy)
    return defaults.bad_request(request, exception)

"""A press takes effect once, however often a browser sends it.

Every form that writes carries a `key`, which stays the same through a double tap, a reload and
Back. A press is that key with the address and all the fields. The first to arrive is carried out,
and any repeat is led to its result. Live pages do not come this way: their edits are absolute
values, and their actions are keyed in the operation.
"""

import hashlib
import json
import secrets
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.messages.storage.fallback import FallbackStorage
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.core.files.uploadedfile import UploadedFile
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.encoding import escape_uri_path

from characters.busy import busy_from
from characters.models import Press
from characters.operations import presses

REPEATED = "You had already sent that, so it was not done a second time."
KEY_FIELDS = ("key", "award-key", "grant-key")  # programs may send the longer two
NOT_CONTENT = ("csrfmiddlewaretoken", "touched")
PROSE_FIELDS = (
    *("name", "title", "about", "summary", "body", "recap", "gm_notes"),
    *("story", "secret", "text", "note", "notes", "answer", "reason"),
)
WAITS = (0, 0.1, 0.2, 0.4, 0.8)  # seconds before each look at a press that is being carried out
TOOK_EFFECT = "Content-Location"  # on a page that answers a press in place of a redirect
UNRECORDED = "unrecorded-press"  # a cookie
UNRECORDED_FOR = 24 * 3600  # seconds


def _named(*parts: object) -> str:
    return salted_hmac("press", json.dumps(parts), algorithm="sha256").hexdigest()


def _file_digest(upload: "UploadedFile[bytes]") -> str:
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    upload.seek(0)
    return digest.hexdigest()


def _key(request: HttpRequest) -> str:
    return next((request.POST[name] for name in KEY_FIELDS if request.POST.get(name)), "")


def _form_key(request: HttpRequest) -> str:
    return _named(request.user.pk, _key(request), request.path)


def press_key(request: HttpRequest) -> str:
    """Names this press, for an operation to tell a repeat by. It is empty if there is no key."""
    if not _key(request):
        return ""
    fields = sorted(pair for pair in request.POST.lists() if pair[0] not in NOT_CONTENT)
    files = []
    for _, uploads in request.FILES.lists():
        files += [_file_digest(upload) for upload in uploads]
    return _named(_form_key(request), request.GET.urlencode(), fields, files)


def next_key(request: HttpRequest | None) -> str:
    """The key for a form on the page that answers this request.

    A preview or a warning gets the same one each time, so that it too survives Back and a reload.
    """
    return getattr(request, "claimed_press", "")[:32] or secrets.token_hex(16)


def earlier_result(request: HttpRequest) -> str:
    """Where this same form led when it was sent before, with other things typed in it."""
    if not _key(request):
        return ""
    done = Press.objects.filter(form=_form_key(request)).exclude(result="")
    return done.order_by("-created_at").values_list("result", flat=True).first() or ""


def typed_words(request: HttpRequest) -> str:
    """What a person wrote in a form, to hand back where the form cannot be shown again."""
    try:
        written = [request.POST.get(name, "").strip() for name in PROSE_FIELDS]
    except (SuspiciousOperation, MultiPartParserError, BadRequest):
        return ""
    return "\n\n".join(filter(None, written))


class Messages(FallbackStorage):
    """Django's messages, noting whether this request has reported a refusal."""

    refused = False

    def add(self, level: int, message: Any, extra_tags: Any = "") -> None:
        self.refused = self.refused or level >= messages.ERROR
        super().add(level, message, extra_tags)


def _result_of(request: HttpRequest, response: HttpResponse) -> str:
    """The page that shows what a press did, or nothing if it did not take effect."""
    if getattr(messages.get_messages(request), "refused", False):
        return ""
    if isinstance(response, HttpResponseRedirect):
        return response.url
    return response.get(TOOK_EFFECT, "")


class Outcome(NamedTuple):
    """How a claimed press ended. It has a `result` if it took effect."""

    claimed: str
    ended_at: str
    press_id: str = ""
    form: str = ""
    result: str = ""

    def record(self) -> None:
        if self.result:
            presses.finish(self.press_id, self.form, self.result)
        presses.release(self.claimed, datetime.fromisoformat(self.ended_at))


def _record_or_keep(request: HttpRequest, response: HttpResponse, outcome: Outcome) -> None:
    """If the database has gone, the browser keeps the outcome, and brings it with a repeat.

    Otherwise the repeat would find a claim with no result, and wait for it or do it all again.
    """
    try:
        outcome.record()
    except Error as error:
        if not busy_from(error):
            raise
        response.set_signed_cookie(
            UNRECORDED,
            json.dumps(outcome),
            max_age=UNRECORDED_FOR,
            path=escape_uri_path(request.path),
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )


class PressMiddleware:
    """Claims a press before its view runs, and records afterwards where it led."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if claimed := getattr(request, "claimed_press", ""):
            outcome = Outcome(claimed, timezone.now().isoformat())
            if result := _result_of(request, response):
                # Named again, as the press may have made its sender a guest.
                outcome = outcome._replace(
                    press_id=press_key(request), form=_form_key(request), result=result
                )
            _record_or_keep(request, response, outcome)
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.method != "POST" or "HX-Request" in request.headers:
            return None
        if request.path.startswith("/api/") or not (press_id := press_key(request)):
            return None
        if kept := request.get_signed_cookie(UNRECORDED, None, max_age=UNRECORDED_FOR):
            Outcome(*json.loads(kept)).record()
        for wait in WAITS:
            time.sleep(wait)
            first = presses.claim(press_id, _form_key(request))
            if first is None:
                request.claimed_press = press_id  # type: ignore[attr-defined]
                return None
            if first.result:
                messages.warning(request, REPEATED)
                return HttpResponseRedirect(first.result)
        return render(request, "pages/under_way.html", status=409)

"""Every error under /api/v1/ is JSON, whether a call refused or Django never reached one."""

import json
from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import BaseModel, Field

from characters.api.keys import KeyReused
from characters.api.schemas import Finding, finding
from characters.operations.editing import Stale
from characters.operations.rate_limits import TooOften
from characters.queries.fights import NotHere
from rulesets.core import BadInput
from rulesets.core.file import MAX_BYTES
from rulesets.core.ledger import Refusal
from rulesets.core.overruling import RuleRefusal

PREFIX = "/api/v1/"

# What each status means. It is the reply's own sentence too, where nothing more is known.
MEANINGS = {
    400: "The request, or the JSON in its body, cannot be read.",
    401: "Send a live token as Authorization: Bearer TOKEN.",
    403: "That is not yours to change.",
    404: "There is no such thing, or it is not shared with you.",
    405: "This address does not take that method. The Allow header lists those that it does.",
    408: "The body stopped arriving, so nothing was done.",
    409: "The key was used for a different call, or the draft's revision is out of date.",
    413: f"The body is over the limit of {MAX_BYTES // 2**20} MB.",
    422: "Refused: a field is wrong, or the rules do not allow it.",
    429: "Too many calls. The Retry-After header gives the seconds to wait.",
    500: "Something went wrong on the server. A call with a key can safely be sent again.",
    503: "The server or its database is busy. Wait for the seconds in the Retry-After header, "
    "and send the call again with the same key.",
}

# The exceptions that `refuse` answers.
REFUSALS = (
    BadInput,
    ValidationError,
    AuthenticationError,
    HttpError,
    PermissionDenied,
    Http404,
    TooOften,
)


class Error(BaseModel):
    error: str = Field(description="Why, as a sentence.")
    problems: list[Finding] = Field(default_factory=list, description="Where the rules refused.")
    rules: list[str] = Field(
        default_factory=list,
        description="The rules of play that refused. A GM may send them in the field `overrule`.",
    )


def error_reply(status: int, sentence: str = "", **more: Any) -> HttpResponse:
    return JsonResponse({"error": sentence or MEANINGS[status], **more}, status=status)


def refuse(request: HttpRequest, error: Any) -> HttpResponse:
    if isinstance(error, Stale | KeyReused):
        return error_reply(409, str(error))
    if isinstance(error, Refusal):
        return error_reply(422, str(error), problems=[*map(finding, error.problems)])
    if isinstance(error, RuleRefusal):
        return error_reply(422, str(error), rules=[breach.rule for breach in error.breaches])
    if isinstance(error, ValidationError):
        first = error.errors[0]
        return error_reply(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}.")
    if isinstance(error, AuthenticationError):
        return error_reply(401)
    if isinstance(error, HttpError):
        cause = error.__cause__
        return error_reply(error.status_code, str(cause if isinstance(cause, BadInput) else error))
    if isinstance(error, PermissionDenied):
        return error_reply(403)
    if isinstance(error, Http404 | NotHere):
        return error_reply(404)
    if isinstance(error, TooOften):
        reply = error_reply(429, str(error))
        reply["Retry-After"] = str(error.seconds)
        return reply
    return error_reply(422, str(error))


def _is_too_large(request: HttpRequest) -> bool:
    try:
        return len(request.body) > MAX_BYTES
    except RequestDataTooBig:
        return True


class JsonErrorsMiddleware:
    """Puts JSON in place of Django's error pages, and keeps their status and headers."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(PREFIX):
            return self.get_response(request)
        if request.method == "POST" and _is_too_large(request):
            return error_reply(413)
        response = self.get_response(request)
        is_json = response.get("Content-Type", "").startswith("application/json")
        if response.status_code >= 400 and not is_json:
            sentence = MEANINGS.get(response.status_code, f"{response.reason_phrase}.")
            response.content = json.dumps({"error": sentence})
            response["Content-Type"] = "application/json"
            response["Content-Length"] = str(len(response.content))
        return response

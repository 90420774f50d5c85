"""Authentication, parsing and errors."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from ninja.security import HttpBearer

from characters.api import campaigns, characters, dice, requests
from characters.api.schemas import finding
from characters.models import User
from characters.operations.editing import Stale
from characters.operations.tokens import bearer_of
from rulesets.core import BadInput
from rulesets.core.file import read_json
from rulesets.core.ledger import Refusal


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = bearer_of(token)
        if user:
            request.user = user
        return user


class LimitedParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return read_json(request.body)


api = NinjaAPI(
    title="Holosheet",
    version="1",
    description="Send a personal token as `Authorization: Bearer TOKEN`. An error is "
    '`{"error": "a sentence"}`, with `problems` where the rules refused.',
    urls_namespace="api",
    auth=Token(),
    parser=LimitedParser(),
    docs_url=None,
)
for module in (characters, requests, campaigns, dice):
    api.add_router("", module.router)


def _refuse(request: HttpRequest, error: Any) -> HttpResponse:
    body: dict[str, Any] = {"error": str(error)}
    status = 409 if isinstance(error, Stale) else 422
    if isinstance(error, Refusal):
        body["problems"] = [finding(problem) for problem in error.problems]
    elif isinstance(error, ValidationError):
        first = error.errors[0]
        body["error"] = f"{'.'.join(map(str, first['loc']))}: {first['msg']}."
    elif isinstance(error, AuthenticationError):
        body["error"], status = "Send a live token as Authorization: Bearer TOKEN.", 401
    elif isinstance(error, HttpError):
        cause = error.__cause__
        body["error"] = str(cause if isinstance(cause, BadInput) else error)
        status = error.status_code
    elif isinstance(error, PermissionDenied):
        body["error"], status = "That is not yours to change.", 403
    elif isinstance(error, Http404):
        body["error"], status = "There is no such thing, or it is not shared with you.", 404
    return api.create_response(request, body, status=status)


for kind in (BadInput, ValidationError, AuthenticationError, HttpError, PermissionDenied, Http404):
    api.add_exception_handler(kind, _refuse)

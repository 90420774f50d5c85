"""Each URL is tried by each role, with data that a role who is let in can succeed with."""

import pkgutil
from copy import deepcopy
from importlib import import_module

import pytest
from django.contrib.messages import ERROR, get_messages
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from tests.characters.views import roles
from tests.characters.views.roles import ROLES, Stage
from tests.characters.views.rules.homebrew_forms import fields_of
from tests.world import api_client, client_for

LET_IN = "let in"
TURNED_AWAY = "turned away"
NOT_OFFERED = "not offered"
ROUTES = [
    route
    for module in pkgutil.iter_modules(roles.__path__)
    for route in import_module(f"{roles.__name__}.{module.name}").ROUTES
]


def url_names(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            yield from url_names(pattern.url_patterns, inner)
        else:
            yield f"{prefix}{pattern.name}"


def test_every_url_is_in_the_table():
    assert set(url_names(get_resolver().url_patterns)) == {route.name for route in ROUTES}


def errors_in(reply):
    return [str(one) for one in get_messages(reply.wsgi_request) if one.level >= ERROR]


def to_sign_in(reply):
    """Whether the visitor is told to sign in first. Some successes also end on that page."""
    if reply.status_code != 302 or not reply.url.startswith(reverse("login")):
        return False
    return "?next=" in reply.url or bool(errors_in(reply))


def fault_in(reply, expected):
    """Why a reply is no success, or nothing."""
    if errors := errors_in(reply):
        return f"refused: {errors}"
    if reply.status_code not in expected:
        return f"status {reply.status_code}"
    return ""


class Visit:
    """One role at one route. `get` and `post` say what became of it."""

    def __init__(self, stage, route, role, url):
        self.route = route
        self.role = role
        self.url = url
        user = stage.users[role]
        self.client = api_client(user) if route.api else client_for(user)

    def get(self):
        with CaptureQueriesContext(connection) as queries:
            reply = self.client.get(self.url)
        if refusal := self._refusal(reply, queries):
            return refusal
        while reply.status_code == 302 and not fault_in(reply, [302]):
            reply = self.client.get(reply.url)
        return fault_in(reply, [200]) or LET_IN

    def post(self, data):
        url = self.url
        if self.route.leads_to_form:
            url = self.client.get(url).url
        kind = {"content_type": "application/json"} if self.route.api else {}
        with CaptureQueriesContext(connection) as queries:
            reply = self.client.post(url, deepcopy(data), **kind)
        if refusal := self._refusal(reply, queries):
            return refusal
        has_content = self.route.api or self.route.answers_with_page
        if fault := fault_in(reply, [200, 201] if has_content else [302]):
            return fault
        if self.route.writes and not self._has_written(queries):
            return "nothing was written"
        return LET_IN

    def _has_written(self, queries):
        """Not counting the note, made on any call to the API, of when its token was used."""
        statements = [query["sql"].lstrip() for query in queries]
        if self.route.api:
            statements = [sql for sql in statements if "apitoken" not in sql]
        return any(sql.startswith(("INSERT", "UPDATE", "DELETE")) for sql in statements)

    def _refusal(self, reply, queries):
        if reply.status_code == 405:
            return NOT_OFFERED
        told_no = self.role in self.route.told_no and errors_in(reply)
        if not (told_no or to_sign_in(reply) or reply.status_code in (401, 403, 404)):
            return ""
        return "turned away, after a write" if self._has_written(queries) else TURNED_AWAY


def outcomes(stage, route, url, send):
    """By role. Each visit is rolled back."""
    found = {}
    for role in ROLES:
        with transaction.atomic():
            found[role] = send(Visit(stage, route, role, url))
            transaction.set_rollback(True)
    return found


def assert_lets_in(allowed, found):
    if allowed is None:
        assert set(found.values()) <= {NOT_OFFERED, TURNED_AWAY}
    else:
        assert found == {role: LET_IN if role in allowed else TURNED_AWAY for role in ROLES}


def form_at(stage, route, url):
    """The fields as they are first shown, without the key that would make each post a press."""
    role = "gm" if "gm" in route.post else "owner"
    fields = fields_of(client_for(stage.users[role]).get(url, follow=True))
    return {name: value for name, value in fields.items() if name != "key"}


@pytest.mark.django_db
@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_a_url_lets_in_just_its_roles(route, settings):
    settings.EMAIL_ENABLED = True
    stage = Stage()
    url = reverse(route.name, args=route.args(stage), query=route.query_on(stage))
    assert_lets_in(route.get, outcomes(stage, route, url, Visit.get))

    data = route.data(stage)
    if route.fills_form:
        data = form_at(stage, route, url) | data
    assert_lets_in(route.post, outcomes(stage, route, url, lambda visit: visit.post(data)))

"""Errors are JSON, and every reply is one that the OpenAPI document lists."""

import json
import re

import jsonschema
import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from characters import access
from characters.operations import rate_limits, tokens
from tests.characters.views.roles import Stage
from tests.characters.views.roles.api import ROUTES
from tests.world import api_client

CALLS = [
    pytest.param(route, method, id=f"{method} {route.name}")
    for route in ROUTES
    for method in ("get", "post")
    if route.api and getattr(route, method)
]
AN_ID = "[0-9a-f-]{36}"


@pytest.fixture
def document(db, client):
    return client.get("/api/v1/openapi.json").json()


def operation_at(document, method, url):
    for path, methods in document["paths"].items():
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", path), url):
            return methods[method]
    raise AssertionError(f"{url} is not in the document")


def assert_listed(document, operation, reply):
    assert reply["Content-Type"].startswith("application/json")
    listed = operation["responses"][str(reply.status_code)]["content"]["application/json"]
    jsonschema.validate(reply.json(), listed["schema"] | {"components": document["components"]})


def strict_client(user):
    """Like a real program, it has no CSRF token and sees a crash as a reply."""
    bearer = {"Authorization": f"Bearer {tokens.issue(user, 'Tests')}"}
    return Client(enforce_csrf_checks=True, raise_request_exception=False, headers=bearer)


@pytest.mark.parametrize(("route", "method"), CALLS)
def test_every_reply_of_a_call_is_in_the_document(document, route, method):
    stage = Stage()
    url = reverse(route.name, args=route.args(stage))
    operation = operation_at(document, method, url)
    seen = set()
    body = route.data(stage)

    asked = route.query_on(stage)

    def call(user, address=url, query=asked, bodies=(body,)):
        with transaction.atomic():
            for data in bodies:
                text = data if isinstance(data, str) else json.dumps(data)
                reply = api_client(user).generic(
                    method.upper(), address, text, "application/json", query_params=query
                )
                assert_listed(document, operation, reply)
                seen.add(reply.status_code)
            transaction.set_rollback(True)

    for user in stage.users.values():
        call(user)
    call(stage.gm, re.sub(AN_ID, "seven", url))
    call(stage.gm, query={"limit": 0})
    if method == "post":
        call(stage.gm, bodies=["{", "", "[]", " " * (10 * 2**20 + 1), body | {"revision": 999}])
        call(stage.gm, bodies=[body | {"key": "k"}])
        call(stage.player, bodies=[body | {"key": "k"}])
        for elsewhere in (stage.campaign.pk, stage.character.pk):
            call(stage.player, query={"campaign": elsewhere})
    assert 401 in seen and seen & {200, 201}
    assert (413 in seen) == (method == "post")


def test_a_reused_key_is_in_the_document(document, world):
    url = reverse("api:award", args=[world.active().pk])
    gm = api_client(world.gm)
    for points in (1, 2):
        reply = gm.post(url, {"amounts": {"cp": points}, "key": "k"}, "application/json")
    assert reply.status_code == 409
    assert_listed(document, operation_at(document, "post", url), reply)


@pytest.mark.parametrize("method", ["get", "post", "delete"])
@pytest.mark.parametrize("path", ["", "nowhere", "characters/", "characters/7", "rolls/%00"])
def test_an_address_that_names_no_call_is_a_json_404(world, method, path):
    reply = getattr(strict_client(world.gm), method)(f"/api/v1/{path}")
    assert reply.status_code == 404 and reply.json()["error"]
    assert int(reply["Content-Length"]) == len(reply.content)


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [
        ("delete", "characters", {"GET", "POST"}),
        ("post", "odds/d6", {"GET"}),
        ("post", "docs", {"GET", "HEAD"}),
        ("put", "openapi.json", {"GET", "HEAD"}),
    ],
)
def test_a_wrong_method_is_told_the_right_ones(world, method, path, allowed):
    reply = getattr(strict_client(world.gm), method)(f"/api/v1/{path}")
    assert reply.status_code == 405 and "method" in reply.json()["error"]
    assert set(reply["Allow"].split(", ")) == allowed


@pytest.mark.parametrize(
    ("error", "status", "wait"),
    [
        (rate_limits.TooOften(rate_limits.PRINTS, 90), 429, "90"),
        (RuntimeError("a secret"), 500, None),
    ],
)
def test_a_rate_limit_or_a_crash_is_json(document, world, monkeypatch, error, status, wait):
    def fail(user):
        raise error

    monkeypatch.setattr(access, "account", fail)
    reply = strict_client(world.gm).get("/api/v1/characters")
    assert (reply.status_code, reply.get("Retry-After")) == (status, wait)
    assert b"secret" not in reply.content
    assert_listed(document, operation_at(document, "get", "/api/v1/characters"), reply)


def test_errors_elsewhere_are_still_pages(db, client):
    assert client.get("/nowhere/")["Content-Type"].startswith("text/html")


def test_the_docs_page_shows_each_calls_errors(document, client):
    page = client.get(reverse("api-docs")).text
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            shown = page.partition(f"{method.upper()} {path}<")[2].partition("Errors: ")[2]
            errors = [status for status in operation["responses"] if int(status) >= 400]
            assert "401" in errors and shown.startswith(f"{', '.join(errors)}.")

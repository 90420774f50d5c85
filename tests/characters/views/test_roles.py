import pkgutil
from importlib import import_module

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from tests.characters.views import roles
from tests.characters.views.roles import ROLES, Stage
from tests.world import api_client, client_for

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


def visit(stage, role, method, url, data, api):
    """What became of one visit, which is then rolled back."""
    with transaction.atomic():
        user = stage.users[role]
        client = api_client(user) if api else client_for(user)
        kind = {"content_type": "application/json"} if api and method == "post" else {}
        with CaptureQueriesContext(connection) as queries:
            response = getattr(client, method)(url, data, **kind)
        transaction.set_rollback(True)
    to_sign_in = response.status_code == 302 and response.url.startswith(reverse("login"))
    if to_sign_in or response.status_code in (401, 403, 404):
        wrote = any(
            q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))
            for q in queries
            if "apitoken" not in q["sql"]
        )
        return "turned away, after a write" if wrote else "turned away"
    return {405: "not offered", 500: "broken"}.get(response.status_code, "let in")


@pytest.mark.django_db
@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_a_url_lets_in_just_its_roles(route):
    stage = Stage()
    url = reverse(route.name, args=route.args(stage))
    for method, allowed, data in (
        ("get", route.get, route.query),
        ("post", route.post, route.data(stage)),
    ):
        found = {role: visit(stage, role, method, url, data, route.api) for role in ROLES}
        if allowed is None:
            assert set(found.values()) <= {"not offered", "turned away"}, method
        else:
            wanted = {role: "let in" if role in allowed else "turned away" for role in ROLES}
            assert found == wanted, method

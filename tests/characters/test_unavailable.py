"""The 503 answer, with failures made up in the process. tests/installation has real ones."""

import pytest
from django.http import HttpResponse
from django.urls import path

from characters.busy import Busy
from config.urls import handler400, handler500  # noqa: F401
from config.urls import urlpatterns as real_patterns

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


def too_much(request) -> HttpResponse:
    raise Busy("Too many jobs are waiting.", retry_after=30)


urlpatterns = [path("busy/", too_much), path("api/v1/busy", too_much), *real_patterns]


def test_any_view_can_say_that_it_is_busy(client):
    page = client.get("/busy/")
    assert (page.status_code, page["Retry-After"]) == (503, "30")
    assert "Too many jobs are waiting." in page.text and "Sign in" not in page.text
    call = client.get("/api/v1/busy")
    assert (call.status_code, call["Retry-After"]) == (503, "30")
    assert call.json() == {"error": "Too many jobs are waiting."}

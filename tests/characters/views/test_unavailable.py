"""The 503 answer, with failures made up in the process. tests/installation has real ones."""

import re
from html import unescape

import pytest
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.urls import path, reverse

from characters.busy import Busy
from characters.middleware.presses import REPEATED
from characters.models import Campaign
from config.urls import handler400, handler500  # noqa: F401
from config.urls import urlpatterns as real_patterns
from tests.world import api_client, client_for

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


NEW = {"key": "k", "name": "Debts & <dues>", "ruleset": "d6", "about": "Two\r\nlines"}


def failing(words, and_after=False):
    """Statements with these words fail. With `and_after`, so does everything that follows."""
    is_down = False

    def run(execute, sql, *rest):
        nonlocal is_down
        if is_down or words in sql:
            is_down = and_after
            raise OperationalError("gone")
        return execute(sql, *rest)

    return connection.execute_wrapper(run)


def lenient(client):
    client.raise_request_exception = False
    return client


@pytest.mark.parametrize("words", ["django_session", "characters_press", "characters_campaign"])
def test_a_form_is_handed_back_whole_wherever_the_database_fails(world, words):
    gm = lenient(client_for(world.gm))
    with failing(words):
        page = gm.post(reverse("new-campaign"), NEW)
    assert (page.status_code, page["Retry-After"]) == (503, "3")
    assert "cannot tell whether" in page.text and "not saved" not in page.text
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    assert {name: unescape(value) for name, value in hidden} == NEW


def test_a_password_is_not_written_into_the_page(world, client):
    with failing(""):
        page = lenient(client).post(reverse("login"), {"username": "gm", "password": "hunter2"})
    assert page.status_code == 503 and "hunter2" not in page.text and "Reload" in page.text


def test_a_session_that_cannot_be_saved_is_not_a_bad_request(world):
    world.gm.last_seen = world.gm.last_seen.replace(year=2000)
    world.gm.save()
    gm = client_for(world.gm)
    with failing('UPDATE "django_session"'):
        assert gm.get(reverse("campaigns")).status_code == 503


def test_the_api_answers_in_json(world):
    gm = lenient(api_client(world.gm))
    with failing(""):
        reply = gm.get("/api/v1/characters")
    assert (reply.status_code, reply["Retry-After"]) == (503, "3")
    assert reply.json() == {"error": "The database is busy or not answering."}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("words", "took_effect"),
    [('INSERT INTO "characters_campaign"', False), ('UPDATE "characters_press"', True)],
)
def test_a_press_that_an_outage_interrupts_takes_effect_once(world, words, took_effect):
    gm = lenient(client_for(world.gm))
    with failing(words, and_after=True):
        first = gm.post(reverse("new-campaign"), NEW)
    assert first.status_code == (302 if took_effect else 503)
    second = gm.post(reverse("new-campaign"), NEW, follow=True)
    assert second.status_code == 200 and (REPEATED in second.text) == took_effect
    assert REPEATED in gm.post(reverse("new-campaign"), NEW, follow=True).text
    assert Campaign.objects.filter(name=NEW["name"]).count() == 1

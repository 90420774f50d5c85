"""One tab's late reply and another tab's sign-in share the browser's session cookie."""

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from characters.middleware.owners import owner_token
from tests.world import PASSWORD, client_for

COOKIE = settings.SESSION_COOKIE_NAME


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_reply_to_the_session_before_a_sign_in_leaves_the_new_cookie(world, method):
    step = reverse("build-step", args=[world.draft().pk, "story"])
    browser = client_for(world.gm)
    late = Client(headers={"HX-Request": "true", "X-Outbox-Owner": owner_token(world.player)})
    late.cookies[COOKIE] = browser.cookies[COOKIE].value
    browser.post(reverse("login"), {"username": "player", "password": PASSWORD})

    reply = getattr(late, method)(step)
    browser.cookies.update(reply.cookies)

    assert reply.status_code == 401
    assert browser.get(step).status_code == 200


def test_signing_out_deletes_the_cookie(world):
    reply = client_for(world.player).post(reverse("logout"))
    assert reply.cookies[COOKIE]["max-age"] == 0

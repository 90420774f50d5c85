"""Names, passwords and the lock-out."""

import re
from datetime import timedelta
from unicodedata import normalize

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client
from django.urls import reverse

from characters.models import User
from characters.operations import accounts, addresses
from rulesets.core import BadInput
from tests.world import PASSWORD, account, api_client, client_for

NEW = "twin suns setting slowly"
TWICE = {"new_password1": NEW, "new_password2": NEW}
SPELLINGS = [
    ("émile", "Émile"),
    ("émile", normalize("NFD", "Émile")),
    (normalize("NFD", "émile"), "ÉMILE"),
    ("дарк", "Дарк"),
    ("οδυσσευς", "ΟΔΥΣΣΕΥΣ"),
    ("straße", "STRASSE"),
    ("ilker", "İlker"),
]


def sign_in(name, password=PASSWORD, browser="phone"):
    client = Client(headers={"User-Agent": browser})
    return client.post(reverse("login"), {"username": name, "password": password})


@pytest.mark.parametrize(("first", "second"), SPELLINGS)
def test_two_spellings_are_one_name(db, first, second):
    Client().post(reverse("sign-up"), {"username": first, "password": PASSWORD})
    assert sign_in(second).wsgi_request.user == User.objects.get()
    again = Client().post(reverse("sign-up"), {"username": second, "password": NEW})
    assert b"name is taken" in again.content
    with pytest.raises(BadInput, match="name is taken"):  # as in a race, past the form
        accounts.create_account(second, NEW)


def test_an_accent_makes_another_name(db):
    assert accounts.create_account("émile", PASSWORD) != accounts.create_account("emile", PASSWORD)


def test_a_name_is_measured_as_it_will_be_stored(db, client):
    typed = {"username": "\N{SQUARE RAD OVER S SQUARED}" * 40, "password": PASSWORD}
    assert b"at most 40" in client.post(reverse("sign-up"), typed).content


def change_on_the_account_page(user, mailoutbox):
    typed = {"form": "password", "old_password": PASSWORD} | TWICE
    return client_for(user).post(reverse("account"), typed, follow=True)


def change_by_a_reset_link(user, mailoutbox):
    addresses.set_email(user, "player@example.com")
    client = Client()
    client.post(reverse("password_reset"), {"email": "player@example.com"})
    link = re.search(r"/reset/\S+", mailoutbox[0].body)[0]
    return client.post(client.get(link).url, TWICE, follow=True)


@pytest.mark.parametrize("change", [change_on_the_account_page, change_by_a_reset_link])
def test_a_new_password_revokes_that_users_tokens_and_says_so(db, settings, mailoutbox, change):
    settings.EMAIL_ENABLED = True
    player = account("player")
    programs = [api_client(player), api_client(player), api_client(account("fellow"))]
    page = change(player, mailoutbox)
    assert b"2 API tokens were revoked" in page.content and page.wsgi_request.user == player
    assert [bot.get("/api/v1/characters").status_code for bot in programs] == [401, 401, 200]
    assert sign_in("player", NEW).status_code == 302


def let_pass(**time):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(**time))


@pytest.mark.parametrize("password", [PASSWORD, "guess"])
def test_trying_during_a_lock_out_does_not_lengthen_it(db, password):
    account("émile")
    for name in ["émile", "Émile", normalize("NFD", "émile"), "ÉMILE"] * 2:
        reply = sign_in(name, "guess")
    assert reply.status_code == 429 and b"in 10 minutes" in reply.content
    let_pass(minutes=6)
    reply = sign_in("émile", password, browser="laptop")
    assert b"in 4 minutes" in reply.content and 180 < int(reply["Retry-After"]) <= 240
    let_pass(minutes=3)
    assert b"in 1 minute." in sign_in("émile", password).content
    let_pass(minutes=1)
    assert sign_in("émile").status_code == 302


def test_a_lock_out_from_two_browsers_ends_with_the_older_failures(db):
    account("player")
    for _ in range(7):
        sign_in("player", "guess")
    let_pass(minutes=7)
    assert b"in 3 minutes" in sign_in("player", "guess", browser="laptop").content
    let_pass(minutes=3)
    assert sign_in("player").status_code == 302


def test_a_new_password_ends_a_lock_out(db):
    user = account("Émile")
    for _ in range(8):
        sign_in("Émile", "guess")
    accounts.set_password(user, NEW)
    assert sign_in("Émile", NEW).status_code == 302

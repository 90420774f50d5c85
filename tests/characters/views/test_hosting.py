"""What a public installation needs: limits, closed sign-up, resets, and forgetting people."""

import io
import json
import re
import zipfile
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from characters import access
from characters.models import Character, RateCount, SecretNote, User
from characters.operations import (
    account_deletion,
    accounts,
    addresses,
    characters,
    ledger,
    play,
    rate_limits,
    requests,
    undoing,
)
from characters.queries.audit import audit
from rulesets.core.play import Params
from tests.world import PASSWORD, build_of, client_for

NEW = "twin suns setting slowly"


def build_as_stranger(**meta):
    return client_for(None).post(reverse("new-character"), {"ruleset": "d6"}, **meta)


def test_new_guests_are_limited_for_each_address_until_the_hour_is_up(db, settings):
    RateCount.objects.create(key="new guests 127.0.0.1", count=rate_limits.NEW_GUESTS.most - 1)
    assert build_as_stranger().status_code == 302
    refused = build_as_stranger(HTTP_X_FORWARDED_FOR="127.0.0.9")  # hearsay, with no proxy
    assert refused.status_code == 429 and b"30 new guests" in refused.content
    settings.BEHIND_PROXY = True
    assert build_as_stranger(HTTP_X_FORWARDED_FOR="127.0.0.1, 127.0.0.9").status_code == 302
    RateCount.objects.update(since=timezone.now() - timedelta(minutes=61))
    assert build_as_stranger().status_code == 302


def test_by_invitation_only_a_live_link_opens_sign_up(world, client, settings):
    settings.INVITATION_ONLY = True
    newcomer = {"username": "newcomer", "password": PASSWORD}
    assert build_as_stranger().url == reverse("login")
    for link in ("", "/join/guessed/", "/about/"):
        assert client.post(reverse("sign-up"), newcomer | {"next": link}).status_code == 403
    link = world.invitation.get_absolute_url()
    assert client.post(reverse("sign-up"), newcomer | {"next": link}).url == link


def test_a_password_is_reset_by_a_link_that_works_once(world, client, settings, mailoutbox):
    settings.EMAIL_ENABLED = True
    settings.SITE_URL = "https://holosheet.example"
    addresses.set_email(world.player, "player@holosheet.example")
    client.post(reverse("password_reset"), {"email": "player@holosheet.example"})
    link = re.search(r"https://holosheet\.example(/reset/\S+)", mailoutbox[0].body)[1]
    client.post(client.get(link).url, {"new_password1": NEW, "new_password2": NEW})
    assert User.objects.get(username="player").check_password(NEW)
    assert b"expired" in client_for(None).get(link).content


def test_without_smtp_the_reset_page_names_the_command(db, client):
    assert b"holosheet password" in client.get(reverse("password_reset")).content


def test_an_account_exports_with_its_characters(world):
    world.active()
    archive = zipfile.ZipFile(
        io.BytesIO(client_for(world.player).get(reverse("account-export")).content)
    )
    person, character = (json.loads(archive.read(name)) for name in archive.namelist())
    assert (person["name"], character["name"]) == ("player", "Tessa Vane")


def lived_alone(user, game):
    character = characters.create(user, game, as_is=True)
    Character.objects.filter(pk=character.pk).update(name="Loner")
    character_access = access.to_character(user, character.pk)
    requests.submit_draft(character_access)
    undoing.undo(character_access, ledger.award(character_access, {"cp": 1}).sequence)
    play.act(character_access, "roll", Params({"pool": "skill:dodge"}))
    play.act(character_access, "credits", Params({"way": "gain", "amount": "5"}))


def test_deleting_an_account_keeps_the_campaigns_history(world):
    tessa = world.active()
    characters.describe(world.access_to(tessa), "Tessa Vane", "", "I am a spy")
    world.buy(tessa, {"skill:dodge": "0D+1"})
    lived_alone(world.player, world.game)

    client_for(world.player).post(reverse("account"), {"form": "delete", "password": PASSWORD})

    assert [(c.name, c.owner) for c in Character.objects.all()] == [("Tessa Vane", None)]
    assert not SecretNote.objects.exists() and not User.objects.filter(username="player").exists()
    assert (
        b"A former player" in client_for(world.gm).get(reverse("history", args=[tessa.pk])).content
    )
    assert build_of(tessa).balances["cp"] == 2 and audit()[1] == []


@pytest.mark.parametrize(
    ("password", "cause"), [("guess", b"not your password"), (PASSWORD, b"only GM")]
)
def test_a_deletion_is_refused_with_its_cause(world, password, cause):
    reply = client_for(world.gm).post(reverse("account"), {"form": "delete", "password": password})
    assert cause in reply.content and User.objects.get(username="gm").is_active


def test_only_guests_unseen_for_ninety_days_are_cleared(world):
    gone = accounts.create_guest()
    recent = accounts.create_guest()
    for user in (gone, recent, world.player):
        lived_alone(user, world.game)
    User.objects.exclude(pk=recent.pk).update(last_seen=timezone.now() - timedelta(days=91))
    assert account_deletion.clear_stale() == 1
    assert {character.owner for character in Character.objects.all()} == {recent, world.player}


def test_pages_forbid_inline_script(db, client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "script-src" not in policy

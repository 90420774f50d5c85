"""Accounts from the first release, where SQLite let in names that differ only in case."""

import gzip
import json
import re

import psycopg
import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client
from django.urls import reverse

from characters.maintenance.backups import restore_backup
from characters.models import User
from characters.operations import account_deletion
from tests.characters.views.test_accounts import sign_in
from tests.installation.running import PATIENCE, ROOT, Installation, needs_postgresql
from tests.world import PASSWORD, client_for

RELEASED = ROOT / "tests/fixtures/format-1/installation.backup.gz"
PAGE = {"Accept": "text/html"}


def backup_with(path, *people):
    """The release's backup, whose first accounts become `people`. More are added if needed."""
    records = [json.loads(line) for line in gzip.decompress(RELEASED.read_bytes()).splitlines()]
    tables = [r.get("table") if isinstance(r, dict) else None for r in records]
    start = tables.index("characters.User")
    end = records.index(None, start)
    columns = records[start]["columns"]
    users = [dict(zip(columns, row, strict=True)) for row in records[start + 1 : end]]
    while len(users) < len(people):
        users.append(users[0] | {"id": users[-1]["id"] + 1})
    for user, person in zip(users, people, strict=False):
        user.update(person)
    records[start + 1 : end] = [list(user.values()) for user in users]
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, records)).encode()))
    return path


def person(name, password=PASSWORD, **columns):
    return {"username": name, "password": make_password(password), **columns}


@pytest.fixture
def restore(transactional_db, tmp_path):
    """Restores these people, and gives their accounts."""

    def run(*people):
        restore_backup(backup_with(tmp_path / "backup.gz", *people))
        return list(User.objects.order_by("pk")[: len(people)])

    return run


def test_the_younger_of_two_names_is_numbered_told_and_still_signs_in(restore):
    older, younger, numbered = restore(
        person("émile", "older"), person("Émile", "younger"), person("émile-2")
    )
    assert [str(user) for user in (older, younger, numbered)] == ["émile", "Émile-3", "émile-2"]
    assert younger.characters.exists() and older.memberships.exists()
    for name in ("émile", "Émile"):
        assert sign_in(name, "older").wsgi_request.user == older
        assert sign_in(name, "younger").wsgi_request.user == younger
    assert sign_in("émile-3", "younger").wsgi_request.user == younger
    assert sign_in("émile-3", "older").status_code == 200

    browser = client_for(younger)
    home = reverse("characters")
    browser.get(reverse("healthz"))  # nobody reads this reply
    assert "Your name is now Émile-3" in browser.get(home, headers=PAGE).text
    assert "Your name is now" not in browser.get(home, headers=PAGE).text
    assert "still sign in as Émile" in browser.get(reverse("account")).text
    assert "Your name is now" not in client_for(older).get(home, headers=PAGE).text

    for _ in range(8):
        sign_in("Émile", "guess")
    assert sign_in("Émile", "younger").status_code == 429


def test_with_one_password_for_both_the_spelling_decides(restore):
    older, younger = restore(person("émile"), person("Émile"))
    for name, meant in {"émile": older, "éMILE": older, "Émile": younger, "ÉMILE": younger}.items():
        assert sign_in(name).wsgi_request.user == meant


def test_a_former_name_is_held_until_its_account_is_deleted(restore):
    *_, older, younger = restore(*map(person, ["gm", "a", "b", "c", "d", "émile", "Émile"]))
    newcomer = {"username": "Émile", "password": PASSWORD}
    account_deletion.delete_account(older)
    assert b"name is taken" in Client().post(reverse("sign-up"), newcomer).content
    account_deletion.delete_account(younger)
    assert Client().post(reverse("sign-up"), newcomer).status_code == 302


def test_an_address_stored_before_counts_as_confirmed(restore):
    users = restore(person("gm", email="gm@example.com"), person("player", email=""))
    assert [user.email_confirmed for user in users] == [True, False]


def test_the_password_command_revokes_tokens_and_says_so(laptop):
    token = laptop.seed()["player"]
    assert "1 API token was revoked" in laptop.run("password", "PLAYER")
    with laptop.serving() as server:
        assert server.api(token, "characters").status == 401


@needs_postgresql
def test_a_clash_restores_into_postgresql_with_a_utf8_locale(cluster, tmp_path):
    with psycopg.connect(cluster.url, autocommit=True) as server:
        server.execute("CREATE DATABASE accented TEMPLATE template0 LOCALE 'C.UTF-8'")
    url = f"{cluster.url.rpartition('/')[0]}/accented?connect_timeout={PATIENCE}"
    with psycopg.connect(url) as database:
        assert database.execute("SELECT lower('Émile')").fetchone() == ("émile",)
    hosted = Installation(tmp_path / "hosted", DATABASE_URL=url)

    hosted.run("restore", backup_with(tmp_path / "backup.gz", person("émile"), person("Émile")))

    assert re.fullmatch(r"Audited \d+ characters: clean.\n", hosted.run("audit"))
    assert hosted.run("password", "émile").startswith("émile can now sign in")
    assert hosted.run("password", "Émile").startswith("Émile-2 can now sign in")

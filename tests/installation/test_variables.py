"""Slips in the environment are forgiven or named, and never show a password."""

from urllib.parse import quote

import pytest

from config import variables
from config.credentials import database_settings, mail_settings
from rulesets.core import BadInput

PASSWORDS = ["Zq#7x", "Zq/7x", "12/Zq", "Zq?7=x", "Z@q/7x", "Z:q+7 x", "[Zq]7", "Zq%", "$Zq&;'\\"]


def mail(monkeypatch, url):
    monkeypatch.setenv("HOLOSHEET_SMTP_URL", url)
    return mail_settings()


@pytest.mark.parametrize("password", PASSWORDS)
def test_a_password_works_whether_or_not_it_is_escaped(monkeypatch, password):
    for written in (password, quote(password, safe="")):
        found = database_settings(f"postgresql://gm:{written}@db.test:5433/game?sslmode=require")
        assert (found["USER"], found["PASSWORD"], found["HOST"]) == ("gm", password, "db.test")
        assert (found["PORT"], found["NAME"]) == (5433, "game")
        assert found["OPTIONS"] == {"sslmode": "require"}
        found = mail(monkeypatch, f"smtp+tls://gm@example.org:{written}@mail.test:587")
        assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST"]) == ("gm@example.org", "mail.test")
        assert found["EMAIL_HOST_PASSWORD"] == password


@pytest.mark.parametrize(
    ("url", "host", "options"),
    [
        ("postgresql://db.test/game?user=gm@example.org", "db.test", {"user": "gm@example.org"}),
        (
            "postgres://gm:x@db.test:1/game?application_name=a@b",
            "db.test",
            {"application_name": "a@b"},
        ),
        ("postgresql:///game?host=/run/postgresql", "", {"host": "/run/postgresql"}),
        ("postgresql://gm:x@[::1]:5432/game", "::1", None),
        ("postgresql://gm:x@a.test:1,b.test:2/game", "a.test,b.test", None),
    ],
)
def test_other_forms_of_a_database_url_are_read(url, host, options):
    found = database_settings(url)
    assert (found["HOST"], found["NAME"], found.get("OPTIONS")) == (host, "game", options)


@pytest.mark.parametrize(
    ("url", "port", "starttls", "ssl"),
    [
        ("smtp+tls://gm:x@mail.test:2525", 2525, True, False),
        ("smtp+tls://gm:x@mail.test", 587, True, False),
        ("smtp+ssl://gm:x@mail.test", 465, False, True),
        ("smtps://gm:x@mail.test:587", 587, True, False),
        ("smtps://gm:x@mail.test:465", 465, False, True),
        (" SMTP://mail.test\r", 25, False, False),
        ("smtp://mail.test:587?email_use_tls=True", 587, True, False),
    ],
)
def test_the_scheme_sets_the_encryption_and_the_usual_port(monkeypatch, url, port, starttls, ssl):
    found = mail(monkeypatch, url)
    assert (found["EMAIL_HOST"], found["EMAIL_PORT"]) == ("mail.test", port)
    assert (found["EMAIL_USE_TLS"], found["EMAIL_USE_SSL"]) == (starttls, ssl)


@pytest.mark.parametrize(
    "rest",
    [
        "gm:Zq7",
        "gm:Zq7/x",
        "gm:Zq7,x/y",
        "gm:Zq7@",
        "gm:Zq7@host:port/x",
        "gm:Zq7@[host/x",
        "gm:Zq7@h:99999/x",
    ],
)
def test_no_refusal_shows_a_password(monkeypatch, rest):
    for start in ("smtp+tls://", "smtp:/", "", "pigeon://"):
        with pytest.raises(BadInput, match="HOLOSHEET_SMTP_URL must") as refusal:
            mail(monkeypatch, start + rest)
        assert "Zq" not in str(refusal.value)
    with pytest.raises(BadInput, match="DATABASE_URL must") as refusal:
        database_settings(f"postgresql://{rest}")
    assert "Zq" not in str(refusal.value)


def test_a_mail_password_that_smtplib_cannot_send_is_refused(monkeypatch):
    with pytest.raises(BadInput, match="only ASCII"):
        mail(monkeypatch, "smtp+tls://gm:pässword@mail.test")


@pytest.mark.parametrize(
    ("written", "hosts"),
    [
        ("a, b", ["a", "b"]),
        ('"A.test; b.test,"', ["a.test", "b.test"]),
        ("https://a.test/ b.test:8000", ["a.test", "b.test"]),
        ("*.a.test,.b.test,*", [".a.test", ".b.test", "*"]),
        ("fd00::1,[fd00::2]:80,::", ["[fd00::1]", "[fd00::2]", "[::]"]),
        (" ", []),
    ],
)
def test_hosts_are_written_as_django_matches_them(monkeypatch, written, hosts):
    monkeypatch.setenv("HOLOSHEET_HOSTS", written)
    assert variables.hosts() == hosts


def test_other_slips_are_forgiven(monkeypatch):
    monkeypatch.setenv("HOLOSHEET_URL", " HTTPS://Sheets.Example.org:443/\r")
    monkeypatch.setenv("HOLOSHEET_TIME_ZONE", "america/new york ")
    monkeypatch.setenv("HOLOSHEET_INVITATION_ONLY", '"True" ')
    assert variables.site_url() == "https://sheets.example.org"
    assert variables.time_zone() == "America/New_York"
    assert variables.flag("HOLOSHEET_INVITATION_ONLY")


def test_a_misspelt_switch_does_not_leave_sign_up_open(monkeypatch):
    monkeypatch.setenv("HOLOSHEET_INVITATION_ONLY", "ture")
    with pytest.raises(BadInput, match="must be true or false"):
        variables.flag("HOLOSHEET_INVITATION_ONLY")

"""Mail, against a real mail server on loopback."""

import asyncio
import ssl
from contextlib import ExitStack
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.urls import reverse

from characters.models import Job
from characters.operations import account_deletion, addresses, mail
from characters.operations.mail import Purpose
from config.credentials import mail_settings
from tests.cluster import free_port
from tests.jobs import do_jobs, skip_the_wait
from tests.world import account, client_for

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")

ADDRESS = "leia@example.org"
LOG_IN = "post%40example.org:p%40ss%2Fword@"


class Mailbox:
    """Each of `refusals` answers one try. It keeps the first `hangs` letters without a word."""

    def __init__(self, refusals=(), hangs=0):
        self.refusals = list(refusals)
        self.hangs = hangs
        self.letters = []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        self.was_encrypted = server.transport.get_extra_info("ssl_object") is not None
        if len(self.letters) <= self.hangs:
            await asyncio.Event().wait()
        return "250 OK"


def check_log_in(server, session, envelope, mechanism, given):
    is_right = (given.login, given.password) == (b"post@example.org", b"p@ss/word")
    return AuthResult(success=is_right, handled=False)


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context, with a certificate that this process trusts."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context


@pytest.fixture
def smtp(settings, monkeypatch):
    """Starts a mail server, and points the product at it with a URL that begins as given."""

    def start(beginning="smtp://", mailbox=None, **options):
        mailbox = mailbox or Mailbox()
        port = free_port()
        server = Controller(mailbox, "127.0.0.1", port, ready_timeout=60, **options)
        server.start()
        stack.callback(server.stop)
        monkeypatch.setenv("HOLOSHEET_SMTP_URL", f"{beginning}127.0.0.1:{port}")
        for name, value in (mail_settings() | {"EMAIL_ENABLED": True}).items():
            setattr(settings, name, value)
        return mailbox

    with ExitStack() as stack:
        yield start


@pytest.fixture
def leia(db):
    user = account("leia")
    addresses.set_email(user, ADDRESS)
    return user


def write_to(user):
    mail.post(user, Purpose.CONFIRMATION, "Zoë's\nnews", "Meet at Tosche.\n.\nBring Дарк.")
    do_jobs()


def inbox_of(user):
    return client_for(user).get(reverse("inbox")).text


def test_a_letter_arrives_as_it_was_written(smtp, leia):
    mailbox = smtp()
    write_to(leia)
    (letter,) = mailbox.letters
    assert (letter["To"], letter["Subject"]) == (ADDRESS, "Zoë's news")
    assert letter.get_content().splitlines() == ["Meet at Tosche.", ".", "Bring Дарк."]
    assert not Job.objects.exists() and not leia.notices.exists()


def test_starttls_and_a_log_in_are_used(smtp, tls, leia):
    guards = {"require_starttls": True, "auth_required": True, "authenticator": check_log_in}
    mailbox = smtp(f"smtp+tls://{LOG_IN}", tls_context=tls, **guards)
    write_to(leia)
    assert len(mailbox.letters) == 1 and mailbox.was_encrypted


def test_ssl_and_a_log_in_are_used(smtp, tls, leia):
    guards = {"auth_require_tls": False, "auth_required": True, "authenticator": check_log_in}
    mailbox = smtp(f"smtp+ssl://{LOG_IN}", ssl_context=tls, **guards)
    write_to(leia)
    assert len(mailbox.letters) == 1 and mailbox.was_encrypted


def test_a_wrong_password_is_reported_and_not_logged(smtp, tls, leia, caplog):
    smtp("smtp+tls://post:sesame@", tls_context=tls, authenticator=check_log_in)
    write_to(leia)
    assert "refused this installation&#x27;s log-in" in inbox_of(leia)
    assert "535" in caplog.text and "sesame" not in caplog.text


@pytest.mark.parametrize("offers_tls", [False, True], ids=["no STARTTLS", "unknown certificate"])
def test_nothing_is_sent_to_a_server_that_is_not_secure(smtp, tls, leia, monkeypatch, offers_tls):
    monkeypatch.delenv("SSL_CERT_FILE")
    mailbox = smtp(f"smtp+tls://{LOG_IN}", tls_context=tls if offers_tls else None)
    write_to(leia)
    assert not mailbox.letters
    assert "not set up as this installation expects" in inbox_of(leia)


def test_a_refused_address_is_reported_once_and_not_tried_again(smtp, leia):
    mailbox = smtp(mailbox=Mailbox(["550 No such user"] * 2))
    write_to(leia)
    write_to(leia)
    skip_the_wait()
    do_jobs()
    assert not mailbox.letters and not Job.objects.exists()
    told = f"E-mailing a confirmation link to {ADDRESS} failed. The mail server refused the address"
    assert inbox_of(leia).count(told) == 1
    assert "No link has been sent yet" in client_for(leia).get(reverse("account")).text


def test_a_server_that_says_later_is_tried_later(smtp, leia):
    mailbox = smtp(mailbox=Mailbox(["451 Greylisted"]))
    write_to(leia)
    assert not mailbox.letters
    skip_the_wait()
    do_jobs()
    assert len(mailbox.letters) == 1 and not leia.notices.exists()


def test_after_a_hang_the_letter_goes_again_under_the_same_id(smtp, leia, settings):
    mailbox = smtp(mailbox=Mailbox(hangs=1))
    settings.EMAIL_TIMEOUT = 2
    write_to(leia)
    skip_the_wait()
    do_jobs()
    first, second = mailbox.letters
    assert first["Message-ID"] == second["Message-ID"]
    assert not Job.objects.exists()


def test_a_server_that_stays_away_is_reported_after_six_tries(smtp, leia, settings):
    smtp()
    settings.EMAIL_PORT = free_port()
    write_to(leia)
    for _ in range(5):
        assert not leia.notices.exists()
        skip_the_wait()
        do_jobs()
    assert "could not be reached" in inbox_of(leia)


def test_no_page_talks_to_the_mail_server(smtp, leia, client):
    mailbox = smtp()
    client.post(reverse("password_reset"), {"email": ADDRESS})
    client_for(leia).post(reverse("send-confirmation"))
    assert not mailbox.letters
    do_jobs()
    assert len(mailbox.letters) == 2


@pytest.mark.parametrize(
    "change",
    [account_deletion.delete_account, lambda user: addresses.set_email(user, "other@example.org")],
    ids=["account deleted", "address changed"],
)
def test_a_waiting_letter_is_dropped_when_the_address_is_no_longer_theirs(smtp, leia, change):
    mailbox = smtp()
    mail.post(leia, Purpose.RESET, "Reset", "A secret link.")
    change(leia)
    do_jobs()
    assert not mailbox.letters and not Job.objects.exists() and not leia.notices.exists()

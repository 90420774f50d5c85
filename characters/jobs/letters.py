"""Handing one e-mail to the mail server."""

import logging
import smtplib
import ssl
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMessage

from characters.jobs.runs import Outcome, Run, TryLater
from characters.operations import addresses
from characters.operations.mail import Letter, Purpose, may_get
from rulesets.core import BadInput

log = logging.getLogger(__name__)


def send(run: Run) -> Outcome:
    user = run.job.user
    letter: Letter = run.job.arguments
    purpose = Purpose(letter["purpose"])
    if letter["to"].lower() != user.email.lower() or not may_get(user, purpose):
        return Outcome()
    if not settings.EMAIL_ENABLED:
        raise BadInput("This installation no longer sends e-mail.")
    # A server that hangs may have taken the letter. With one id, inboxes show a retry once.
    _, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
    _, _, domain = sender.rpartition("@")
    headers = {"Message-ID": f"<{run.job.pk.hex}@{domain}>"}
    try:
        EmailMessage(letter["subject"], letter["text"], to=[letter["to"]], headers=headers).send()
    except OSError as error:  # which smtplib's and ssl's errors are too
        log.warning("An e-mail could not be sent: %r", error)
        raise _explained(error) from None
    if purpose is Purpose.CONFIRMATION:
        addresses.note_link_sent(user)
    return Outcome()


def _explained(error: OSError) -> BadInput | TryLater:
    """By SMTP's rule, a reply from 500 up is final, and one from 400 asks for another try."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        if all(code >= 500 for code, _ in error.recipients.values()):
            return BadInput("The mail server refused the address. Check its spelling.")
        return TryLater("The mail server would not take it.")
    if isinstance(error, ssl.SSLCertVerificationError | smtplib.SMTPNotSupportedError):
        return BadInput("The mail server is not set up as this installation expects.")
    if not isinstance(error, smtplib.SMTPResponseException):
        return TryLater("The mail server could not be reached, or did not answer.")
    if error.smtp_code < 500:
        return TryLater("The mail server would not take it.")
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return BadInput("The mail server refused this installation's log-in.")
    return BadInput("The mail server refused it.")

"""Making guests and accounts, setting passwords, and merging a guest into an account."""

import uuid
from datetime import timedelta

from axes.utils import reset
from django.db import IntegrityError, transaction
from django.utils import timezone

from characters.busy import unless_busy
from characters.models import (
    AdvanceRequest,
    LedgerEntry,
    PlayEvent,
    Roll,
    RulesRevision,
    Transfer,
    User,
)
from characters.models.names import folded
from characters.operations import tokens
from characters.operations.locks import lock_characters
from rulesets.core import BadInput

SEEN_EVERY = timedelta(hours=12)


def create_guest() -> User:
    return User.objects.create_user(f"guest-{uuid.uuid4().hex}", is_guest=True)


def create_account(username: str, password: str, email: str = "") -> User:
    try:
        with transaction.atomic():
            return User.objects.create_user(username, email, password)
    except IntegrityError:
        raise BadInput("That name is taken. Try another.") from None


@transaction.atomic
def set_password(user: User, password: str) -> int:
    """Signs the user out everywhere and ends any lock-out. Returns how many tokens it revoked."""
    user.set_password(password)
    user.save(update_fields=["password"])
    reset(username=user.folded_name)
    if user.former_name:
        reset(username=folded(user.former_name))
    return tokens.revoke_all(user)


def mark_new_name_read(user: User) -> None:
    user.new_name_unread = False
    user.save(update_fields=["new_name_unread"])


@transaction.atomic
def absorb_guest(guest: User, user: User) -> None:
    """Move a guest's characters and data sets, and all that the guest did, to an account."""
    guest.data_sets.exclude(digest__in=user.data_sets.values("digest")).update(owner=user)
    guest.jobs.update(user=user)
    lock_characters(guest.characters.values_list("pk", flat=True))
    guest.characters.update(owner=user)
    guest.adversaries.update(owner=user)
    guest.requests.update(requested_by=user)
    AdvanceRequest.objects.filter(decided_by=guest).update(decided_by=user)
    RulesRevision.objects.filter(author=guest).update(author=user)
    for model in (LedgerEntry, PlayEvent, Roll, Transfer):
        model.objects.filter(actor=guest).update(actor=user)
    guest.delete()


def note_visit(user: User) -> bool:
    """Record, at most twice a day, that a user is still about. Says whether it did."""
    now = timezone.now()
    if now - user.last_seen > SEEN_EVERY:
        with unless_busy():
            User.objects.filter(pk=user.pk).update(last_seen=now)
            return True
    return False

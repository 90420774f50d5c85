"""Remembering the presses that log no event, so that one delivered again changes nothing.

The caller holds the lock on the character or campaign whose id is `subject`.
"""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from characters.models import PlayKey

KEYS_LAST = timedelta(days=90)


def was_used(subject: UUID, key: str) -> bool:
    return PlayKey.objects.filter(subject=subject, key=key).exists()


def remember(subject: UUID, key: str) -> None:
    PlayKey.objects.create(subject=subject, key=key)


def clear_old_keys() -> None:
    PlayKey.objects.filter(created_at__lt=timezone.now() - KEYS_LAST).delete()

"""Remembering which forms have been sent, so that sending one again does nothing."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from characters.models import Press

# A press that has had no result for this long was cut off, and may be tried again.
ABANDONED_AFTER = timedelta(minutes=2)
REMEMBERED_FOR = timedelta(days=30)


@transaction.atomic
def claim(press_id: str, form: str) -> Press | None:
    """None if this press is now the caller's to carry out; otherwise the one that came first."""
    rows = Press.objects.select_for_update()
    press, is_new = rows.get_or_create(pk=press_id, defaults={"form": form})
    if is_new:
        return None
    now = timezone.now()
    if press.result or now - press.created_at < ABANDONED_AFTER:
        return press
    press.created_at = now
    press.save(update_fields=["created_at"])
    return None


def finish(press_id: str, form: str, result: str) -> None:
    Press.objects.update_or_create(pk=press_id, defaults={"form": form, "result": result})


def release(press_id: str, claimed_by: datetime | None = None) -> None:
    """Forget a press that was refused, so that it can be made again. A later claim is kept."""
    unfinished = Press.objects.filter(pk=press_id, result="")
    unfinished.filter(created_at__lte=claimed_by or timezone.now()).delete()


def forget_old() -> None:
    Press.objects.filter(created_at__lt=timezone.now() - REMEMBERED_FOR).delete()

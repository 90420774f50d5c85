"""Long work as many short transactions, so that others get SQLite's one write lock in between."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

STRETCH = 0.35  # seconds of writing between rests
REST = 0.22  # a connection that waits for the lock tries every 0.1 s, so it gets two tries


class ShortTransactions:
    """Opens one transaction after another, and rests between them now and then."""

    def __init__(self) -> None:
        self.rested = time.monotonic()
        self.ended = self.rested

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """One transaction, after a rest if one is due."""
        now = time.monotonic()
        if now - self.ended >= REST:
            self.rested = now
        elif now - self.rested >= STRETCH and _others_may_wait():
            time.sleep(REST - (now - self.ended))
            self.rested = time.monotonic()
        with transaction.atomic():
            yield
        self.ended = time.monotonic()


def _others_may_wait() -> bool:
    """Inside an outer transaction, a rest would only hold the lock for longer."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block

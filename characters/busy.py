"""Telling a passing failure from a bug: the database is down or locked, or the server is busy."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, OperationalError, connection

RETRY_AFTER = 3  # seconds
BRIEF_WAIT = 100  # milliseconds

SQLITE_CODES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_FULL,
)
# The starts of SQLSTATE codes, from appendix A of PostgreSQL's manual.
POSTGRESQL_STATES = (
    "08",  # the connection failed
    "25006",  # the server is read-only, as in a failover
    "25P03",  # a transaction was idle for too long
    "25P04",  # a transaction took too long
    "40001",  # transactions could not be serialized
    "40P01",  # a deadlock
    "53",  # no connections, disk or memory are left
    "55P03",  # a lock was not had in time
    "57",  # a statement was cancelled, or the server is stopping or starting
    "58030",  # the disk failed
)


class Busy(Exception):
    """Raise it in any view to answer 503. The message is a sentence for whoever asked."""

    def __init__(self, message: str, retry_after: int = RETRY_AFTER) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class DatabaseAway(Busy):
    """The database did not answer. The request's work may or may not have been saved."""

    def __init__(self, error: Error) -> None:
        super().__init__("The database is busy or not answering.")
        self.detail = str(error).strip().partition("\n")[0]  # for the log alone


def _is_outage(error: Error) -> bool:
    if code := getattr(error.__cause__, "sqlite_errorcode", 0):
        return code & 0xFF in SQLITE_CODES  # the low byte of an extended code is its primary one
    if state := getattr(error.__cause__, "sqlstate", ""):
        return state.startswith(POSTGRESQL_STATES)
    return isinstance(error, OperationalError)  # the server was not reached, so it gave no code


def busy_from(error: BaseException | None) -> Busy | None:
    """What to answer if trying again may cure this error, and None if it is a fault in the code.

    Django wraps the driver's error, sometimes in one of quite another kind, so the chain is read.
    """
    while error is not None:
        if isinstance(error, Busy):
            return error
        if isinstance(error, Error) and _is_outage(error):
            return DatabaseAway(error)
        error = error.__cause__ or error.__context__
    return None


@contextmanager
def unless_busy() -> Iterator[None]:
    """Skip the writes inside if the database is locked or down, so that a page never waits."""
    usual_wait = None
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        (usual_wait,) = connection.connection.execute("PRAGMA busy_timeout").fetchone()
        connection.connection.execute(f"PRAGMA busy_timeout = {BRIEF_WAIT}")
    try:
        yield
    except Error as error:
        if not _is_outage(error):
            raise
    finally:
        if usual_wait is not None:
            connection.connection.execute(f"PRAGMA busy_timeout = {usual_wait}")


def shorten_outages(record: logging.LogRecord) -> bool:
    """A filter for the log, which gives an outage one line in place of a traceback."""
    busy = busy_from(record.exc_info[1]) if record.exc_info else None
    if isinstance(busy, DatabaseAway):
        record.msg = f"{record.getMessage()}: {busy.detail}"
        record.args = None
        record.exc_info = None
    return True

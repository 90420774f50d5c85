"""Failures that pass: the database is down or locked, or there is too much to do."""

import sqlite3

import psycopg

RETRY_AFTER = 3  # seconds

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
    """Unlike other refusals, it may have come before or after the request's work was saved."""

    def __init__(self) -> None:
        super().__init__("The database is busy or not answering.")


def _is_outage(error: BaseException) -> bool:
    if isinstance(error, sqlite3.Error):
        # The low byte of an extended code is its primary code.
        return getattr(error, "sqlite_errorcode", 0) & 0xFF in SQLITE_CODES
    if isinstance(error, psycopg.Error) and error.sqlstate:
        return error.sqlstate.startswith(POSTGRESQL_STATES)
    return isinstance(error, psycopg.OperationalError)  # the server was not reached


def busy_from(error: BaseException | None) -> Busy | None:
    """What to answer if trying again may cure this error, and None if it is a fault in the code.

    Django wraps the driver's error, sometimes in one of quite another kind, so the chain is read.
    """
    while error is not None:
        if isinstance(error, Busy):
            return error
        if _is_outage(error):
            return DatabaseAway()
        error = error.__cause__ or error.__context__
    return None

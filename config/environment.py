"""Where an installation keeps its data, and what it reads from the environment."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from config import variables
from config.credentials import database_settings
from rulesets.core import BadInput

LOCK_WAIT = 10  # seconds; a live page waits 20 for an answer


def data_folder() -> Path:
    folder = Path(variables.text("HOLOSHEET_DATA") or user_data_path("holosheet")).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"The data folder {folder} cannot be made: {error.strerror}.") from None
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """The configured key, or one made on first use and kept in the data folder."""
    if configured := os.environ.get("HOLOSHEET_SECRET_KEY"):
        return configured
    path = folder / "secret-key"
    try:
        if not path.exists():
            keep_secret_key(folder, secrets.token_urlsafe(50))
        key = path.read_text().strip()
    except OSError as error:
        raise BadInput(f"{path} cannot be used: {error.strerror}.") from None
    if not key:
        raise BadInput(f"{path} is empty. Put the key back, or delete the file to get a new one.")
    return key


def keep_secret_key(folder: Path, key: str) -> None:
    handle, name = tempfile.mkstemp(dir=folder)  # readable by its owner alone
    with os.fdopen(handle, "w") as file:
        file.write(key)
        file.flush()
        os.fsync(handle)
    Path(name).replace(folder / "secret-key")


def database(folder: Path) -> dict[str, Any]:
    url = variables.text("DATABASE_URL")
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "holosheet.sqlite3"}
    config: dict[str, Any] = database_settings(url) if url else sqlite
    if "sqlite" in config["ENGINE"]:
        # Immediate transactions take the write lock up front, which stands in for row locks.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_WAIT,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        # Without the rest, a server that loses power holds a thread for many minutes.
        options = {
            "connect_timeout": 3,
            "keepalives_idle": 10,
            "keepalives_interval": 5,
            "keepalives_count": 3,
            "tcp_user_timeout": 25_000,
        }
    # Persistent connections, not a pool: psycopg's stalls for seconds after a database restart.
    return config | {
        "OPTIONS": options | config.get("OPTIONS", {}),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }


def limit_lock_waits(connection: Any, **signal: Any) -> None:
    """For each new connection of a web process, unless PostgreSQL has a limit of its own.

    It is not an option of the connection, as PgBouncer refuses those and a migration must wait.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('lock_timeout', %s, false) "
                "WHERE current_setting('lock_timeout') = '0'",
                [f"{LOCK_WAIT}s"],
            )

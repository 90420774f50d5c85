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
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        options = {"connect_timeout": 3}
    # Persistent connections, not a pool: psycopg's stalls for seconds after a database restart.
    return config | {
        "OPTIONS": options | config.get("OPTIONS", {}),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }

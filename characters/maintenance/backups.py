"""A whole installation as one file, which either database can write and either can read.

The file is gzipped JSON lines: a header, then for each table its columns and its rows. The header
names the migration that the tables were at, so a later version loads them at that migration and
then migrates as usual.
"""

import gzip
import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from typing import IO, Any, TypedDict, cast

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import StateApps

from characters.maintenance.upgrades import finish_upgrade
from characters.models import User
from characters.queries.snapshots import snapshot
from rulesets.core import BadInput

FORMAT = 1
APP = "characters"
BATCH = 500
LEFT_OUT = ("characters.Job", "characters.JobPiece")
OPENING = b'{"holosheet_backup"'


class Header(TypedDict):
    """A backup's first line. `key` is the installation's secret key."""

    holosheet_backup: int
    migration: str
    key: str


def _tables(apps: StateApps) -> dict[str, type[models.Model]]:
    """What a backup holds, by label.

    Sessions are in, since a guest is known by nothing else. Jobs are out, as they would run twice.
    """
    tables = {}
    for model in apps.get_models(include_auto_created=True):
        meta = model._meta
        if meta.app_label in (APP, "sessions") and meta.label not in LEFT_OUT:
            tables[meta.label] = model
    return tables


def _state_at(executor: MigrationExecutor, migration: str) -> StateApps:
    others = [node for node in executor.loader.graph.leaf_nodes() if node[0] != APP]
    return executor.loader.project_state([(APP, migration), *others]).apps


def _plain(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, date):
        return value.isoformat()
    return str(value)


def write_backup(file: IO[bytes]) -> int:
    """Returns how many rows it wrote. The database is not migrated first, nor changed."""
    executor = MigrationExecutor(connection)
    applied = [name for app, name in executor.loader.applied_migrations if app == APP]
    if not applied:
        raise BadInput("There is nothing to back up: this database has never been used.")
    if (APP, max(applied)) not in executor.loader.graph.nodes:
        raise BadInput("This database is from a newer Holosheet. Back it up with that version.")
    header = Header(holosheet_backup=FORMAT, migration=max(applied), key=settings.SECRET_KEY)
    count = 0
    with gzip.open(file, "wt", encoding="utf-8") as lines, snapshot():
        print(json.dumps(header), file=lines)
        for label, model in _tables(_state_at(executor, max(applied))).items():
            columns = [field.attname for field in model._meta.concrete_fields]
            print(json.dumps({"table": label, "columns": columns}), file=lines)
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH):
                print(json.dumps(row, default=_plain), file=lines)
                count += 1
            print("null", file=lines)
    return count


def is_backup(path: Path) -> bool:
    """Whether a file may be overwritten as an earlier backup. An empty one may."""
    try:
        with gzip.open(path) as file:
            return path.is_file() and file.read(len(OPENING)) in (OPENING, b"")
    except (EOFError, zlib.error, gzip.BadGzipFile):
        return False


def _require_empty(users: type[models.Model]) -> None:
    if users._base_manager.exists():
        raise BadInput(
            "This installation has users. Restore into an empty database or data folder."
        )


def restore_backup(path: Path) -> tuple[int, str]:
    """Load a backup, all or nothing. Returns how many rows, and the installation's secret key."""
    _require_empty(User)
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            records = map(json.loads, lines)
            header = _header(next(records, None))
            return _load(header["migration"], records), header["key"]
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise BadInput(f"{path} cannot be opened: {error.strerror}.") from None
    except BadInput:
        raise
    except EOFError:
        raise BadInput(f"{path} is cut off. Nothing was restored.") from None
    except (zlib.error, OSError, ValueError, LookupError, TypeError, RecursionError):
        raise BadInput(f"{path} is damaged, or is not a backup. Nothing was restored.") from None
    except (DataError, IntegrityError, ValidationError) as error:
        cause = str(error).partition("\n")[0]
        raise BadInput(f"{path} does not fit the database. Nothing was restored: {cause}") from None


def _header(record: Any) -> Header:
    if not isinstance(record, dict) or "holosheet_backup" not in record:
        raise BadInput("This is not a Holosheet backup.")
    known = MigrationExecutor(connection).loader.graph.nodes
    if record["holosheet_backup"] != FORMAT or (APP, record["migration"]) not in known:
        raise BadInput("This backup is from a newer Holosheet. Update Holosheet to restore it.")
    if not isinstance(record["key"], str):
        raise TypeError
    return cast(Header, record)


def _load(migration: str, records: Iterator[Any]) -> int:
    """Migrate back to the backup's tables, fill them, and migrate forward. Returns the rows."""
    executor = MigrationExecutor(connection)
    executor.migrate([(APP, migration)])
    tables = _tables(_state_at(executor, migration))
    count = 0
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            _require_empty(tables[User._meta.label])  # a running server may have made one since
            # The first tables compared names by the database's locale, so another database may
            # have let in two that clash here. A later migration renames one of them.
            cursor.execute("DROP INDEX IF EXISTS one_user_per_name")
            missing = dict(tables)
            for heading in records:
                model = missing.pop(heading["table"])
                count += _load_table(model, heading["columns"], _rows(records))
            if missing:
                raise EOFError
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    finally:
        MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())
    finish_upgrade()
    return count


def _rows(records: Iterator[Any]) -> Iterator[list[Any]]:
    """A table's rows, which a null closes."""
    for row in records:
        if row is None:
            return
        yield row
    raise EOFError


def _load_table(model: type[models.Model], columns: list[str], rows: Iterator[list[Any]]) -> int:
    by_column = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_column[column] for column in columns]
    count = 0
    model._base_manager.all().delete()
    while batch := list(islice(rows, BATCH)):
        instances = []
        for row in batch:
            pairs = zip(fields, row, strict=True)
            values = {field.attname: field.to_python(value) for field, value in pairs}
            instances.append(model(**values))
        model._base_manager.bulk_create(instances)
        count += len(batch)
    return count

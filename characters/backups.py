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
from itertools import islice, takewhile
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import StateApps

from characters.models import User
from characters.snapshots import snapshot
from rulesets.core import BadInput

FORMAT = 1
APP = "characters"
BATCH = 500


def _tables(apps: StateApps) -> dict[str, type[models.Model]]:
    """Sessions too, since a guest is known by nothing else."""
    found = apps.get_models(include_auto_created=True)
    return {m._meta.label: m for m in found if m._meta.app_label in (APP, "sessions")}


def _state_at(executor: MigrationExecutor, migration: str) -> StateApps:
    others = [node for node in executor.loader.graph.leaf_nodes() if node[0] != APP]
    return executor.loader.project_state([(APP, migration), *others]).apps


def _plain(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, date) else str(value)


def write_backup(file: IO[bytes]) -> int:
    """Returns how many rows it wrote. The database is not migrated first, nor changed."""
    executor, count = MigrationExecutor(connection), 0
    applied = [name for app, name in executor.loader.applied_migrations if app == APP]
    if not applied:
        raise BadInput("There is nothing to back up: this database has never been used.")
    if (APP, max(applied)) not in executor.loader.graph.nodes:
        raise BadInput("This database is from a newer Holosheet. Back it up with that version.")
    header = {"holosheet_backup": FORMAT, "migration": max(applied), "key": settings.SECRET_KEY}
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


def restore_backup(path: Path) -> tuple[int, str]:
    """Load a backup, all or nothing. Returns how many rows, and the installation's secret key."""
    if User.objects.exists():
        raise BadInput(
            "This installation has users. Restore into an empty database or data folder."
        )
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            records = map(json.loads, lines)
            header = _header(next(records, None))
            return _load(header["migration"], records), header["key"]
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise BadInput(f"{path} cannot be opened: {error.strerror}.") from None
    except BadInput:
        raise
    except (EOFError, zlib.error, OSError, ValueError, LookupError, TypeError) as error:
        raise BadInput(f"{path} is not a whole Holosheet backup: {error}") from None
    except (DatabaseError, ValidationError) as error:
        raise BadInput(f"{path} does not fit the database: {str(error).splitlines()[0]}") from None


def _header(record: Any) -> dict[str, Any]:
    if not isinstance(record, dict) or "holosheet_backup" not in record:
        raise BadInput("This is not a Holosheet backup.")
    known = MigrationExecutor(connection).loader.graph.nodes
    if record["holosheet_backup"] != FORMAT or (APP, record["migration"]) not in known:
        raise BadInput("This backup is from a newer Holosheet. Update Holosheet to restore it.")
    return record


def _load(migration: str, records: Iterator[Any]) -> int:
    executor, count = MigrationExecutor(connection), 0
    executor.migrate([(APP, migration)])
    tables = _tables(_state_at(executor, migration))
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            for heading in records:
                rows = takewhile(lambda row: row is not None, records)
                count += _load_table(tables[heading["table"]], heading["columns"], rows)
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    finally:
        MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())
    return count


def _load_table(model: type[models.Model], columns: list[str], rows: Iterator[list[Any]]) -> int:
    by_column = {field.attname: field for field in model._meta.concrete_fields}
    fields, count = [by_column[column] for column in columns], 0
    model._base_manager.all().delete()
    while batch := list(islice(rows, BATCH)):
        model._base_manager.bulk_create(
            model(**{f.attname: f.to_python(value) for f, value in zip(fields, row, strict=True)})
            for row in batch
        )
        count += len(batch)
    return count

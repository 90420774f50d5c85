"""Django's `migrate`, which first copies a SQLite database that it is about to change."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.commands import migrate
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from characters.maintenance.upgrades import finish_upgrade


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        connection = connections[options["database"]]
        if connection.vendor == "sqlite" and not only_looks:
            self._copy_if_changing(connection, options["migration_name"])
        super().handle(*args, **options)
        if not only_looks:
            finish_upgrade()

    def _copy_if_changing(self, connection: BaseDatabaseWrapper, wanted: str | None) -> None:
        """`wanted` is the migration that was asked for by name, which may be an earlier one."""
        executor = MigrationExecutor(connection)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if not (executor.loader.applied_migrations and (pending or wanted)):
            return
        source = Path(connection.settings_dict["NAME"])
        copy = source.with_suffix(f".before-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
        self.stderr.write(f"The database was copied to {copy} before migrating.", str)

"""Django's `migrate`, which first copies a SQLite database that it is about to change."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.commands import migrate
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from characters.maintenance.upgrades import finish_upgrade


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        connection = connections[options["database"]]
        if connection.vendor == "sqlite" and not (options["plan"] or options["check_unapplied"]):
            executor = MigrationExecutor(connection)
            pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
            if executor.loader.applied_migrations and (pending or options["migration_name"]):
                source = Path(connection.settings_dict["NAME"])
                copy = source.with_suffix(f".before-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
                with closing(sqlite3.connect(copy)) as target:
                    connection.connection.backup(target)
                self.stderr.write(f"The database was copied to {copy} before migrating.", str)
        super().handle(*args, **options)
        if not (options["plan"] or options["check_unapplied"]):
            finish_upgrade()

"""Getting Django and the database ready for a command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from rulesets.core import BadInput

MIGRATION_LOCK = 0x486F6C6F  # any number will do, so long as every process uses it


@contextmanager
def django_running(*, migrate: bool = True) -> Iterator[None]:
    """Inside, a database that cannot be reached is a refusal of one line."""
    try:
        start_django(migrate=migrate)
        yield
    except (Error, ImproperlyConfigured) as error:
        cause = str(error).strip().partition("\n")[0]
        if "password authentication" in cause and "%" in os.environ.get("DATABASE_URL", ""):
            cause += ". A % that is part of the password is written %25."
        raise BadInput(f"The database cannot be used: {cause}") from None


def start_django(*, migrate: bool = True) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        django.setup()
    except BadInput:
        raise
    except (ImproperlyConfigured, ValueError) as error:
        raise BadInput(f"A HOLOSHEET_ variable cannot be used: {error}") from None
    if migrate and _migrations_wait():
        with _one_at_a_time():
            call_command("migrate", interactive=False, verbosity=0)


def _migrations_wait() -> bool:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if any(n[0] == "characters" and n not in loader.graph.nodes for n in loader.applied_migrations):
        raise BadInput("This database is from a newer Holosheet. Update Holosheet to use it.")
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Of several servers that start together on one PostgreSQL, the first migrates."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()  # which gives the lock up

"""Getting Django and the database ready for a command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command
from django.db import DatabaseError

from rulesets.core import BadInput


@contextmanager
def database_errors() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        cause = str(error).strip().splitlines()[0]
        raise BadInput(f"The database cannot be used: {cause}") from None


def start_django(*, migrate: bool = True) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    if migrate:
        with database_errors():
            call_command("migrate", interactive=False, verbosity=0)

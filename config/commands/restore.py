"""`holosheet restore FILE`"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings

from config.environment import keep_secret_key
from config.startup import django_running


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="what `holosheet backup` wrote")


def run(arguments: Namespace) -> int:
    with django_running():
        from characters.maintenance.backups import restore_backup

        count, key = restore_backup(arguments.file)
    print(f"Restored {count:,} rows.")
    if key == settings.SECRET_KEY:
        return 0
    keep_secret_key(settings.DATA, key)
    if os.environ.get("HOLOSHEET_SECRET_KEY"):
        print(
            "HOLOSHEET_SECRET_KEY is not the backup's key, so everyone is signed out and guests "
            f"lose their characters. To keep them, set it to what {settings.DATA / 'secret-key'} "
            "now holds."
        )
    else:
        print("The secret key came too. Restart any running server, and everyone stays signed in.")
    return 0

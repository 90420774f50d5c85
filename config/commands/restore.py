"""`holosheet restore FILE`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings

from config.environment import keep_secret_key
from config.startup import start_django


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="what `holosheet backup` wrote")


def run(arguments: Namespace) -> int:
    start_django()
    from characters.backups import restore_backup

    count, key = restore_backup(arguments.file)
    print(f"Restored {count:,} rows.")
    if key != settings.SECRET_KEY:
        keep_secret_key(settings.DATA, key)
        print("The secret key came too. Restart any running server, and everyone stays signed in.")
    return 0

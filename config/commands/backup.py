"""`holosheet backup FILE`"""

import os
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from config.startup import django_running
from rulesets.core import BadInput


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="such as holosheet.backup.gz")


def run(arguments: Namespace) -> int:
    path: Path = arguments.file
    with django_running(migrate=False):
        count = _write(path)
    print(f"Wrote {count:,} rows to {path}. It holds the secret key, so keep it private.")
    return 0


def _write(path: Path) -> int:
    from characters.maintenance.backups import is_backup, write_backup

    try:
        if path.exists() and not is_backup(path):
            raise BadInput(f"{path} is there already, and is not a backup. Choose another name.")
        # Written beside its place and then moved, so that a failure spoils no earlier backup.
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            partial = Path(scratch, "partial")
            partial.touch(mode=0o600)
            with partial.open("wb") as file:
                count = write_backup(file)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
    return count

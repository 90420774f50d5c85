"""`holosheet backup FILE`"""

import os
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from config.startup import database_errors, start_django
from rulesets.core import BadInput


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="such as holosheet.backup.gz")


def run(arguments: Namespace) -> int:
    start_django(migrate=False)
    from characters.backups import write_backup

    path: Path = arguments.file
    try:
        # Written beside its place and then moved, so that a failure spoils no earlier backup.
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            partial = Path(scratch, "partial")
            partial.touch(mode=0o600)
            with partial.open("wb") as file, database_errors():
                count = write_backup(file)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
    print(f"Wrote {count:,} rows to {path}. It holds passwords' hashes, so keep it private.")
    return 0

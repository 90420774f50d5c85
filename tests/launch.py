"""What scripts/test runs: pytest, on the best database and browser that the machine has."""

import argparse
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

from tests.cluster import Cluster, programs

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium():
    found = (shutil.which(name) for name in (os.environ.get("HOLOSHEET_CHROMIUM", ""), *BROWSERS))
    return next(filter(None, found), None)


def main():
    parser = argparse.ArgumentParser(prog="scripts/test", allow_abbrev=False)
    parser.add_argument("--sqlite", action="store_true")
    parser.add_argument("--strict", action="store_true")
    arguments, rest = parser.parse_known_args()
    missing = []
    if not programs():
        missing.append("PostgreSQL is not installed, so the suite ran on SQLite alone")
    if not find_chromium():
        missing.append("Chromium was not found, so the browser tests were skipped")
    if missing and arguments.strict:
        sys.exit(f"Nothing may be left out, but: {'; '.join(missing)}.")
    if programs() and arguments.sqlite:
        missing.append("the few tests that need PostgreSQL, as --sqlite asks")
    # Never the user's own database or settings.
    environment = {
        name: value
        for name, value in os.environ.items()
        if name == "HOLOSHEET_CHROMIUM"
        or not name.startswith(("HOLOSHEET_", "DATABASE_URL", "DJANGO_"))
    }
    with ExitStack() as stack:
        if programs() and not arguments.sqlite:
            environment["DATABASE_URL"] = stack.enter_context(Cluster()).url
        workers = str(min(os.cpu_count() or 1, 4))
        command = [sys.executable, "-m", "pytest", "-q", "-rs", "-n", workers, *rest]
        status = subprocess.run(command, env=environment).returncode
    print(f"Database: {'PostgreSQL' if 'DATABASE_URL' in environment else 'SQLite'}.")
    print(f"Left out: {'; '.join(missing) or 'nothing'}.")
    return status


if __name__ == "__main__":
    sys.exit(main())

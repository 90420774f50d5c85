"""What scripts/test runs: pytest, on the best database and browser that the machine has."""

import argparse
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

from tests.cluster import Cluster, programs

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium(names=BROWSERS):
    found = (shutil.which(name) for name in (os.environ.get("HOLOSHEET_CHROMIUM", ""), *names))
    return next(filter(None, found), None)


def find_chromium_for_tests():
    """The headless shell if there is one, since it opens a window for a third of the work."""
    return find_chromium(("chromium-headless-shell", *BROWSERS))


def clean_environment():
    """Without the user's own database or settings."""
    environment = {}
    for name, value in os.environ.items():
        is_a_setting = name.startswith(("HOLOSHEET_", "DATABASE_URL", "DJANGO_"))
        if name == "HOLOSHEET_CHROMIUM" or not is_a_setting:
            environment[name] = value
    # The tests start Python hundreds of times, and each would compile the project again.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return environment


def main():
    parser = argparse.ArgumentParser(prog="scripts/test", allow_abbrev=False)
    parser.add_argument("--sqlite", action="store_true")
    parser.add_argument("--strict", action="store_true")
    arguments, rest = parser.parse_known_args()
    missing = []
    if not programs():
        missing.append("PostgreSQL is not installed, so the suite ran on SQLite alone")
    if not find_chromium_for_tests():
        missing.append("Chromium was not found, so the browser tests were skipped")
    if missing and arguments.strict:
        sys.exit(f"Nothing may be missing, but: {'; '.join(missing)}.")
    if programs() and arguments.sqlite:
        missing.append("the few tests that need PostgreSQL, as --sqlite asks")
    if "--exhaustive" not in rest:
        missing.append("the slowest repeats of the browser tests, which --exhaustive adds")
    environment = clean_environment()
    with ExitStack() as stack:
        if programs() and not arguments.sqlite:
            environment["DATABASE_URL"] = stack.enter_context(Cluster()).url
        # One more than the cores, since browser and server tests spend some of their time waiting.
        workers = min((os.cpu_count() or 1) + 1, 4)
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-rsfE",
            f"-n{workers}",
            "--dist=worksteal",
            *rest,
        ]
        status = subprocess.run(command, env=environment).returncode
    print(f"Database: {'PostgreSQL' if 'DATABASE_URL' in environment else 'SQLite'}.")
    print(f"Left out: {'; '.join(missing) or 'nothing'}.")
    return status


if __name__ == "__main__":
    sys.exit(main())

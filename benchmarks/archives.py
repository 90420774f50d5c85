"""A five-year campaign out as an archive and in again, and an archive made to swamp the server.

Each step is a fresh process on a SQLite database of its own, whose one write lock is what an
import could hold.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks import fresh
from benchmarks.rows import Row
from config.startup import start_django

GAME = "eote"  # its rolls and its homebrew are the largest
MOST_MEGABYTES = 300


def archives() -> Iterator[Row]:
    small = _round_trip(5_000)
    large = _round_trip(50_000)
    for step in ("export", "import"):
        name = f"five-year {step}"
        yield Row(f"{name}: peak, MB", large[step]["megabytes"], MOST_MEGABYTES)
        ratio = large[step]["seconds"] / small[step]["seconds"]
        yield Row(f"{name}: time at 50,000 rolls / at 5,000", ratio, 12)
    yield Row("five-year import: longest write lock, s", large["import"]["locked"], 1)


def bomb() -> Iterator[Row]:
    """The web process does the job itself here, so this counts the worker's share too."""
    from characters.models import User

    text = b'{"holosheet_campaign":1,"rolls":[' + b"{}," * 11_000_000 + b"{}]}"
    sent = {"file": gzip.compress(text, 9)}
    cost = fresh.measured(fresh.upload("/campaigns/import/", sent, User.objects.get(username="gm")))
    if b"unpacks to far more" not in cost.body:
        raise RuntimeError("The archive of empty objects was not refused.")
    yield from fresh.rows("a 32 kB archive of 11,000,000 {}", cost)


def _round_trip(rolls: int) -> dict[str, dict[str, float]]:
    costs = {}
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"HOLOSHEET_DATA": folder, "DATABASE_URL": ""}
        for step in STEPS:
            command = [sys.executable, "-m", "benchmarks.archives", step, str(rolls)]
            printed = subprocess.check_output(command, env=environment)
            costs[step] = json.loads(printed.splitlines()[-1])
    return costs


def _make(path: Path) -> None:
    from benchmarks.five_years import FIVE_YEARS, make_campaign

    make_campaign(GAME, replace(FIVE_YEARS, rolls=int(sys.argv[2])))


def _export(path: Path) -> None:
    from characters.exchange.archive.writing import write_archive
    from characters.models import Campaign

    with path.open("w+b") as packed:
        write_archive(Campaign.objects.get().pk, packed)


def _import(path: Path) -> None:
    from characters.exchange.archive.file import open_archive
    from characters.jobs.archive_import import import_campaign
    from characters.models import Membership

    with path.open("rb") as packed, open_archive(packed) as archive:
        import_campaign(Membership.objects.get(role="gm").user, archive)


STEPS: dict[str, Callable[[Path], None]] = {"make": _make, "export": _export, "import": _import}


def _take(step: str) -> None:
    start_django()
    transactions = fresh.timed_transactions()
    start = time.perf_counter()
    STEPS[step](Path(os.environ["HOLOSHEET_DATA"]) / "archive.gz")
    cost = {
        "seconds": time.perf_counter() - start,
        "megabytes": fresh.peak_megabytes(),
        "locked": max(transactions, default=0.0),
    }
    print(json.dumps(cost))


if __name__ == "__main__":
    _take(sys.argv[1])

"""What scripts/bench runs."""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import chain

from django.conf import settings

from benchmarks.rows import Row
from config.startup import start_django
from tests.cluster import Cluster, free_port, programs

GROUPS = (
    *("builder", "sheet", "veteran", "party", "odds", "visit", "load", "crowd"),
    *("table", "tables"),
    *("inputs", "homebrew", "archives", "five-years"),
)


def measure(wanted: list[str]) -> Iterator[Row]:
    start_django()
    from benchmarks import archives, homebrew, inputs, load, long_campaign, odds, pages, tables, web
    from characters.maintenance.demo import create_demo

    settings.JOBS_IN_WEB_PROCESS = False  # this process counts queries, and is no worker
    create_demo()
    port = free_port()
    with web.server(port) as pid:
        groups: dict[str, Callable[[], Iterator[Row]]] = {
            "builder": lambda: pages.builder(port),
            "sheet": lambda: pages.sheet(port),
            "veteran": lambda: pages.veteran(port),
            "party": lambda: pages.party(port),
            "table": lambda: tables.polls(port),
            "odds": odds.narrative_dice,
            "visit": lambda: pages.first_visit(port),
            "load": lambda: load.fifty_players(port, pid),
        }
        yield from chain.from_iterable(groups[name]() for name in wanted if name in groups)
    if "crowd" in wanted:  # it starts servers of its own
        yield from pages.crowd()
    if "tables" in wanted:  # and so does this
        yield from tables.twenty_tables()
    # No server runs beside these, as its worker would take their jobs.
    if "inputs" in wanted:
        yield from inputs.bounded_inputs()
        yield from archives.bomb()
    if "homebrew" in wanted:
        yield from homebrew.homebrew()
    if "archives" in wanted:
        yield from archives.archives()
    if "five-years" in wanted:
        with web.server(port):
            yield from long_campaign.pages(port)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("--json", action="store_true", help="print each row as a line of JSON")
    parser.add_argument("--only", action="append", choices=GROUPS, help="measure just this group")
    arguments = parser.parse_args()
    missed = 0
    if not programs():
        sys.exit("The benchmark needs PostgreSQL to be installed.")
    with Cluster(durable=True) as cluster, tempfile.TemporaryDirectory() as data:
        for name in [name for name in os.environ if name.startswith("HOLOSHEET_")]:
            if name != "HOLOSHEET_CHROMIUM":
                del os.environ[name]
        os.environ["DATABASE_URL"] = cluster.url
        os.environ["HOLOSHEET_DATA"] = data
        os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
        for row in measure(arguments.only or list(GROUPS)):
            missed += not row.met
            print(_json(row) if arguments.json else _readable(row), flush=True)
    return 1 if missed else 0


def _json(row: Row) -> str:
    value = round(row.value, 3)
    return json.dumps({"name": row.name, "value": value, "target": row.target, "met": row.met})


def _readable(row: Row) -> str:
    target = f"{'at least' if row.at_least else 'at most'} {row.target:g}"
    return f"{row.name:<72}{round(row.value, 2):>10g}  {target:<14}{'met' if row.met else 'MISSED'}"


if __name__ == "__main__":
    sys.exit(main())

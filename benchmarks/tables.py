"""The table while it is watched: what one poll costs, and twenty busy tables on one core."""

import os
import statistics
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

from django.db import connection

from benchmarks import cast
from benchmarks.long_campaign import start_encounter
from benchmarks.pages import FLOOR, GAMES
from benchmarks.rows import Row
from benchmarks.table_page import TablePage
from benchmarks.web import Call, Reply, Visitor, medians, server
from characters.models import User
from characters.presenters.table_log import LOG_LENGTH
from tests.cluster import free_port

TABLES = 20
PLAYERS = 5  # and a GM
EVERY = 2  # seconds between a page's polls, and between a table's rolls
SECONDS = 20


class Viewer:
    def __init__(self, visitor: Visitor, path: str) -> None:
        self.visitor = visitor
        self.page = TablePage(visitor.ok(Call(path)).body.decode())

    def poll(self, expected: tuple[int, ...] = (200, 204)) -> Reply:
        reply = self.visitor.send(Call(self.page.poll, poll=True, parts=self.page.parts))
        if reply.status not in expected:
            raise RuntimeError(f"A poll answered {reply.status}")
        self.page.take(reply.body.decode())
        return reply


class BusyTable:
    """Five players in a fight with five enemies, and a full log. The GM is the first viewer."""

    def __init__(self, game: str, port: int) -> None:
        model = cast.model(game)
        users = [User.objects.create_user(uuid.uuid4().hex) for _ in range(PLAYERS)]
        campaign_access = cast.new_table(model, users)
        sheets = [cast.active_like(model, campaign_access, user) for user in users]
        start_encounter(campaign_access)
        self._roll = cast.ROLLS[game]
        self._rollers = cycle(zip([Visitor(user, port) for user in users], sheets, strict=True))
        for _ in range(LOG_LENGTH):
            self.roll()
        path = f"{campaign_access.campaign.get_absolute_url()}table/"
        everyone = (campaign_access.user, *users)
        self.viewers = [Viewer(Visitor(user, port), path) for user in everyone]

    def roll(self) -> Reply:
        """The next player rolls on their sheet."""
        visitor, sheet = next(self._rollers)
        path = f"{sheet.get_absolute_url()}play/play/act/"
        return visitor.ok(Call(path, {**self._roll, "key": uuid.uuid4().hex}))


def polls(port: int) -> Iterator[Row]:
    """The GM's, whose page holds the most."""
    for game in GAMES:
        table = BusyTable(game, port)
        gm = table.viewers[0]
        cast.settle()
        times = medians(
            {
                "roll": table.roll,
                "changed": partial(gm.poll, (200,)),
                "unchanged": partial(gm.poll, (204,)),
                "floor": partial(gm.visitor.ok, FLOOR),
            }
        )
        sizes = []
        for _ in range(PLAYERS):
            table.roll()
            sizes.append(len(gm.poll((200,)).body))
        floor = times["floor"]
        yield Row(f"{game}: an unchanged poll, x floor", times["unchanged"] / floor, 1.5)
        yield Row(f"{game}: a poll after a roll, x floor", times["changed"] / floor, 4)
        yield Row(f"{game}: a poll after a roll, kB", max(sizes) / 1000, 6)


def _family(pid: int) -> list[int]:
    """A process and all that it has started, from Linux's /proc."""
    found = [pid]
    for task in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(FileNotFoundError):
            found += [one for child in task.read_text().split() for one in _family(int(child))]
    return found


def _status(pid: int) -> list[str]:
    """The fields of /proc/PID/stat that follow its name."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def _postmaster() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return int(_status(cursor.fetchone()[0])[1])


def _cpu_seconds(roots: list[int]) -> float:
    ticks = 0
    for pid in (pid for root in roots for pid in _family(root)):
        with suppress(FileNotFoundError):
            ticks += sum(map(int, _status(pid)[11:15]))  # its own, and its ended children's
    return ticks / os.sysconf("SC_CLK_TCK")


def _pin(roots: list[int], cores: set[int]) -> None:
    for pid in (pid for root in roots for pid in _family(root)):
        for thread in Path(f"/proc/{pid}/task").glob("*"):
            with suppress(ProcessLookupError):
                os.sched_setaffinity(int(thread.name), cores)


@contextmanager
def _on_one_core(roots: list[int]) -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    _pin(roots, {min(cores)})
    try:
        yield
    finally:
        _pin(roots, cores)


def _repeat(send: Callable[[], Reply], first: float) -> list[float | None]:
    """How long after it was due each request was answered, or None for an error."""
    waits: list[float | None] = []
    for due in (first + n for n in range(0, SECONDS, EVERY)):
        time.sleep(max(due - time.monotonic(), 0))
        try:
            send()
        except (OSError, RuntimeError):
            waits.append(None)
        else:
            waits.append(time.monotonic() - due)
    return waits


def twenty_tables() -> Iterator[Row]:
    """Five tables of each game. One worker and the database share one core."""
    port = free_port()
    with server(port, workers=1) as pid:
        games = cycle(GAMES)
        tables = [BusyTable(next(games), port) for _ in range(TABLES)]
        cast.settle()
        senders: list[Callable[[], Reply]] = [table.roll for table in tables]
        senders += [viewer.poll for table in tables for viewer in table.viewers]
        dice = Random(0)
        roots = [pid, _postmaster()]
        with _on_one_core(roots), ThreadPoolExecutor(len(senders)) as pool:
            before = _cpu_seconds(roots)
            start = time.monotonic() + 0.5
            runs = [pool.submit(_repeat, send, start + dice.uniform(0, EVERY)) for send in senders]
            taken = [wait for run in runs for wait in run.result()]
            used = _cpu_seconds(roots) - before
    waits = [wait for wait in taken if wait is not None]
    title = f"{TABLES} tables on one core"
    yield Row(f"{title}: errors", taken.count(None), 0)
    yield Row(f"{title}: share of the core", used / SECONDS, 1)
    yield Row(f"{title}: p95 wait, s", statistics.quantiles(waits, n=20)[-1], 1)
    yield Row(f"{title}: longest wait, s", max(waits), EVERY)

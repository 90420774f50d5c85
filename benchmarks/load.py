"""Fifty players at once, each editing or rolling every three seconds, for a bounded time."""

import statistics
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from benchmarks import cast
from benchmarks.pages import FLOOR, GAMES
from benchmarks.rows import Row
from benchmarks.web import Call, Reply, Visitor
from characters.models import Character, User

PLAYERS, PER_TABLE, EVERY, TURNS = 50, 5, 3.0, 7

Move = Callable[[], Reply]


def _roll(visitor: Visitor, character: Character) -> Reply:
    data = {**cast.ROLLS[character.ruleset], "key": uuid.uuid4().hex}
    return visitor.ok(Call(f"{character.get_absolute_url()}play/play/act/", data))


def _players(game: str, port: int) -> Iterator[Move]:
    model = cast.model(game)
    for _ in range(PLAYERS // PER_TABLE):
        users = [User.objects.create_user(uuid.uuid4().hex) for _ in range(PER_TABLE)]
        table = cast.new_table(model, users)
        for user in users:
            visitor = Visitor(user, port)
            if user.pk % 2:
                yield cast.Editor(visitor, cast.draft_like(model, table, user)).edit
            else:
                yield partial(_roll, visitor, cast.active_like(model, table, user))


def _play(move: Move, first: float) -> list[float | None]:
    """Each turn's seconds, or None for an error."""
    taken: list[float | None] = []
    for turn in range(TURNS):
        time.sleep(max(first + turn * EVERY - time.monotonic(), 0))
        try:
            taken.append(move().seconds)
        except (OSError, RuntimeError):
            taken.append(None)
    return taken


def _floor_meanwhile(watcher: Visitor) -> float:
    """The floor's median, taken four times a second while the players play."""
    taken = []
    for _ in range(int(TURNS * EVERY * 4)):
        time.sleep(0.25)
        taken.append(watcher.ok(FLOOR).seconds)
    return statistics.median(taken)


def _largest_worker(pid: int) -> float:
    """Peak resident megabytes, from Linux's /proc."""
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for task in tasks for child in task.read_text().split()]
    lines = (line for c in children for line in Path(f"/proc/{c}/status").read_text().splitlines())
    return max(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


def fifty_players(port: int, pid: int) -> Iterator[Row]:
    for game in GAMES:
        moves, dice = list(_players(game, port)), Random(game)
        cast.settle()
        for move in moves:
            move()
        watcher = Visitor(User.objects.get(username="gm"), port)
        starts = [time.monotonic() + 0.5 + dice.uniform(0, EVERY) for _ in moves]
        with ThreadPoolExecutor(PLAYERS + 1) as pool:
            floor = pool.submit(_floor_meanwhile, watcher)
            taken = [seconds for turns in pool.map(_play, moves, starts) for seconds in turns]
        p95 = statistics.quantiles([t for t in taken if t is not None], n=20)[-1]
        yield Row(f"{game}: 50 players, errors", taken.count(None), 0)
        yield Row(f"{game}: 50 players, p95 x floor", p95 / floor.result(), 20)
        yield Row(f"{game}: 50 players, MB a worker", _largest_worker(pid), 200)

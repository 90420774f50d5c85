"""Fifty players at once, each acting every three seconds while their pages poll."""

import html
import re
import statistics
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks import cast
from benchmarks.pages import FLOOR, GAMES
from benchmarks.rows import Row
from benchmarks.web import Call, Reply, Visitor, medians
from characters.models import Character, User

PLAYERS = 50
PER_TABLE = 5
EVERY = 3  # seconds between one player's moves
SECONDS = 21
USUAL_INTERVAL = 4  # of a poll that names none, as in static/js/outbox.js
POLLER = re.compile(r'<\w+\s+id="([^"]+)"[^>]*\sdata-poll="([^"]+)"(?:\s+data-every="(\d+)")?')

Move = Callable[[], Reply]


class OpenPage:
    """A page in a browser. Like its script, it polls what it holds, one request at a time."""

    def __init__(self, visitor: Visitor, path: str, move: Move | None = None) -> None:
        self.visitor = visitor
        self.path = path
        self.move = move
        self.polls: dict[str, tuple[str, int]] = {}  # address and interval, by the element's id

    def load(self) -> None:
        self._draw(self.visitor.ok(Call(self.path)))

    def _draw(self, reply: Reply) -> None:
        for element, address, every in POLLER.findall(reply.body.decode()):
            self.polls[element] = html.unescape(address), int(every or USUAL_INTERVAL)

    def _poll(self, element: str) -> Reply:
        reply = self.visitor.send(Call(self.polls[element][0], poll=True))
        if reply.status not in (200, 204):
            raise RuntimeError(f"A poll answered {reply.status}")
        return reply

    def timetable(self, dice: Random) -> list[tuple[float, Move]]:
        """What it sends, and how many seconds into the run."""
        repeated: list[tuple[Move, int]] = [(self.move, EVERY)] if self.move else []
        for element, (_, every) in self.polls.items():
            repeated.append((partial(self._poll, element), every))
        due = []
        for send, every in repeated:
            first = dice.uniform(0, every)
            due += [(first + n, send) for n in range(0, SECONDS, every) if first + n < SECONDS]
        return sorted(due, key=lambda pair: pair[0])

    def run(self, timetable: list[tuple[float, Move]], start: float) -> list[float | None]:
        """Each request's seconds, or None for an error."""
        taken: list[float | None] = []
        for when, send in timetable:
            time.sleep(max(start + when - time.monotonic(), 0))
            try:
                reply = send()
            except (OSError, RuntimeError):
                taken.append(None)
            else:
                taken.append(reply.seconds)
                self._draw(reply)
        return taken


def _playing(visitor: Visitor, character: Character) -> Move:
    """Every second action changes the sheet, and the others are rolls."""
    roll = cast.ROLLS[character.ruleset]
    change, change_back = cast.CHANGES[character.ruleset]
    actions: Iterator[Mapping[str, object]] = cycle([roll, change, roll, change_back])
    path = f"{character.get_absolute_url()}play/play/act/"
    return lambda: visitor.ok(Call(path, {**next(actions), "key": uuid.uuid4().hex}))


def _tables(game: str, port: int) -> tuple[list[OpenPage], list[OpenPage]]:
    """The players' pages, and for each campaign its GM's table."""
    model = cast.model(game)
    players: list[OpenPage] = []
    screens = []
    for _ in range(PLAYERS // PER_TABLE):
        users = [User.objects.create_user(uuid.uuid4().hex) for _ in range(PER_TABLE)]
        campaign_access = cast.new_table(model, users)
        screen = f"{campaign_access.campaign.get_absolute_url()}table/"
        screens.append(OpenPage(Visitor(campaign_access.user, port), screen))
        for user in users:
            visitor = Visitor(user, port)
            if len(players) % 2:
                draft = cast.draft_like(model, campaign_access, user)
                path = f"{draft.get_absolute_url()}build/skills/"
                players.append(OpenPage(visitor, path, cast.Editor(visitor, draft).edit))
            else:
                character = cast.active_like(model, campaign_access, user)
                move = _playing(visitor, character)
                players.append(OpenPage(visitor, character.get_absolute_url(), move))
    return players, screens


def _largest_worker(pid: int) -> float:
    """Peak resident megabytes, from Linux's /proc."""
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for task in tasks for child in task.read_text().split()]
    lines = (line for c in children for line in Path(f"/proc/{c}/status").read_text().splitlines())
    return max(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


def fifty_players(port: int, pid: int) -> Iterator[Row]:
    for game in GAMES:
        players, screens = _tables(game, port)
        pages = players + screens
        dice = Random(game)
        cast.settle()
        for page in players:
            assert page.move is not None
            for _ in range(dice.randint(1, 2)):  # so that not everyone changes a sheet at once
                page.move()
        for page in pages:
            page.load()
        watcher = screens[0].visitor
        floor = medians({"floor": partial(watcher.ok, FLOOR)}, rounds=200)["floor"]
        start = time.monotonic() + 0.5
        with ThreadPoolExecutor(len(pages)) as pool:
            runs = [pool.submit(page.run, page.timetable(dice), start) for page in pages]
        taken = [run.result() for run in runs]
        waits = [seconds for one in taken[:PLAYERS] for seconds in one if seconds is not None]
        p95 = statistics.quantiles(waits, n=20)[-1]
        yield Row(f"{game}: 50 players, errors", sum(one.count(None) for one in taken), 0)
        yield Row(f"{game}: 50 players, p95 x the idle floor", p95 / floor, 20)
        yield Row(f"{game}: 50 players, MB a worker", _largest_worker(pid), 200)

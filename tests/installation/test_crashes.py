"""Two servers take every write twice at once, while things are killed beneath them.

Faults follow counts of finished rounds, and never the clock.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import count, product
from threading import Event

from tests.installation.running import PATIENCE, Installation, needs_postgresql, wait_until

SKILLS = ("skill:dodge", "skill:con")  # both under 3D or so, where a pip costs 3 CP
PIP = 3
AWARD = 4
OPENING = 5


class Traffic:
    """Each lane, a character and a skill, goes round: an award, a request, approval, an undo."""

    def __init__(self, servers, seeded):
        self.servers = servers
        self.seeded = seeded
        self.lanes = list(product(seeded["characters"], SKILLS))
        self.rounds = Counter()
        self.acknowledged = []
        self.finish = Event()
        self.doomed = None
        self.outages = 0  # `outages` is odd while the database is down

    def call(self, server, role, path, body=None):
        """Retry only what a fault explains. Any other failure, such as a deadlock, fails."""
        answers = []

        def answered():
            nonlocal server
            before = self.outages
            try:
                reply = server.api(self.seeded[role], path, body)
            except (OSError, HTTPException):
                assert server is self.doomed, server.log
                server = self.servers[1]
                return False
            if reply.status >= 500:
                assert before % 2 or before != self.outages, server.log
                return False
            answers.append(reply.json())
            return True

        wait_until(answered)
        return answers[0]

    def twice(self, role, path, body):
        with ThreadPoolExecutor(2) as pool:
            one, other = pool.map(lambda server: self.call(server, role, path, body), self.servers)
        assert (one.get("id"), one.get("sequence")) == (other.get("id"), other.get("sequence"))
        return one

    def ledger(self, character):
        for offset in count(0, 20):
            path = f"characters/{character}/ledger?limit=20&offset={offset}"
            if not (page := self.call(self.servers[1], "gm", path)):
                return
            yield from page

    def drive(self, lane):
        character, skill = lane
        while not self.finish.is_set():
            key = f"{skill} {self.rounds[lane]}"
            sheet = f"characters/{character}"
            award = self.twice("gm", f"{sheet}/awards", {"amounts": {"cp": AWARD}, "key": key})
            wish = {"changes": {skill: "0D+1"}, "key": key, "note": key}
            asked = self.twice("player", f"{sheet}/requests", wish)
            answer = self.twice("gm", f"requests/{asked['id']}/approve", {"stamp": asked["stamp"]})
            assert answer["status"] == "approved"
            advance = next(entry for entry in self.ledger(character) if entry["reason"] == key)
            undo = self.twice("gm", f"{sheet}/ledger/{advance['sequence']}/undo", {})
            assert (advance["amounts"], undo["amounts"]) == ({"cp": -PIP}, {"cp": PIP})
            self.acknowledged += [award, advance, {name: undo[name] for name in award}]
            self.rounds[lane] += 1

    @contextmanager
    def flowing(self):
        with ThreadPoolExecutor(len(self.lanes)) as pool:
            self.drivers = [pool.submit(self.drive, lane) for lane in self.lanes]
            try:
                yield
            finally:
                self.finish.set()
        for driver in self.drivers:
            driver.result()

    def go_round(self, times):
        goal = self.rounds.total() + times
        wait_until(lambda: self.rounds.total() >= goal or any(d.done() for d in self.drivers))

    def kill_a_server(self):
        self.doomed = self.servers[0]
        self.doomed.kill()

    def check(self):
        for character in self.seeded["characters"]:
            rounds = sum(self.rounds[character, skill] for skill in SKILLS)
            *entries, creation = self.ledger(character)
            promised = [entry for entry in self.acknowledged if entry["character"] == character]
            assert entries == sorted(promised, key=lambda entry: -entry["sequence"])
            assert creation["kind"] == "creation"
            sheet = self.call(self.servers[1], "gm", f"characters/{character}")
            assert (sheet["balances"]["cp"], sheet["reserved"]) == (OPENING + AWARD * rounds, {})


@needs_postgresql
def test_nothing_is_lost_when_a_server_is_killed_and_postgresql_restarts(hosted, cluster):
    seeded = hosted.seed()
    with hosted.serving() as first, hosted.serving() as second:
        traffic = Traffic([first, second], seeded)

        def crash_the_database():
            traffic.outages += 1
            cluster.stop()
            try:
                assert second.request("/healthz").status == 503
            finally:
                cluster.start()
                traffic.outages += 1

        with traffic.flowing():
            for fault in (crash_the_database, traffic.kill_a_server, crash_the_database):
                traffic.go_round(5)
                fault()
            traffic.go_round(5)
        traffic.check()
        assert second.request("/healthz").status == 200
    assert hosted.run("audit") == "Audited 2 characters: clean.\n"


def test_nothing_is_lost_when_one_of_two_servers_on_sqlite_is_killed(tmp_path):
    url = f"sqlite:///{tmp_path / 'shared.sqlite3'}?timeout={PATIENCE}"
    laptop = Installation(tmp_path, DATABASE_URL=url)
    seeded = laptop.seed()
    with laptop.serving() as first, laptop.serving() as second:
        traffic = Traffic([first, second], seeded)
        with traffic.flowing():
            traffic.go_round(6)
            traffic.kill_a_server()
            traffic.go_round(6)
        traffic.check()
    assert laptop.run("audit") == "Audited 2 characters: clean.\n"

"""The real server, while its database is locked, full of connections or gone."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import quote

import psycopg

from tests.installation.running import PROBE, Installation, needs_postgresql, wait_until

AWARD = {"amounts": {"cp": 2}, "key": "once"}
LONG_AGO = "'2020-01-01 00:00:00'"
OTHERS = "FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"


class Table:
    def __init__(self, server, seeded):
        self.server = server
        self.seeded = seeded
        self.sheet = f"characters/{seeded['characters'][0]}"

    def award(self, _=None):
        return self.server.api(self.seeded["gm"], f"{self.sheet}/awards", AWARD)

    def page(self, _=None):
        return self.server.request(f"/{self.sheet}/", headers={"Cookie": self.seeded["cookie"]})

    def points(self):
        return self.server.api(self.seeded["gm"], self.sheet).json()["balances"]["cp"]

    def sql(self, statement):
        return self.server.request(f"/sql?run={quote(statement)}")


def assert_unavailable(reply, kind):
    assert (reply.status, reply.headers["Retry-After"]) == (503, "3")
    assert reply.headers.get_content_type() == kind


def test_while_sqlite_is_locked_pages_are_read_and_writes_are_told_to_wait(tmp_path):
    file = tmp_path / "locked.sqlite3"
    laptop = Installation(tmp_path, DATABASE_URL=f"sqlite:///{file}?timeout=1", **PROBE)
    seeded = laptop.seed()
    with laptop.serving("--no-worker") as server, closing(sqlite3.connect(file)) as other:
        table = Table(server, seeded)
        with other:
            other.execute(f"UPDATE characters_user SET last_seen = {LONG_AGO}")
        other.execute("BEGIN IMMEDIATE")
        assert_unavailable(table.award(), "application/json")
        assert table.page().status == server.request("/healthz").status == 200
        assert table.points() == 5
        other.rollback()
        assert table.award().status == table.award().status == 200
        assert table.points() == 7
        assert "database is locked" in server.log and "Traceback" not in server.log
        assert table.sql("SELECT * FROM nowhere").status == 500


@needs_postgresql
def test_postgresql_is_given_four_connections_and_each_outage_is_a_503(tmp_path, cluster):
    with psycopg.connect(cluster.url, autocommit=True) as admin:
        admin.execute("CREATE ROLE gm LOGIN")
        admin.execute("CREATE DATABASE game OWNER gm")
    url = f"postgresql://gm@127.0.0.1:{cluster.port}/game?connect_timeout=300"
    hosted = Installation(tmp_path, DATABASE_URL=url, **PROBE)
    seeded = hosted.seed()
    with ExitStack() as stack:
        server = stack.enter_context(hosted.serving("--no-worker"))
        pool = stack.enter_context(ThreadPoolExecutor(12))
        table = Table(server, seeded)
        cluster.stop()
        try:
            assert_unavailable(table.award(), "application/json")
            assert_unavailable(table.page(), "text/html")
            assert_unavailable(server.request("/healthz"), "text/plain")
        finally:
            cluster.start()
        assert {reply.status for reply in pool.map(table.award, range(12))} == {200}
        assert {reply.status for reply in pool.map(table.page, range(24))} == {200}
        assert table.points() == 7

        admin = stack.enter_context(psycopg.connect(cluster.url, autocommit=True))
        assert admin.execute(f"SELECT count(*) {OTHERS}").fetchone()[0] <= 4

        admin.execute("ALTER ROLE gm CONNECTION LIMIT 0")
        admin.execute(f"SELECT pg_terminate_backend(pid) {OTHERS}")
        wait_until(lambda: not admin.execute(f"SELECT 1 {OTHERS}").fetchall())
        assert_unavailable(table.page(), "text/html")
        admin.execute("ALTER ROLE gm CONNECTION LIMIT -1")

        assert table.sql("SELECT 1 / (current_setting('lock_timeout') = '10s')::int").status == 200
        with psycopg.connect(url) as other:
            other.execute("LOCK TABLE characters_press")
            for limit in ("lock_timeout", "statement_timeout"):
                blocked = f"SET LOCAL {limit} = 50; SELECT * FROM characters_press"
                assert_unavailable(table.sql(blocked), "text/html")
        assert "Traceback" not in server.log
        assert table.sql("SELECT * FROM nowhere").status == 500

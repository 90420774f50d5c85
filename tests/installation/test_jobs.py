"""Jobs, done by real processes."""

import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

from tests.cluster import free_port
from tests.installation.running import PATIENCE, Server, needs_postgresql, wait_until

TOKEN = "t" * 32


@pytest.fixture(params=["laptop", pytest.param("hosted", marks=needs_postgresql)])
def installation(request):
    return request.getfixturevalue(request.param)


@contextmanager
def running(installation, *words):
    process = subprocess.Popen(
        [sys.executable, *words], env=installation.environment, cwd=installation.folder
    )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def ask_for_a_pdf(server, seed):
    """The job's page."""
    headers = {
        "Cookie": f"{seed['cookie']}; csrftoken={TOKEN}",
        "X-CSRFToken": TOKEN,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request("POST", f"/campaigns/{seed['campaign']}/characters/print/", "", headers)
    page = connection.getresponse().headers["Location"]
    connection.close()
    assert re.fullmatch("/jobs/.*/", page)
    return page


def await_the_pdf(server, seed, page):
    cookie = {"Cookie": seed["cookie"]}
    wait_until(lambda: b"<progress" not in server.request(page, headers=cookie).body)
    assert server.request(f"{page}download/", headers=cookie).body.startswith(b"%PDF")


def test_a_job_outlives_a_killed_server_and_a_program_gets_its_pdf(installation):
    seed = installation.seed()
    with installation.serving("--no-worker") as server:
        page = ask_for_a_pdf(server, seed)
    with installation.serving() as server:
        await_the_pdf(server, seed, page)
        path = f"/campaigns/{seed['campaign']}/pdf/"
        assert server.request(path, headers={"Cookie": seed["cookie"]}).body.startswith(b"%PDF")


def test_a_worker_runs_alone_and_stops_cleanly(laptop):
    seed = laptop.seed()
    with laptop.serving("--no-worker") as server:
        page = ask_for_a_pdf(server, seed)
        assert b"<progress" in server.request(page, headers={"Cookie": seed["cookie"]}).body
        with running(laptop, "-m", "config", "worker") as worker:
            await_the_pdf(server, seed, page)
            worker.terminate()
            assert worker.wait(PATIENCE) == 0


def test_another_server_does_its_own_jobs(laptop):
    seed = laptop.seed()
    port = free_port()
    words = ("-m", "django", "runserver", "--noreload", "--settings=config.settings", str(port))
    with running(laptop, *words) as process:
        server = Server(process, port, None)

        def listens():
            try:
                return server.request("/healthz").status == 200
            except ConnectionError:
                return False

        wait_until(listens)
        await_the_pdf(server, seed, ask_for_a_pdf(server, seed))

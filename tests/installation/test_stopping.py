"""What stops the server, and the job worker that it watches."""

import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from config.serving import job_worker
from tests.installation.running import PATIENCE, Installation, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("stopping"))


def children_of(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [int(pid) for one in lists for pid in one.read_text().split()]


def job_workers_of(server):
    return [
        pid
        for pid in children_of(server)
        if b"--until-eof" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGHUP), (os.kill, signal.SIGHUP), (os.kill, signal.SIGKILL)],
    ids=["the terminal closes", "a hang-up to the main process", "the main process is killed"],
)
def test_every_process_stops_and_the_port_is_freed(installation, send, number):
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may be under nohup
    try:
        with installation.serving("--workers", "2", "--host", "localhost") as server:
            children = children_of(server)
            assert (len(children), len(job_workers_of(server))) == (3, 1)
            with server.connect() as stalled:
                if send is os.killpg:  # once, as the server gives it 5 seconds
                    stalled.sendall(b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n")
                send(server.process.pid, number)
                assert server.process.wait(PATIENCE) in (0, -signal.SIGKILL)
                wait_until(lambda: not any(map(is_running, children)))
            wait_until(lambda: is_free(server.port))  # a process's last thread may outlive it
            assert "Starting another" not in server.log and "Traceback" not in server.log
    finally:
        signal.signal(signal.SIGHUP, usual)


def test_under_nohup_a_hang_up_changes_nothing_and_a_dead_job_worker_is_replaced(installation):
    with installation.serving(under=["nohup"]) as server:
        (first,) = job_workers_of(server)
        web = set(children_of(server)) - {first}
        os.killpg(server.process.pid, signal.SIGHUP)
        os.kill(first, signal.SIGKILL)
        wait_until(lambda: "Starting another" in server.log and job_workers_of(server))
        assert server.is_up() and web < set(children_of(server))
        assert b"HOLOSHEET_JOBS=worker" in Path(
            f"/proc/{job_workers_of(server)[0]}/environ"
        ).read_bytes().split(b"\0")


def test_the_job_worker_can_be_left_out(installation):
    with installation.serving("--no-worker") as server:
        assert len(children_of(server)) == 1 and not job_workers_of(server)


def test_a_job_worker_that_keeps_dying_is_started_less_and_less_often(monkeypatch):
    supervisor = job_worker.Supervisor(["false"])
    waits = []

    def wait(seconds):
        waits.append(seconds)
        return len(waits) == 7

    monkeypatch.setattr(supervisor.stopping, "wait", wait)
    supervisor.start()
    supervisor.thread.join()
    supervisor.stop()
    assert waits == [1, 2, 4, 8, 16, 30, 30]

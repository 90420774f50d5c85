"""An installation in a scratch folder, driven through real processes on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from time import monotonic, sleep

import pytest

from tests.cluster import free_port, programs

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 300  # seconds; only something that has hung takes this long
PROBE = {"DJANGO_SETTINGS_MODULE": "tests.installation.probe.settings"}

needs_postgresql = pytest.mark.skipif(
    not (programs() and os.environ.get("DATABASE_URL", "").startswith("postgres")),
    reason="runs in the PostgreSQL pass" if programs() else "PostgreSQL is not installed",
)


def wait_until(condition):
    deadline = monotonic() + PATIENCE
    while not condition():
        assert monotonic() < deadline, "it never happened"
        sleep(0.05)


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    body: bytes

    def json(self):
        assert self.status in (200, 201), self.body
        return json.loads(self.body)


class Server:
    def __init__(self, process, port, log):
        self.process = process
        self.port = port
        self._log = log
        self.is_killed = False

    def request(self, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
            connection.request(method, path, data, headers or {})
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read())
        finally:
            connection.close()

    def api(self, token, path, body=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        return self.request(f"/api/v1/{path}", body, headers)

    @property
    def log(self):
        return self._log.read_text()

    def is_up(self):
        assert self.process.poll() is None, self.log
        with suppress(ConnectionError):
            return "Holosheet is at" in self.log and self.request("/healthz").status == 200
        return False

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)

    def kill(self):
        """The server and its workers, without warning."""
        if not self.is_killed:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.is_killed = True


class Installation:
    """`code` is the folder that holds the packages. Keywords are environment variables."""

    collected = {}  # static files by `code`, since collecting them takes seconds

    def __init__(self, folder, code=ROOT, **variables):
        self.folder = folder
        self.data = folder / "data"
        self.code = code
        folder.mkdir(exist_ok=True)
        theirs = ("HOLOSHEET_", "DATABASE_URL", "DJANGO_")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(theirs)}
        self.environment |= {"HOLOSHEET_DATA": str(self.data), "PYTHONPATH": str(code), **variables}

    def python(self, *words):
        return subprocess.run(
            [sys.executable, *map(str, words)],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def run(self, *words):
        """What a command prints, when it works."""
        done = self.python("-m", "config", *words)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def refusal(self, *words):
        """The one line that a command gives, when it cannot work."""
        done = self.python("-m", "config", *words)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
        return done.stderr

    def seed(self):
        """Make a campaign. Returns its people's tokens and its characters' ids."""
        done = self.python("-m", "tests.installation.seed")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    @contextmanager
    def serving(self, *words, under=()):
        port = free_port()
        static = self.data / "static"
        if self.code in self.collected and not static.exists():
            shutil.copytree(self.collected[self.code], static)
        with tempfile.NamedTemporaryFile(dir=self.folder) as log:
            process = subprocess.Popen(
                [*under, sys.executable, "-m", "config", "serve", "--port", str(port), *words],
                env=self.environment,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
            server = Server(process, port, Path(log.name))
            try:
                wait_until(server.is_up)
                self.collected.setdefault(self.code, static)
                yield server
            finally:
                server.kill()

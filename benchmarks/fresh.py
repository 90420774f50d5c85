"""What requests cost a web worker: sent through the real WSGI application, in a fresh process.

    cost = measured(upload("/import/", {"file": data}, user=user))
    yield from rows("a preview of 900 traits", cost)

The process uses the caller's database, and has to be on Linux to read its own peak memory.
"""

import io
import pickle
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from wsgiref.util import setup_testing_defaults

from benchmarks.rows import Row

CSRF = "b" * 32
MOST_SECONDS = 1
MOST_MEGABYTES = 250


@dataclass(frozen=True)
class Request:
    """`headers` go by their WSGI names, such as `HTTP_COOKIE`."""

    path: str
    method: str = "GET"
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Cost:
    """`cpu` is that of the costliest request, and `locked` the longest transaction, in seconds.

    The status, body and location are those of the last reply.
    """

    cpu: float
    megabytes: float
    locked: float
    status: int
    body: bytes
    location: str


def get(path: str, user: Any = None) -> Request:
    return Request(path, headers=_cookies(user))


def upload(path: str, fields: Mapping[str, bytes | str], user: Any = None) -> Request:
    """A form's POST. A field of bytes goes as a file."""
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

    data: dict[str, Any] = {"csrfmiddlewaretoken": CSRF}
    for name, value in fields.items():
        data[name] = SimpleUploadedFile(name, value) if isinstance(value, bytes) else value
    headers = {**_cookies(user), "CONTENT_TYPE": MULTIPART_CONTENT}
    return Request(path, "POST", encode_multipart(BOUNDARY, data), headers)


def _cookies(user: Any) -> dict[str, str]:
    from django.test import Client

    cookies = f"csrftoken={CSRF}"
    if user is not None:
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        cookies += f"; sessionid={client.cookies['sessionid'].value}"
    return {"HTTP_COOKIE": cookies}


def measured(*requests: Request) -> Cost:
    """Send these in order to one new process."""
    with tempfile.TemporaryDirectory() as folder:
        exchange = Path(folder) / "exchange"
        exchange.write_bytes(pickle.dumps([vars(request) for request in requests]))
        subprocess.run([sys.executable, "-m", "benchmarks.fresh", exchange], check=True)
        cost = Cost(**pickle.loads(exchange.read_bytes()))
    if cost.status >= 500:
        raise RuntimeError(f"{requests[-1].path} answered {cost.status}")
    return cost


def rows(name: str, cost: Cost) -> Iterator[Row]:
    yield Row(f"{name}: CPU, s", cost.cpu, MOST_SECONDS)
    yield Row(f"{name}: peak, MB", cost.megabytes, MOST_MEGABYTES)


def peak_megabytes() -> float:
    """`ru_maxrss` would not do, since a process inherits its parent's."""
    found = re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert found is not None
    return int(found[1]) / 1024


def timed_transactions() -> list[float]:
    """A list that gains the length of each transaction as it ends."""
    from django.db import connection

    lengths: list[float] = []
    starts: list[float] = []
    set_autocommit = connection.set_autocommit

    def timed(autocommit: bool, *args: Any, **kwargs: Any) -> None:
        set_autocommit(autocommit, *args, **kwargs)
        if not autocommit:
            starts.append(time.perf_counter())
        elif starts:
            lengths.append(time.perf_counter() - starts.pop())

    connection.set_autocommit = timed  # type: ignore[method-assign]
    return lengths


def _send(application: Any, request: Request) -> dict[str, Any]:
    path, _, query = request.path.partition("?")
    environ: dict[str, Any] = {
        "REQUEST_METHOD": request.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": path,
        "QUERY_STRING": query,
        "REMOTE_ADDR": "127.0.0.1",
        "CONTENT_LENGTH": str(len(request.body)),
        "wsgi.input": io.BytesIO(request.body),
        **request.headers,
    }
    setup_testing_defaults(environ)
    reply: dict[str, Any] = {}

    def start_response(status: str, headers: Sequence[tuple[str, str]]) -> None:
        reply["status"] = int(status[:3])
        reply["location"] = dict(headers).get("Location", "")

    response = application(environ, start_response)
    reply["body"] = b"".join(response)
    response.close()
    return reply


def _serve(exchange: Path) -> None:
    from config.wsgi import application

    transactions = timed_transactions()
    seconds = []
    for fields in pickle.loads(exchange.read_bytes()):
        start = time.process_time()
        reply = _send(application, Request(**fields))
        seconds.append(time.process_time() - start)
    reply["cpu"] = max(seconds)
    reply["megabytes"] = peak_megabytes()
    reply["locked"] = max(transactions, default=0.0)
    exchange.write_bytes(pickle.dumps(reply))


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))

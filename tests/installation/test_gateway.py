"""The gateway's limits, made small, with no server around it."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from config.serving import gateway, threads
from config.serving.spools import Room

MB = 2**20


def run(coroutine):
    """On another thread, as Playwright may have an event loop on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


async def call(application, path="/", body=b"", headers=()):
    scope = {
        "method": "POST" if body else "GET",
        "raw_path": path.encode(),
        "query_string": b"",
        "scheme": "http",
        "http_version": "1.1",
        "server": ("127.0.0.1", "80"),
        "client": ("127.0.0.1", "1"),
        "headers": [(b"host", b"localhost"), (b"content-length", b"%d" % len(body)), *headers],
    }
    sent = []
    arriving = asyncio.Queue()
    arriving.put_nowait({"type": "http.request", "body": body, "more_body": False})

    async def send(message):
        sent.append(message)

    await application(scope, arriving.get, send)
    return sent[0]["status"], dict(sent[0]["headers"]), sent[1]["body"]


def echo(environ, start_response):
    body = environ.get("HTTP_X_FORWARDED_FOR", "").encode()
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]


def test_with_no_room_left_uploads_wait_and_small_requests_go_on():
    application = gateway.Gateway(echo)
    application.room = Room(MB)
    status, headers, _ = run(call(application, body=b"x" * 2 * MB))
    assert (status, headers[b"Retry-After"]) == (503, b"3")
    for _ in range(2):
        assert run(call(application, body=b"x" * MB))[0] == 200
    application.room = Room(0)
    assert run(call(application, body=b"x" * 1000))[0] == 200


def test_a_header_with_underscores_cannot_pass_for_the_proxys():
    headers = [(b"x-forwarded-for", b"proxy"), (b"x_forwarded_for", b"client")]
    assert run(call(gateway.Gateway(echo), headers=headers))[2] == b"proxy"


def test_a_request_that_gets_no_thread_is_answered_without_the_database(monkeypatch):
    """This test may not use the database, so a query would fail it."""
    monkeypatch.setattr(threads, "PATIENCE", 0)
    application = gateway.Gateway(get_wsgi_application())
    go_on = threading.Event()
    form = [
        (b"content-type", b"application/x-www-form-urlencoded"),
        (b"cookie", b"sessionid=abcdefghij"),
    ]

    async def while_threads_are_held():
        held = [await application.threads.start(go_on.wait, "GET", "/") for _ in range(4)]
        try:
            return await call(application, "/campaigns/new/", b"name=Debts", form)
        finally:
            go_on.set()
            await asyncio.gather(*held)

    status, _, page = run(while_threads_are_held())
    assert status == 503 and b"nothing was done" in page and b'value="Debts"' in page


def test_a_third_download_queues_without_a_thread_while_pages_are_answered():
    pool = threads.Threads()
    go_on = threading.Event()
    paths = [reverse(name, args=[uuid4()]) for name in ("campaign-pdf", "campaign-archive")]

    async def three_downloads():
        held = [await pool.start(go_on.wait, "GET", path) for path in paths]
        third = asyncio.create_task(pool.start(go_on.wait, "GET", reverse("account-export")))
        try:
            await (await pool.start(lambda: None, "GET", "/healthz"))
            had_started = third.done()
        finally:
            go_on.set()
        await asyncio.gather(*held, await third)
        return had_started

    assert run(three_downloads()) is False

"""Clients that stall, vanish or send too much, against the real server."""

import hashlib
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse, IncompleteRead

import pytest

from tests.installation.running import PATIENCE, PROBE, Installation, wait_until

MB = 2**20
POST = b"POST /take HTTP/1.1\r\nHost: localhost\r\n"
FILES = b"Content-Type: multipart/form-data; boundary=b\r\n"
HALF_SENT = {
    "sized": POST + b"Content-Length: 100\r\n\r\nhalf",
    "chunked": POST + b"Transfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n",
    "upload": POST + FILES + b"Content-Length: 100000000\r\n\r\n" + b"x" * MB,
    "headers": POST + b"Content-Le",
    "silent": b"",
}


def serving(tmp_path_factory, stall):
    folder = tmp_path_factory.mktemp("slow")
    return Installation(folder, HOLOSHEET_STALL_SECONDS=stall, **PROBE).serving("--no-worker")


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    """It outwaits the tests, so a thread that a client could hold would stay held."""
    with serving(tmp_path_factory, "3600") as server:
        yield server


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    with serving(tmp_path_factory, "2") as server:
        yield server


def seen(server, what):
    return server.request("/seen").json()[what]


def sending(server, stack, data):
    client = stack.enter_context(server.connect())
    client.sendall(data)
    return client


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def reply_to(client):
    reply = HTTPResponse(client)
    reply.begin()
    return reply


@pytest.mark.parametrize("kind", HALF_SENT)
def test_half_sent_requests_hold_no_thread_and_are_never_acted_on(patient, kind):
    before = seen(patient, "bodies")
    with ExitStack() as stack:
        clients = [sending(patient, stack, HALF_SENT[kind]) for _ in range(12)]
        assert patient.request("/healthz").status == 200
        assert patient.request("/take", "whole").status == 200
        for client in clients:
            client.shutdown(socket.SHUT_WR)
            assert b" 200 " not in client.recv(100)
    assert seen(patient, "bodies") == [*before, len('"whole"')]


def test_whatever_stalls_is_hung_up_on(hasty):
    with ExitStack() as stack:
        clients = {kind: sending(hasty, stack, data) for kind, data in HALF_SENT.items()}
        readers = [sending(hasty, stack, get(path)) for path in ("/stream/30", "/whole/30")]
        for kind, client in clients.items():
            with client.makefile("rb") as answer:
                said = answer.read()
            assert kind in ("headers", "silent") or said.startswith(b"HTTP/1.1 408")
        for reader in readers:
            wait_until(lambda one=reader: one.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
    assert seen(hasty, "bodies") == []


def test_clients_that_stop_reading_hold_no_thread_and_can_go_on_later(patient):
    before = len(seen(patient, "closed"))
    with ExitStack() as stack:
        readers = [sending(patient, stack, get("/stream/20")) for _ in range(6)]
        wait_until(lambda: len(seen(patient, "closed")) == before + 6)
        assert reply_to(readers[0]).read() == b"x" * 20 * MB
    assert all(seen(patient, "closed")), "a stream was closed on another thread"


def test_a_stream_is_sent_as_it_is_made(patient):
    with ExitStack() as stack:
        reply = reply_to(sending(patient, stack, get("/halves")))
        assert reply.read(5) == b"first"
        patient.request("/release")
        assert reply.read() == b"second"


def test_a_stream_that_fails_does_not_look_whole(patient):
    with pytest.raises((IncompleteRead, ConnectionError)):
        patient.request("/stream/2?fails")
    assert "The stream failed." in patient.log


def test_a_stream_whose_reader_leaves_is_stopped_and_closed(patient):
    before = len(seen(patient, "closed"))
    with patient.connect() as client:
        client.sendall(get("/stream/100000"))
        client.recv(1)
    wait_until(lambda: len(seen(patient, "closed")) > before)
    assert "NoRoom" not in patient.log


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_file_arrives_whole(patient, chunked):
    content = bytes(range(256)) * (40 * MB // 256)
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    parts = [head, content, b"\r\n--b--\r\n"]
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    with closing(HTTPConnection("127.0.0.1", patient.port, timeout=PATIENCE)) as connection:
        connection.request("POST", "/take", iter(parts) if chunked else b"".join(parts), headers)
        assert connection.getresponse().read().decode() == hashlib.sha256(content).hexdigest()


def test_an_upload_past_the_limit_is_refused(hasty):
    with ExitStack() as stack:
        request = POST + FILES + b"Content-Length: 9000000000\r\n\r\n"
        reply = reply_to(sending(hasty, stack, request))
        assert (reply.status, reply.read()) == (413, b"The request is over the limit of 512 MB.\n")


def test_writes_that_wait_leave_a_thread_for_reading(patient):
    hold = b"POST /hold HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n"
    with ExitStack() as stack:
        for _ in range(8):
            sending(patient, stack, hold)
        wait_until(lambda: seen(patient, "held") >= 3)
        assert patient.request("/healthz").status == patient.request("/").status == 200
        wait_until(lambda: patient.request("/release") and seen(patient, "held") == 8)
        patient.request("/release")

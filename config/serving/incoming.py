"""Gathering a request, whole, before any thread sees it."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from config.bodies import MOST_DISCARDED
from config.serving.spools import NoRoom, Spool

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]

SLOWEST = 500  # bytes a second, on average


class Refused(Exception):
    """A request that the application never sees."""

    def __init__(self, status: int, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


def environ_of(scope: Message) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for raw_name, raw_value in scope["headers"]:
        if b"_" in raw_name:  # X_Forwarded_For would pass for the proxy's X-Forwarded-For
            continue
        name = raw_name.decode("latin-1").upper().replace("-", "_")
        value = raw_value.decode("latin-1")
        if name in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            environ[name] = value
            continue
        name = f"HTTP_{name}"
        if name in environ:
            separator = "; " if name == "HTTP_COOKIE" else ","
            value = f"{environ[name]}{separator}{value}"
        environ[name] = value
    return environ


def declared_length(environ: WSGIEnvironment) -> int | None:
    """None for a chunked body. Granian has refused a length that is not a number."""
    if "HTTP_TRANSFER_ENCODING" in environ:
        return None
    return int(environ.get("CONTENT_LENGTH", "0").partition(",")[0])


async def pieces_of(receive: Receive, length: int | None, stall: float) -> AsyncIterator[bytes]:
    """A body as it arrives. It raises `Refused` unless all of it does."""
    began = time.monotonic()
    size = 0
    while size != length:
        behind = time.monotonic() - began - size / SLOWEST
        try:
            async with asyncio.timeout(min(stall, 2 * stall - behind)):
                message = await receive()
        except TimeoutError:
            raise Refused(408, "The request stopped arriving, so nothing was done.") from None
        if message["type"] != "http.request":
            raise Refused(400, "The request was cut short, so nothing was done.")
        size += len(message["body"])
        yield message["body"]
        if not message["more_body"]:
            return


async def gather(pieces: AsyncIterator[bytes], length: int | None, most: int, body: Spool) -> None:
    too_large = Refused(413, f"The request is over the limit of {most // 2**20} MB.")
    if length is not None and length > most:
        raise too_large
    async for piece in pieces:
        if body.size + len(piece) > most:
            raise too_large
        try:
            body.add(piece)
        except NoRoom:
            raise Refused(503, "The server has no room for this upload at the moment.") from None
    body.file.seek(0)


async def discard(pieces: AsyncIterator[bytes]) -> None:
    """A client that is cut off while it still sends never reads why it was refused."""
    size = 0
    with suppress(Refused):
        async for piece in pieces:
            size += len(piece)
            if size > MOST_DISCARDED:
                return

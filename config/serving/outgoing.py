"""A reply on its way from the thread that makes it to a client who may be slow to read."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from config.serving.incoming import Message, Receive
from config.serving.spools import Room, Spool

Send = Callable[[Message], Awaitable[None]]

PIECE = 2**16
SENT_AT_ONCE = 2**18  # bytes; Granian holds a reply of up to this size itself


async def send_whole(send: Send, start: Message, body: bytes) -> None:
    await send(start)
    await send({"type": "http.response.body", "body": body})


def start_of(status: int, headers: Iterable[tuple[str, str]]) -> Message:
    encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


class Reply:
    """`make` runs on a thread, and everything else in the event loop.

    A short reply is kept whole. Any other goes through a spool, which the thread fills at its own
    pace. So one thread runs a streaming response from start to close, with its own database
    connection, and never waits for the client.
    """

    def __init__(self, room: Room) -> None:
        self.room = room
        self.loop = asyncio.get_running_loop()
        self.news = asyncio.Event()
        self.start: Message = {}
        self.is_short = False
        self.whole = b""
        self.spool: Spool | None = None
        self.unwanted = False

    def _start_response(
        self, status: str, headers: list[tuple[str, str]], exc_info: Any = None
    ) -> Any:
        self.start = start_of(int(status[:3]), headers)
        lengths = [value for name, value in headers if name.lower() == "content-length"]
        self.is_short = bool(lengths) and int(lengths[0]) <= SENT_AT_ONCE

    def make(self, application: WSGIApplication, environ: WSGIEnvironment) -> None:
        pieces = application(environ, self._start_response)
        try:
            if environ["REQUEST_METHOD"] == "HEAD":
                return
            if self.is_short:
                self.whole = b"".join(pieces)
            else:
                self._fill_spool(pieces)
        finally:
            if hasattr(pieces, "close"):
                pieces.close()

    def _fill_spool(self, pieces: Iterable[bytes]) -> None:
        for piece in pieces:
            if self.unwanted:
                return
            if piece:
                self.spool = self.spool or Spool(self.room)
                self.spool.add(piece)
                if not self.news.is_set():
                    self.loop.call_soon_threadsafe(self.news.set)

    async def stream(
        self, making: asyncio.Future[None], receive: Receive, send: Send, stall: float
    ) -> None:
        """Send the spool as it fills. Raises `TimeoutError` if the client stops reading."""
        assert self.spool is not None
        watcher = asyncio.create_task(self._watch_client(receive))
        sent = 0
        try:
            await send(self.start)
            while not self.unwanted:
                self.news.clear()
                if piece := self.spool.read(sent, PIECE):
                    async with asyncio.timeout(stall):
                        await send({"type": "http.response.body", "body": piece, "more_body": True})
                    sent += len(piece)
                    await asyncio.sleep(0)  # a quick reader must not have the loop to itself
                elif making.done():
                    making.result()
                    async with asyncio.timeout(stall):
                        await send({"type": "http.response.body", "body": b""})
                    return
                else:
                    await self.news.wait()
        finally:
            self.unwanted = True
            watcher.cancel()

    async def _watch_client(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self.unwanted = True
        self.news.set()

"""An ASGI application that runs a WSGI one, and keeps slow clients away from its threads.

asgiref's adapter has no fixed pool, and lets its thread wait for a client who reads slowly.
"""

import asyncio
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings

from characters.api.errors import MEANINGS, PREFIX
from characters.busy import RETRY_AFTER, Busy, busy_from
from characters.views.unavailable import TURNED_AWAY
from config.serving import incoming
from config.serving.incoming import Message, Receive, Refused
from config.serving.outgoing import Reply, Send, send_whole, start_of
from config.serving.sockets import hang_up
from config.serving.spools import Room, Spool
from config.serving.threads import Threads

log = logging.getLogger(__name__)

LARGEST_UPLOAD = 2**29  # bytes in a form with files; each view has a lower limit of its own
ROOM = 2**31  # bytes of temporary files, for all the bodies that wait in one process


class Gateway:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.stall = settings.STALL_SECONDS
        self.room = Room(ROOM)
        self.threads = Threads()
        # It draws the 503 page when no other thread is free, and never uses the database.
        self.spare_thread = ThreadPoolExecutor(1, "turning-away")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = incoming.environ_of(scope)
        length = incoming.declared_length(environ)
        pieces = incoming.pieces_of(receive, length, self.stall)
        with Spool(self.room) as body:
            try:
                await incoming.gather(pieces, length, _largest_body(environ), body)
            except Refused as refusal:
                body.close()
                await incoming.discard(pieces)
                await _refuse(send, environ, refusal)
                return
            environ["CONTENT_LENGTH"] = str(body.size)
            environ["wsgi.input"] = body.file
            await self._answer(environ, scope, receive, send)

    async def _answer(
        self, environ: WSGIEnvironment, scope: Message, receive: Receive, send: Send
    ) -> None:
        reply = Reply(self.room)
        making = await self._start(reply, environ)
        try:
            await reply.news.wait()
            if reply.spool:
                await reply.stream(making, receive, send, self.stall)
            elif busy := busy_from(making.exception()):  # a stream failed before its first piece
                await _refuse(send, environ, Refused(503, str(busy)))
            else:
                making.result()
                await send_whole(send, reply.start, reply.whole)
        except Exception as error:
            if not reply.spool:
                raise  # Granian logs it and answers 500
            if not isinstance(error, TimeoutError):
                log.exception("A reply was cut short")
            hang_up(scope["client"], scope["server"])
        finally:
            if not making.done():
                await asyncio.gather(making, return_exceptions=True)
            if reply.spool:
                reply.spool.close()

    async def _start(self, reply: Reply, environ: WSGIEnvironment) -> asyncio.Future[None]:
        work = partial(reply.make, self.application, environ)
        try:
            making = await self.threads.start(work, environ["REQUEST_METHOD"], environ["PATH_INFO"])
        except TimeoutError:
            environ[TURNED_AWAY] = Busy("The server is too busy, so nothing was done.")
            making = reply.loop.run_in_executor(self.spare_thread, work)
        making.add_done_callback(lambda _: reply.news.set())
        return making


def _largest_body(environ: WSGIEnvironment) -> int:
    has_files = environ.get("CONTENT_TYPE", "").lower().startswith("multipart/form-data")
    if has_files and not environ["PATH_INFO"].startswith(PREFIX):
        return LARGEST_UPLOAD
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


async def _refuse(send: Send, environ: WSGIEnvironment, refusal: Refused) -> None:
    headers = {"Content-Type": "text/plain; charset=utf-8", "Connection": "close"}
    text = f"{refusal}\n"
    if environ["PATH_INFO"].startswith(PREFIX):
        headers["Content-Type"] = "application/json"
        text = json.dumps({"error": MEANINGS[413] if refusal.status == 413 else str(refusal)})
    if refusal.status == 503:
        headers["Retry-After"] = str(RETRY_AFTER)
    await send_whole(send, start_of(refusal.status, headers.items()), text.encode())

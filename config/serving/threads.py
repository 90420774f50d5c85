"""The threads that answer, and the queue for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from characters.jobs import waiting

# Each has a database connection, and lives as long as the process, so that none is left open.
THREADS = 4
# Writes may all wait for one lock, so a thread is kept for reading pages and for /healthz.
WRITING_THREADS = THREADS - 1
PATIENCE = 10  # seconds that a request waits for a thread


class Threads:
    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(THREADS, "answering")
        self.free = asyncio.Semaphore(THREADS)
        self.free_to_write = asyncio.Semaphore(WRITING_THREADS)
        self.free_to_wait = asyncio.Semaphore(waiting.PLACES)

    async def start(self, work: Callable[[], None], method: str, path: str) -> asyncio.Future[None]:
        """Raises `TimeoutError`, with the work not begun, if no thread comes free in time."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + PATIENCE
        turns = [self.free]
        if method not in ("GET", "HEAD"):
            turns.insert(0, self.free_to_write)
        elif waiting.DOWNLOADS.fullmatch(path):
            turns.insert(0, self.free_to_wait)
            deadline += waiting.TIME_TO_START
        with ExitStack() as held:
            for turn in turns:
                if turn.locked():
                    async with asyncio.timeout_at(deadline):
                        await turn.acquire()
                else:
                    await turn.acquire()
                held.callback(turn.release)
            running = loop.run_in_executor(self.pool, work)
            release = held.pop_all().close
        running.add_done_callback(lambda _: release())
        return running

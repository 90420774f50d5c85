"""The threads that look for jobs: in `holosheet worker`, or in a web process that has no worker."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import Error, connection
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from characters.jobs import running
from characters.jobs.runs import Run
from characters.models import Job
from characters.operations import discards, jobs

log = logging.getLogger(__name__)

# Each lane does one job at a time. Mail has its own, so that it never waits for an import.
LANES = {"mail": Q(kind=Job.Kind.MAIL), "files": ~Q(kind=Job.Kind.MAIL)}
LOOK_EVERY = 0.25  # seconds
REST_AFTER_ERROR = 5
CLEAR_EVERY = 600
GRACE = 3  # seconds that a running job gets to finish when the worker stops


class Lane(threading.Thread):
    """A thread that does one sort of job, one at a time."""

    def __init__(self, name: str, stopping: threading.Event) -> None:
        super().__init__(name=name, daemon=True)
        self.stopping = stopping
        self.current: Run | None = None
        self.clear_at = 0.0

    def run(self) -> None:
        pause = 0.0
        while not self.stopping.wait(pause):
            try:
                pause = 0 if self._do_one() else LOOK_EVERY
            except Exception as error:
                log.warning("Jobs are held up: %s", error, exc_info=not isinstance(error, Error))
                connection.close()
                pause = REST_AFTER_ERROR
        connection.close()

    def _do_one(self) -> bool:
        """Returns whether there was a job. The lane for files also clears away what is old."""
        if self.name == "files" and time.monotonic() >= self.clear_at:
            jobs.forget_old()
            self.clear_at = time.monotonic() + CLEAR_EVERY
        self.current = running.take(running.due().filter(LANES[self.name]))
        if self.current is None:
            if self.name == "files":
                discards.erase_due()
            return False
        running.carry_out(self.current)
        self.current = None
        return True


class Worker:
    """A thread for each lane."""

    def __init__(self) -> None:
        self.stopping = threading.Event()
        self.lanes: list[Lane] = []

    def start(self) -> None:
        self.stopping = threading.Event()
        self.lanes = [Lane(name, self.stopping) for name in LANES]
        for lane in self.lanes:
            lane.start()

    def stop(self) -> None:
        """A job that does not finish in time is left for the next worker."""
        self.stopping.set()
        deadline = time.monotonic() + GRACE
        for lane in self.lanes:
            lane.join(max(deadline - time.monotonic(), 0))
            if unfinished := lane.current:
                with suppress(Error):  # its lease will run out
                    running.give_back(unfinished)


class WorkerMiddleware:
    """Under another server than `holosheet serve`, each web process is its own worker.

    It starts with the first request, as threads would not survive a server's fork.
    """

    started = threading.Lock()  # taken once in a process, and never released

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.JOBS_IN_WEB_PROCESS:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if self.started.acquire(blocking=False):
            Worker().start()
        return self.get_response(request)

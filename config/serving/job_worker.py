"""Keeping one `holosheet worker` running beside the web processes."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence

log = logging.getLogger(__name__)

COMMAND = (sys.executable, "-m", "config", "worker", "--until-eof")
FIRST_WAIT = 1  # seconds before a worker that died is started again; it doubles each time
LONGEST_WAIT = 30
HEALTHY_AFTER = 60  # seconds of life, after which the wait is short again
GRACE = 8  # seconds that it has to stop


class Supervisor:
    """The worker reads a pipe that only this process can write to, and stops when it closes.

    So it stops cleanly on every system, even if this process is killed outright.
    """

    def __init__(self, command: Sequence[str] = COMMAND) -> None:
        self.command = command
        self.stopping = threading.Event()
        self.process: subprocess.Popen[bytes] | None = None
        self.thread = threading.Thread(target=self._keep_running, daemon=True)
        reading, writing = os.pipe()
        self.reading = os.fdopen(reading, "rb")
        self.writing = os.fdopen(writing, "wb", buffering=0)
        if hasattr(os, "register_at_fork"):  # web processes are forked from this one
            os.register_at_fork(after_in_child=self.writing.close)

    def start(self) -> None:
        """The first is started here, so that no thread is half way through it at a fork."""
        self._launch()
        self.thread.start()

    def stop(self) -> None:
        self.stopping.set()
        self.writing.close()
        if self.thread.is_alive():
            self.thread.join(GRACE)
        if self.process:
            self.process.kill()
            self.process.wait()
        self.reading.close()

    def _launch(self) -> None:
        try:
            self.process = subprocess.Popen(self.command, stdin=self.reading)
        except OSError as error:
            self.process = None
            log.warning("The job worker could not be started: %s.", error.strerror)

    def _keep_running(self) -> None:
        wait = FIRST_WAIT
        while True:
            began = time.monotonic()
            status = self.process.wait() if self.process else None
            if time.monotonic() - began > HEALTHY_AFTER:
                wait = FIRST_WAIT
            if self.stopping.wait(wait):
                return
            log.warning("The job worker stopped with status %s. Starting another.", status)
            self._launch()
            wait = min(2 * wait, LONGEST_WAIT)

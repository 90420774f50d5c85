"""Granian's main process and its web processes: how they start, and what stops them."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from config.serving.job_worker import Supervisor

MOST_CONNECTIONS = 1024  # to each web process; more wait to be accepted
BUFFER = 2**17  # bytes that Granian holds for a connection, and so the most for its headers
GRACE = 5  # seconds that a web process has to finish its requests


class Server(Granian):  # type: ignore[misc, valid-type]
    supervisor: Supervisor | None = None

    def signal_handler_interrupt(self, *args: Any, **kwargs: Any) -> None:
        """Ctrl+C reaches the job worker too, and it must not be started again."""
        if self.supervisor:
            self.supervisor.stopping.set()
        super().signal_handler_interrupt(*args, **kwargs)


def serve(address: str, port: int, workers: int, supervisor: Supervisor | None) -> None:
    """Returns when the server has been told to stop."""
    server = Server(
        "config.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        # While Granian waits to learn which version a client speaks, it has no time limit.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(
            header_read_timeout=settings.STALL_SECONDS * 1000, max_buffer_size=BUFFER
        ),
        backpressure=MOST_CONNECTIONS,
        workers=workers,
        respawn_failed_workers=True,
        workers_kill_timeout=GRACE,
        log_level=LogLevels.warning,
    )
    if sys.platform != "win32":
        _allow_open_files()
        # To Granian a hang-up means "reload". It means "stop", except under nohup.
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    if supervisor:
        server.supervisor = supervisor
        server.on_startup(supervisor.start)
    try:
        server.serve(target_loader=_load_in_web_process, wrap_loader=False)
    finally:
        if supervisor:
            supervisor.stop()


def _allow_open_files() -> None:
    """Each connection may have a socket and two spools, and macOS starts with a limit of 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * MOST_CONNECTIONS
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _load_in_web_process() -> Any:
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the main process decides
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    from config.wsgi import application

    # isort: split
    from config.serving.gateway import Gateway  # which needs Django to be set up

    return Gateway(application)


def _stop_with_parent() -> None:
    """A main process that is killed outright tells nobody, and this one holds the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
        time.sleep(GRACE)
        os._exit(1)

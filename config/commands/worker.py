"""`holosheet worker`"""

import signal
import sys
import threading
from argparse import SUPPRESS, ArgumentParser, Namespace

from config.startup import django_running


def add_arguments(parser: ArgumentParser) -> None:
    # For `holosheet serve`, whose worker must stop even if the server is killed outright.
    parser.add_argument("--until-eof", action="store_true", help=SUPPRESS)


def run(arguments: Namespace) -> int:
    stop = threading.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and (name == "SIGTERM" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(number, lambda *_: stop.set())
    if arguments.until_eof:
        threading.Thread(target=_stop_at_eof, args=(stop,), daemon=True).start()
    with django_running():
        from django.db import connection

        from characters.jobs.worker import Worker

        connection.close()
    worker = Worker()
    worker.start()
    if not arguments.until_eof:
        print("Holosheet's worker is waiting for jobs.", flush=True)
    while not stop.wait(1):  # on Windows, Ctrl+C cannot end a wait that has no limit
        pass
    worker.stop()
    return 0


def _stop_at_eof(stop: threading.Event) -> None:
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as pipe:
        pipe.read()
    stop.set()

"""`holosheet serve [--host] [--port] [--workers]`"""

import hashlib
import os
import socket
from argparse import ArgumentParser, Namespace

import ifaddr
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from config.startup import django_running
from rulesets.core import BadInput

# Each thread holds a database connection, and Granian's default would use up PostgreSQL's.
THREADS_PER_WORKER = 4


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (127.0.0.1)")
    parser.add_argument("--port", type=int, default=8000, help="port to listen on (8000)")
    parser.add_argument("--workers", type=int, default=1, help="server processes (1)")


def run(arguments: Namespace) -> int:
    if not 1 <= arguments.workers <= 64:
        raise BadInput("--workers must be from 1 to 64.")
    _check_address(arguments.host, arguments.port)
    os.environ["HOLOSHEET_COLLECTED"] = "1"
    local, nearby = announce_hosts(arguments.host, arguments.port)
    with django_running():
        from characters.operations.forgetting import clear_stale
        from characters.upgrades import finish_upgrade

        finish_upgrade()  # in case the command that migrated was cut short
        clear_stale()
    _collect_static()
    connections.close_all()
    print(f"Holosheet is at {local}/", flush=True)
    for url in nearby:
        print(f"Phones on the same network can open {url}/", flush=True)
    Granian(
        "config.wsgi:application",
        address=arguments.host,
        port=arguments.port,
        interface=Interfaces.WSGI,
        workers=arguments.workers,
        blocking_threads=THREADS_PER_WORKER,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.warning,
    ).serve()
    return 0


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, with those of a home network first."""
    listed = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = [ip for ip in listed if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return sorted(found, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def announce_hosts(host: str, port: int) -> tuple[str, list[str]]:
    """Tell the settings, and so the workers, which names to answer to."""
    everywhere = host in ("0.0.0.0", "::")
    names = [f"[{host}]" if ":" in host else host]
    addresses = network_addresses() if everywhere else []
    if everywhere:
        machine = socket.gethostname()
        names += [*addresses, machine, f"{machine.partition('.')[0]}.local"]
    os.environ["HOLOSHEET_HOSTS"] = ",".join(
        [os.environ.get("HOLOSHEET_HOSTS", "localhost"), *names]
    )
    nearby = [f"http://{address}:{port}" for address in addresses]
    if nearby and not os.environ.get("HOLOSHEET_URL"):
        # So that an invitation made at 127.0.0.1 still works on a phone.
        os.environ["HOLOSHEET_URL"] = nearby[0]
    return f"http://{'127.0.0.1' if everywhere else names[0]}:{port}", nearby


def _check_address(host: str, port: int) -> None:
    """Granian would share a port that another copy of it holds, so try it first."""
    if not 1 <= port <= 65535:
        raise BadInput("--port must be from 1 to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise BadInput(f"Cannot listen on {host}:{port}: {cause}.") from None


def _collect_static() -> None:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            with storage.open(name) as file:
                digest.update(name.encode() + file.read())
    stamp = settings.DATA / "static" / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, clear=stamp.exists(), verbosity=0)
        stamp.write_text(digest.hexdigest())

"""`holosheet serve [--host] [--port] [--workers] [--no-worker]`"""

import hashlib
import os
import socket
from argparse import ArgumentParser, Namespace

import ifaddr
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connections

from config import variables
from config.serving import addresses, processes
from config.serving.job_worker import Supervisor
from config.startup import django_running
from rulesets.core import BadInput

EVERYWHERE = ("0.0.0.0", "::")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (127.0.0.1)")
    parser.add_argument("--port", type=int, default=8000, help="port to listen on (8000)")
    parser.add_argument("--workers", type=int, default=1, help="web processes (1)")
    parser.add_argument(
        "--no-worker", action="store_true", help="leave jobs to a separate `holosheet worker`"
    )


def run(arguments: Namespace) -> int:
    if not 1 <= arguments.workers <= 64:
        raise BadInput("--workers must be from 1 to 64.")
    host = arguments.host.strip().removeprefix("[").removesuffix("]")
    address = _free_address(host, arguments.port)
    os.environ["HOLOSHEET_JOBS"] = "worker"
    os.environ["HOLOSHEET_COLLECTED"] = "1"
    local, nearby = announce_hosts(address if address in EVERYWHERE else host, arguments.port)
    with django_running():
        from characters.maintenance.upgrades import finish_upgrade
        from characters.operations.account_deletion import clear_stale

        finish_upgrade()  # in case the command that migrated was cut short
        clear_stale()
    _collect_static()
    connections.close_all()
    print(f"Holosheet is at {local}/", flush=True)
    for url in nearby:
        print(f"Phones on the same network can open {url}/", flush=True)
    supervisor = None if arguments.no_worker else Supervisor()
    processes.serve(address, arguments.port, arguments.workers, supervisor)
    return 0


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the one that a phone is likeliest to reach first."""
    return [address.ip for address in addresses.ranked(ifaddr.get_adapters())]


def announce_hosts(host: str, port: int) -> tuple[str, list[str]]:
    """Tell the settings, and so the workers, which names to answer to."""
    local = f"[{host}]" if ":" in host else host
    names = [*variables.hosts(), local]
    nearby = []
    if host in EVERYWHERE:
        local = "127.0.0.1"
        machine = socket.gethostname()
        names += [*network_addresses(), machine, f"{machine.partition('.')[0]}.local"]
        reachable = addresses.for_phones(addresses.ranked(ifaddr.get_adapters()))
        nearby = [f"http://{address}:{port}" for address in reachable]
    os.environ["HOLOSHEET_HOSTS"] = ",".join(names)
    if nearby and not variables.site_url():
        # So that an invitation made at 127.0.0.1 still works on a phone.
        os.environ["HOLOSHEET_URL"] = nearby[0]
    return f"http://{local}:{port}", nearby


def _free_address(host: str, port: int) -> str:
    """The host's address, as Granian takes no names. IPv4 is preferred.

    Granian would share a port that another copy of it holds, so it is tried first.
    """
    if not 1 <= port <= 65535:
        raise BadInput("--port must be from 1 to 65535.")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, place = min(found, key=lambda one: one[0] != socket.AF_INET)
        socket.create_server(place, family=family).close()
    except UnicodeError:
        raise BadInput(f"Cannot listen on {host}:{port}: that is not a host name.") from None
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise BadInput(f"Cannot listen on {host}:{port}: {cause}.") from None
    return str(place[0])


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

"""Ending a client's connection, which neither ASGI nor Granian lets an application do."""

import os
import socket
import stat
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

OPEN_FILES = Path("/dev/fd")  # this process's own; Windows has no such list


def _own_sockets() -> Iterator[socket.socket]:
    """They are borrowed, not copied: closing a copy of SQLite's file would drop its locks."""
    for path in list(OPEN_FILES.glob("*")):
        try:
            if not stat.S_ISSOCK(os.fstat(int(path.name)).st_mode):
                continue
            borrowed = socket.socket(fileno=int(path.name))
        except OSError:
            continue
        try:
            yield borrowed
        finally:
            borrowed.detach()


def _is_at(address: Any, wanted: tuple[str, str]) -> bool:
    return isinstance(address, tuple) and (address[0], str(address[1])) == wanted


def hang_up(client: tuple[str, str], server: tuple[str, str]) -> None:
    """Reset the connection, so that the client cannot take half a reply for all of it."""
    for one in _own_sockets():
        with suppress(OSError):
            if _is_at(one.getpeername(), client) and one.getsockname()[1] == int(server[1]):
                one.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                one.shutdown(socket.SHUT_RDWR)

"""Where a body waits while a client sends or reads it: in memory if small, or else on disk."""

import threading
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Self

# Bytes of each body. They take no room, so that uploads cannot crowd out everyday requests.
IN_MEMORY = 2**16


class NoRoom(Exception):
    pass


class Room:
    """How many more bytes the spools of one process may hold."""

    def __init__(self, size: int) -> None:
        self.free = size
        self.lock = threading.Lock()

    def take(self, size: int) -> None:
        with self.lock:
            if size > self.free:
                raise NoRoom
            self.free -= size

    def give_back(self, size: int) -> None:
        with self.lock:
            self.free += size


class Spool:
    """One thread may add to it while another reads. Use it in a `with`."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.file: IO[bytes] = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self.lock = threading.Lock()
        self.size = 0
        self.taken = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        with self.lock:
            self.room.give_back(self.taken)
            self.taken = 0
            with suppress(OSError):  # a full disk refuses the last bytes, which nobody wants
                self.file.close()

    def add(self, piece: bytes) -> None:
        with self.lock:
            if self.size + len(piece) > IN_MEMORY:
                self.room.take(len(piece))
                self.taken += len(piece)
            try:
                self.file.seek(self.size)
                self.file.write(piece)
                self.file.flush()
            except OSError as error:
                raise NoRoom from error
            self.size += len(piece)

    def read(self, start: int, most: int) -> bytes:
        with self.lock:
            self.file.seek(start)
            return self.file.read(most)

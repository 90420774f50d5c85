"""An archive's gzip, written and opened as a stream."""

import codecs
import gzip
import io
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from characters.exchange.archive.scanning import values_in
from rulesets.core import BadInput

ZIP = b"PK\x03\x04"
GZIP = b"\x1f\x8b"
PIECE = 2**20
MAX_FILE_BYTES = 32 * 2**20
TOO_LARGE = f"The file is over the limit of {MAX_FILE_BYTES // 2**20} MB."
# A real archive shrinks about 10 times. Past these allowances, one may have shrunk 100 times.
FREE_BYTES = 32 * 2**20
FREE_VALUES = 1_000_000
BYTES_PER_BYTE = 100
VALUES_PER_BYTE = 25

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str)


def write_document(parts: Iterable[tuple[str, Any]], packed: IO[bytes]) -> None:
    """One JSON object. A part that is an iterator is written as a list, an item at a time."""
    stream = gzip.GzipFile(filename="", mode="wb", compresslevel=6, fileobj=packed, mtime=0)
    with io.TextIOWrapper(stream, "utf-8", newline="") as text:
        text.write("{")
        for number, (name, part) in enumerate(parts):
            if number:
                text.write(",")
            text.write(f'"{name}":')
            if isinstance(part, Iterator):
                _write_list(part, text)
            else:
                text.write(_ENCODER.encode(part))
        text.write("}")


def _write_list(items: Iterator[Any], text: IO[str]) -> None:
    text.write("[")
    separator = ""
    for item in items:
        text.write(separator + _ENCODER.encode(item))
        separator = ","
    text.write("]")


@contextmanager
def unpacked(packed: IO[bytes], limit: int) -> Iterator[tuple[IO[str], int]]:
    """The text, and its size in bytes, once all of it has proved whole and within the limits."""
    packed_size = packed.seek(0, os.SEEK_END)
    if packed_size > MAX_FILE_BYTES:
        raise BadInput(TOO_LARGE)
    size = 0
    values = 0
    with tempfile.TemporaryFile() as plain:
        for piece in _pieces(packed):
            size += plain.write(piece)
            values += values_in(piece)
            if size > limit:
                raise BadInput(f"Unpacked, the file is over the limit of {limit // 2**20} MB.")
            too_long = size > FREE_BYTES + BYTES_PER_BYTE * packed_size
            if too_long or values > FREE_VALUES + VALUES_PER_BYTE * packed_size:
                raise BadInput("The file unpacks to far more than any archive of its size.")
        encoding = _encoding(plain)
        plain.seek(0)
        try:
            with io.TextIOWrapper(plain, encoding) as text:
                yield text, size
        except UnicodeDecodeError:
            raise BadInput("This is not a text file, or it is damaged.") from None


def _pieces(packed: IO[bytes]) -> Iterator[bytes]:
    """The unpacked bytes. Some browsers unpack a download, so plain JSON is taken too."""
    packed.seek(0)
    opening = packed.read(len(ZIP))
    packed.seek(0)
    if opening == ZIP:
        raise BadInput(
            "This is a zip, and a campaign archive ends in .campaign.json.gz. "
            "If it is an account's export, unpack it and choose an archive from inside."
        )
    if not opening.startswith(GZIP):
        yield from iter(lambda: packed.read(PIECE), b"")
        return
    # Only the first member is read. `gzip` would go through any number of empty ones.
    stream = zlib.decompressobj(wbits=31)
    while not stream.eof:
        data = stream.unconsumed_tail or packed.read(PIECE)
        try:
            piece = stream.decompress(data, PIECE)
        except zlib.error:
            raise BadInput("The file is damaged. Export the campaign again.") from None
        if not (data or piece or stream.eof):
            raise BadInput("The file is cut off. Export the campaign again.")
        yield piece


def _encoding(plain: IO[bytes]) -> str:
    """UTF-8, unless an editor has saved it otherwise."""
    plain.seek(0)
    encoding = json.detect_encoding(plain.read(4))
    plain.seek(0)
    try:
        for _ in codecs.iterdecode(iter(lambda: plain.read(PIECE), b""), encoding):
            pass
    except UnicodeDecodeError:
        return "cp1252"
    return encoding

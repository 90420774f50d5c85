"""A JPEG's segments, and a large progressive one read at an eighth of its size.

libjpeg keeps every coefficient of a progressive picture, however small it is asked to draw it:
150 to 400 MB for a phone's photo. The first scans hold the average of each block of 8 x 8 pixels,
which is all that a portrait needs. The format is that of ITU-T T.81, annexes B and G.
"""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice, repeat
from math import ceil

import numpy as np
from PIL import Image

START = b"\xff\xd8"
_SEQUENTIAL = (0xC0, 0xC1)
_PROGRESSIVE = 0xC2
_FRAMES = (0xC0, 0xC1, 0xC2, 0xC3, 0xC9, 0xCA, 0xCB)
_HUFFMAN = 0xC4
_END = 0xD9
_SCAN = 0xDA
_QUANTIZATION = 0xDB
_RESTARTS = 0xDD
_JFIF = 0xE0
_EXIF = 0xE1
_ADOBE = 0xEE
_MOST_SEGMENTS = 5_000
_MOST_RESTARTS = 70_000
_MOST_SCAN_BYTES = 6 * 2**20
_WINDOW = 2**16  # the bytes of a scan that are looked at together
_LONGEST_CODE = 32  # in bits, with the value after it
_SHIFTS = np.arange(8, 0, -1, dtype=np.uint32)
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")


@dataclass(frozen=True, slots=True)
class Segment:
    """`coded` is the data that follows a scan's header."""

    marker: int
    body: bytes
    coded: memoryview

    @property
    def is_first_scan(self) -> bool:
        """Whether it is a scan of the blocks' averages, and not one that refines them."""
        return self.marker == _SCAN and self.body[-3] == 0 and self.body[-1] < 16


@dataclass(frozen=True, slots=True)
class Component:
    """A channel, with the blocks that it has across and down each unit of the picture."""

    across: int
    down: int
    table: int


class Jpeg:
    """Raises `ValueError`, `LookupError` or `struct.error` if the data is damaged."""

    def __init__(self, data: bytes) -> None:
        self.segments = list(_segments(data))
        (frame,) = [segment for segment in self.segments if segment.marker in _FRAMES]
        self.progressive = frame.marker == _PROGRESSIVE
        self.height, self.width, count = struct.unpack_from(">xHHB", frame.body)
        self.components = {
            name: Component(sampling >> 4, sampling & 15, table)
            for name, sampling, table in struct.iter_unpack("BBB", frame.body[6:])
        }
        parts = self.components.values()
        sampled = all(1 <= part.across <= 4 and 1 <= part.down <= 4 for part in parts)
        if not sampled or count != len(parts) or count not in (1, 3, 4):
            raise ValueError("the frame's header is wrong")
        self._across = max(part.across for part in parts)
        self._down = max(part.down for part in parts)
        self.scans = sum(segment.marker == _SCAN for segment in self.segments)
        # libjpeg draws it row by row if it is sequential and its first scan has every channel.
        self.streams = frame.marker in _SEQUENTIAL and self._first(_SCAN)[0] == count

    @property
    def exif(self) -> bytes:
        return self._first(_EXIF, b"Exif\0\0")

    @property
    def buffer_bytes(self) -> int:
        """The memory that libjpeg takes for coefficients."""
        if self.streams:
            return 0
        blocks = sum(part.across * part.down for part in self.components.values())
        return int(2 * self.width * self.height * blocks // (self._across * self._down))

    def _first(self, marker: int, start: bytes = b"") -> bytes:
        for segment in self.segments:
            if segment.marker == marker and segment.body.startswith(start):
                return segment.body
        return b""

    def without_metadata(self) -> bytes:
        """The first picture alone, with only what it takes to draw it."""
        parts: list[bytes | memoryview] = [START]
        for segment in self.segments:
            if segment.marker < _JFIF or segment.marker in (_JFIF, _ADOBE):
                head = struct.pack(">BBH", 0xFF, segment.marker, len(segment.body) + 2)
                parts += [head, segment.body, segment.coded]
        return b"".join([*parts, b"\xff\xd9"])

    def eighth(self) -> Image.Image:
        """A progressive picture, with a pixel for each block."""
        codes: dict[int, np.ndarray] = {}
        steps: dict[int, int] = {}
        interval = 0
        planes: dict[int, np.ndarray] = {}
        for segment in self.segments:
            if segment.marker == _HUFFMAN:
                codes.update(_huffman_tables(segment.body))
            elif segment.marker == _QUANTIZATION:
                steps.update(_first_steps(segment.body))
            elif segment.marker == _RESTARTS:
                interval = int.from_bytes(segment.body)
            elif segment.is_first_scan:
                if planes.keys() & set(segment.body[1:-3:2]):
                    raise ValueError("a channel has two first scans")
                for name, plane in self._averages(segment, codes, interval):
                    step = steps[self.components[name].table] << segment.body[-1]
                    planes[name] = np.clip((plane * step + 4) // 8 + 128, 0, 255).astype(np.uint8)
                if planes.keys() == self.components.keys():
                    break
        return self._coloured([self._spread(name, planes[name]) for name in self.components])

    def _averages(
        self, scan: Segment, codes: dict[int, np.ndarray], interval: int
    ) -> Iterator[tuple[int, np.ndarray]]:
        """The quantized average of each block, for each channel in a first scan."""
        chosen = dict(struct.iter_unpack("BB", scan.body[1:-3]))
        parts = {name: self.components[name] for name in chosen}
        columns = self.width / (8 * self._across)
        rows = self.height / (8 * self._down)
        if len(parts) == 1:  # then the unit is a single block
            ((name, part),) = parts.items()
            columns *= part.across
            rows *= part.down
            parts[name] = Component(1, 1, part.table)
        columns = ceil(columns)
        rows = ceil(rows)
        units = columns * rows
        interval = interval or units
        tables: list[np.ndarray] = []  # for each block of a unit
        for name, part in parts.items():
            tables.extend(repeat(codes[chosen[name] >> 4], part.across * part.down))
        differences = _differences(scan.coded, tables, units, interval).reshape(units, -1)
        first = 0
        for name, part in parts.items():
            blocks = part.across * part.down
            own = differences[:, first : first + blocks].ravel()
            first += blocks
            # Each is the difference from the block before, which counts as 0 after a restart.
            runs = np.pad(own, (0, -len(own) % (interval * blocks))).reshape(-1, interval * blocks)
            totals = runs.cumsum(axis=1, dtype=np.int32).ravel()[: len(own)]
            grid = totals.reshape(rows, columns, part.down, part.across).swapaxes(1, 2)
            yield name, grid.reshape(rows * part.down, columns * part.across)

    def _spread(self, name: int, plane: np.ndarray) -> Image.Image:
        part = self.components[name]
        size = (ceil(self.width / 8), ceil(self.height / 8))
        right = self.width / 8 * part.across / self._across
        bottom = self.height / 8 * part.down / self._down
        return Image.fromarray(plane).resize(size, Image.Resampling.BILINEAR, (0, 0, right, bottom))

    def _coloured(self, bands: list[Image.Image]) -> Image.Image:
        if len(bands) == 1:
            return bands[0]
        transform = self._first(_ADOBE, b"Adobe")[11:12]
        if len(bands) == 3:
            plain = transform == b"\0" or bytes(self.components) == b"RGB"
            return Image.merge("RGB" if plain else "YCbCr", bands).convert("RGB")
        inks = [band.point(lambda level: 255 - level) for band in bands]  # as Adobe stores them
        if transform == b"\2":
            inks[:3] = Image.merge("YCbCr", bands[:3]).convert("RGB").split()
        return Image.merge("CMYK", inks)


def _segments(data: bytes) -> Iterator[Segment]:
    found = _MARKER.search(data, len(START))
    for _ in range(_MOST_SEGMENTS):
        if found is None or found[0][1] == _END:
            return
        marker = found[0][1]
        end = found.end() + max(int.from_bytes(data[found.end() : found.end() + 2]), 2)
        body = data[found.end() + 2 : end]
        found = _MARKER.search(data, end)
        if found is None and marker == _SCAN and b"\xff\xd9" not in data[-2:]:
            raise ValueError("the picture is cut off")
        coded_end = found.start() if found and marker == _SCAN else end
        yield Segment(marker, body, memoryview(data)[end:coded_end])
    raise ValueError("too many segments")


def _first_steps(body: bytes) -> Iterator[tuple[int, int]]:
    """Each quantization table's step for a block's average."""
    while body:
        width = 2 if body[0] >> 4 else 1
        yield body[0] & 15, int.from_bytes(body[1 : 1 + width])
        body = body[1 + 64 * width :]


def _huffman_tables(body: bytes) -> Iterator[tuple[int, np.ndarray]]:
    """For any 16 bits, the length of the code that they start with and of the value after it."""
    while body:
        counts = list(body[1:17])
        sizes = np.frombuffer(body, np.uint8, sum(counts), 17)
        if body[0] < 16:  # the other tables are for the detail within blocks
            lengths = np.repeat(np.arange(1, 17), counts)
            spans = 1 << (16 - lengths)
            if spans.sum() > 2**16 or sizes.max() > 15:
                raise ValueError("a Huffman table is wrong")
            table = np.repeat(np.array([lengths, sizes], np.uint8), spans, axis=1)
            yield body[0], np.pad(table, ((0, 0), (0, 2**16 - spans.sum())), mode="edge")
        body = body[17 + len(sizes) :]


def _differences(coded: memoryview, tables: list[np.ndarray], units: int, every: int) -> np.ndarray:
    """A scan's values. Blocks take the `tables` in turn, and it restarts `every` so many units."""
    if len(coded) > _MOST_SCAN_BYTES or units > every * _MOST_RESTARTS or len(tables) > 10:
        raise ValueError("a scan is too long")
    runs = [run.replace(b"\xff\0", b"\xff") for run in _RESTART.split(coded, units // every)]
    reader = _Reader(b"".join(runs), tables)
    start = 0
    for number, first in enumerate(range(0, units, every)):
        reader.read(start, min(every, units - first))
        start += 8 * len(runs[number])
    return reader.values()


class _Reader:
    """Finds where each code starts, one after another, and leaves the rest to numpy."""

    def __init__(self, data: bytes, tables: list[np.ndarray]) -> None:
        self.data = data
        self.tables = tables
        self.found: list[np.ndarray] = []
        self.places: list[int] = []  # of the codes in this window, in bits
        self._look_at(0)

    def _look_at(self, start: int) -> None:
        """Take the next 16 bits from every bit of a window, and the step from each to the next."""
        window = np.frombuffer(self.data[start : start + _WINDOW].ljust(_WINDOW + 2), np.uint8)
        wide = window.astype(np.uint32)
        triples = wide[:-2] << 16 | wide[1:-1] << 8 | wide[2:]
        self.bits = (triples[:, None] >> _SHIFTS).astype(np.uint16).ravel()
        distinct = {id(table): table for table in self.tables}
        steps = {key: (t[0] + t[1]).take(self.bits).tobytes() for key, t in distinct.items()}
        self.steps = [steps[id(table)] for table in self.tables]
        self.start = 8 * start

    def read(self, place: int, units: int) -> None:
        blocks = len(self.tables)
        while units:
            room = (self.start + 8 * _WINDOW - place) // (_LONGEST_CODE * blocks)
            if room < 1 or place < self.start:
                self._decode()
                self._look_at(place // 8)
                continue
            count = min(room, units)
            units -= count
            place -= self.start
            note = self.places.append
            for step in islice(cycle(self.steps), count * blocks):
                note(place)
                place += step[place]
            place += self.start
            if place > 8 * len(self.data):
                raise ValueError("a scan is cut off")

    def _decode(self) -> None:
        places = np.array(self.places, np.int32).reshape(-1, len(self.tables))
        self.places = []
        values = np.empty(places.shape, np.int16)
        for column, table in enumerate(self.tables):
            starts = places[:, column]
            length, size = table[:, self.bits[starts]].astype(np.int32)
            value = self.bits[starts + length] >> (16 - size)
            # A value that starts with a 0 bit is negative.
            values[:, column] = np.where(2 * value < 1 << size, value + 1 - (1 << size), value)
        self.found.append(values)

    def values(self) -> np.ndarray:
        self._decode()
        return np.concatenate(self.found)

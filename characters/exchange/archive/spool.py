"""A list of records that is kept in a file, so that its length costs no memory."""

import json
import os
from array import array
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import IO, Any, TypeVar

from pydantic import BaseModel

R = TypeVar("R", bound=BaseModel)
BATCH = 500
BATCH_BYTES = 2**19


class Spool(Sequence[R]):
    """Records as JSON in `store`. Spools may share one, if each is filled before the next."""

    def __init__(self, shape: type[R], store: IO[bytes]) -> None:
        self.shape = shape
        self.store = store
        self.bounds = array("q", [store.seek(0, os.SEEK_END)])

    def add(self, text: bytes) -> None:
        """The JSON of a record that is known to have the right shape."""
        self.bounds.append(self.bounds[-1] + self.store.write(text))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, wanted: Any) -> Any:
        place = range(len(self))[wanted]
        if isinstance(place, range):
            return [self[one] for one in place]
        self.store.seek(self.bounds[place])
        text = self.store.read(self.bounds[place + 1] - self.bounds[place])
        return self.shape.model_validate(json.loads(text))


def batches(records: Sequence[R]) -> Iterator[Sequence[R]]:
    """Runs of records that are few and, if their size is known, small."""
    start = 0
    while start < len(records):
        stop = min(start + BATCH, len(records))
        if isinstance(records, Spool):
            most = records.bounds[start] + BATCH_BYTES
            stop = bisect(records.bounds, most, start, stop)
        yield records[start:stop]
        start = stop

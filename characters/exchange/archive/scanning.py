"""One large JSON document, read a value at a time.

A streaming parser would take in a string of any length. This stops at a limit.
"""

import json
import re
from collections.abc import Iterator
from typing import IO

from rulesets.core import BadInput
from rulesets.core.file import MAX_DEPTH

MAX_LENGTH = 8 * 2**20  # of one value, in characters
MAX_VALUES = 300_000  # inside one value
PIECE = 2**18
LONGEST_TOKEN = 12  # a literal or an escape, which a piece may end in the middle of
CUT_OFF = "it ends too soon, so it may be cut off"

_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_DECODER = json.JSONDecoder(parse_int=str)


def values_in(data: bytes) -> int:
    """At least as many as JSON text holds, without parsing it."""
    return data.count(b",") + data.count(b"[") + data.count(b"{")


class Scanner:
    def __init__(self, stream: IO[str]) -> None:
        self.stream = stream
        self.text = ""
        self.place = 0

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while not (found := _NOT_SPACE.search(self.text, self.place)):
            self.place = len(self.text)
            if not self._read_more():
                return ""
        self.place = found.start()
        return found[0]

    def names(self) -> Iterator[str]:
        """The names in an object. The caller reads the value of each."""
        for _ in self._between("{", "}"):
            if self.peek() != '"':
                raise _invalid("a name in double quotes is missing")
            name = json.loads(self.value("A name"))
            self._expect(":")
            yield name

    def items(self, what: str) -> Iterator[str]:
        """The text of each item of a list."""
        for number, _ in enumerate(self._between("[", "]")):
            yield self.value(f"{what}.{number}")

    def value(self, what: str) -> str:
        """The text of the next value."""
        self.peek()
        if len(self.text) - self.place < LONGEST_TOKEN:
            self._read_more()
        while (end := self._end_of_value()) is None:
            _check_size(self.text[self.place :], what)
            if not self._read_more():
                raise _invalid(CUT_OFF)
        text = self.text[self.place : end]
        _check_size(text, what)
        self.place = end
        return text

    def finish(self) -> None:
        if self.peek():
            raise _invalid("there is more after its end")

    def _end_of_value(self) -> int | None:
        """None if it may run on past what has been read."""
        try:
            return _DECODER.raw_decode(self.text, self.place)[1]
        except RecursionError:
            raise BadInput(f"The file nests more than {MAX_DEPTH} levels deep.") from None
        except json.JSONDecodeError as error:
            if error.msg.startswith("Unterminated") or len(self.text) - error.pos < LONGEST_TOKEN:
                return None
            raise _invalid(error.msg.lower()) from None

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each member of a list or an object."""
        self._expect(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self.place += 1
                yield
        self._expect(closing)

    def _expect(self, mark: str) -> None:
        found = self.peek()
        if found != mark:
            raise _invalid(f"a {mark} is missing" if found else CUT_OFF)
        self.place += 1

    def _read_more(self) -> bool:
        more = self.stream.read(PIECE)
        self.text = self.text[self.place :] + more
        self.place = 0
        return bool(more)


def _invalid(cause: str) -> BadInput:
    return BadInput(f"This is not valid JSON: {cause}.")


def _check_size(text: str, what: str) -> None:
    if len(text) > MAX_LENGTH:
        raise BadInput(f"{what} is over the limit of {MAX_LENGTH // 2**20} MB for one record.")
    if len(text) > MAX_VALUES and values_in(text.encode()) > MAX_VALUES:
        raise BadInput(f"{what} is over the limit of {MAX_VALUES:,} values for one record.")

"""How slow work says how far it has got."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[str, int, int], None]  # the stage, how much of it is done, and of how much


def unwatched(stage: str, done: int, total: int) -> None:
    pass


def counting(progress: Progress, stage: str, things: Iterable[T], total: int) -> Iterator[T]:
    """The things one by one, with a report of progress before each."""
    for done, thing in enumerate(things):
        progress(stage, done, total)
        yield thing

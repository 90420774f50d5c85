"""A character's values, each worked out when it is first read."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from rulesets.core.values import Value


class LazyValues(Mapping[str, Value]):
    """Values by id, in the order first given. A later one takes the place of an earlier one.

    A game has a value for every skill in its rules, and most pages read only a few of them.
    """

    def __init__(self) -> None:
        self._values: dict[str, Value | Callable[[], Value]] = {}

    def add(self, values: Iterable[Value]) -> None:
        self._values.update((value.id, value) for value in values)

    def promise(self, id: str, work_out: Callable[[], Value]) -> None:
        self._values[id] = work_out

    def __getitem__(self, id: str) -> Value:
        value = self._values[id]
        if not isinstance(value, Value):
            value = value()
            self._values[id] = value
        return value

    def __contains__(self, id: object) -> bool:
        return id in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

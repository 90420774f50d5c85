"""A character's values, each worked out when it is first read."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from rulesets.core.values import Value


class LazyValues(Mapping[str, Value]):
    """Values by id, of which a page shows few: each of `ids` is made when it is first asked for.

    Those that are `ready` come after them, or take the place of one with the same id.
    """

    def __init__(
        self, ids: Iterable[str], make: Callable[[str], Value], ready: Iterable[Value] = ()
    ) -> None:
        self._make = make
        self._made: dict[str, Value | None] = dict.fromkeys(ids)
        self._made.update((value.id, value) for value in ready)

    def __getitem__(self, key: str) -> Value:
        value = self._made[key]
        if value is None:
            value = self._make(key)
            self._made[key] = value
        return value

    def __contains__(self, key: object) -> bool:
        return key in self._made

    def __iter__(self) -> Iterator[str]:
        return iter(self._made)

    def __len__(self) -> int:
        return len(self._made)

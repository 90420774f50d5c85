"""The tiles of a sheet's first screen: its most used rolls, or what its search box has found."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from urllib.parse import urlencode

from rulesets.core import BadInput
from rulesets.core.lists import Size, folded
from rulesets.core.play import Scene
from rulesets.core.quick_rolls import QuickRoll, QuickRolls, Rollable

TILES = 6
LIST_KEY = "roll"  # the search box is `find.roll` in the address


@dataclass(frozen=True)
class Tile:
    roll: QuickRoll
    key: str = ""

    @property
    def query(self) -> str:
        """What its button sends. `go` names the tab that is shown next."""
        roll = self.roll
        then = {"go": roll.tab} if roll.tab else {}
        return urlencode({"action": roll.action, **roll.fields, **then})


@dataclass(frozen=True)
class RollTiles:
    """`labels` gives those of the latest rolls. `pinned` are the keys that an open page shows."""

    rules: QuickRolls
    scene: Scene
    labels: Callable[[], Iterable[str]]
    pinned: Sequence[str] = ()

    @property
    def words(self) -> str:
        return self.scene.window.words.get(LIST_KEY, "")

    @property
    def against(self) -> str:
        return self.rules.against(self.scene)

    @cached_property
    def _rollables(self) -> Sequence[Rollable]:
        return self.rules.rollables(self.scene)

    @cached_property
    def most_used(self) -> list[str]:
        """Keys, in the game's order, so that a tile keeps its place while it stays in use."""
        keys = [one.key for one in self._rollables]
        if self.pinned and set(self.pinned) <= set(keys):
            return list(self.pinned[:TILES])
        uses = Counter(self.labels())
        ranked = sorted(self._rollables, key=lambda one: -uses[one.logged_as])
        chosen = {one.key for one in ranked[:TILES]}
        return [key for key in keys if key in chosen]

    @property
    def pin(self) -> str:
        """What the page sends back, to keep its tiles where they are."""
        return urlencode([("tile", key) for key in self.most_used])

    @cached_property
    def _found(self) -> list[str]:
        """Names that start with the words come first."""
        size = Size(0, len(self._rollables) or 1)
        listing = self.scene.window.cut(
            LIST_KEY, self._rollables, size, group_of=attrgetter("group")
        )
        start = folded(self.words)
        ranked = sorted(listing.items, key=lambda one: not folded(one.name).startswith(start))
        return [one.key for one in ranked]

    @cached_property
    def _typed(self) -> list[Tile]:
        try:
            pool = self.rules.typed(self.scene, self.words)
        except BadInput:
            return []
        return [Tile(pool)] if pool else []

    @property
    def found_count(self) -> int:
        return len(self._typed) + len(self._found)

    @cached_property
    def tiles(self) -> list[Tile]:
        if not self.words:
            return self._tiles_for(self.most_used)
        return [*self._typed, *self._tiles_for(self._found[: TILES - len(self._typed)])]

    def _tiles_for(self, keys: Sequence[str]) -> list[Tile]:
        return [Tile(self.rules.quick(self.scene, key), key) for key in keys]

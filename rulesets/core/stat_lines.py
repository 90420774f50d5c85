"""The quick stat line of an enemy with no sheet, and the small forms of the GM's table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self
from urllib.parse import urlencode

from rulesets.core.errors import BadInput
from rulesets.core.play import Params
from rulesets.core.text import integer

MAX_HARM = 9_999


@dataclass(frozen=True)
class Field:
    """A number, a tick or a choice. With no `value` its box starts empty.

    `parse` and `show` are for a number that people write some other way, such as a die code.
    A sheet keeps an attack's options for the next attack, except those that are for `once`.
    Neighbours with the same `group` are drawn under it as a heading.
    """

    name: str
    label: str
    value: int | None = 0
    high: int = 99
    low: int = 0
    options: tuple[tuple[int | str, str], ...] = ()
    tick: bool = False
    parse: Callable[[str], int] | None = None
    show: Callable[[int], str] = str
    once: bool = False
    group: str = ""

    @property
    def typed(self) -> str:
        return "" if self.value is None else self.show(self.value)

    @property
    def numeric(self) -> bool:
        return self.parse is None

    @property
    def shown(self) -> str:
        return next((name for key, name in self.options if key == self.value), self.typed)

    def at(self, value: int) -> Self:
        return replace(self, value=value)

    def allows(self, number: int) -> bool:
        return number in (dict(self.options) or range(self.low, self.high + 1))

    def given(self, params: Params) -> bool:
        return bool(params.text(self.name))

    def read(self, params: Params) -> int:
        """What was sent, or else the field's own value."""
        if self.tick:
            return int(params.flag(self.name))
        typed = params.text(self.name)
        if not typed and self.value is not None:
            return self.value
        if self.options:
            return int(params.choice(self.name, [str(key) for key, _ in self.options]))
        if self.parse is None:
            return integer(typed, self.low, self.high, self.label)
        if (number := self.parse(typed)) > self.high:
            raise BadInput(f"{self.label} may be at most {self.show(self.high)}.")
        return number


@dataclass(frozen=True)
class Form:
    """An action's button, the fields to fill in, and those that are `fixed`."""

    action: str
    button: str
    fields: tuple[Field, ...] = ()
    fixed: Mapping[str, str | int] = field(default_factory=dict)
    pool: str = ""  # what it rolls, shown on the button
    real_dice: bool = False  # its action reads `Params.real`
    repeats: bool = False  # a stepper: two quick presses are two


@dataclass(frozen=True)
class Kind:
    """A kind of enemy. `harm` is what a fight changes, and `stock` has ready stats by name.

    `weapon` and `skill` are the numbers of each further weapon and skill, if it may have any.
    `kept` are numbers that only the game's own moves change, so no form has a box for them.
    Its key and its fields' names are stored, so they are permanent.
    """

    key: str
    label: str
    hint: str
    stats: tuple[Field, ...]
    harm: tuple[Field, ...]
    stock: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    weapon: tuple[Field, ...] = ()
    skill: tuple[Field, ...] = ()
    kept: tuple[Field, ...] = ()

    @property
    def fields(self) -> tuple[Field, ...]:
        return (*self.stats, *self.harm)

    @property
    def typed_stock(self) -> dict[str, str]:
        """Each stock entry as it would be typed into the form, written as a query string."""
        return {
            name: urlencode({f.name: f.show(stats[f.name]) for f in self.stats if f.name in stats})
            for name, stats in self.stock.items()
        }

    @property
    def stock_options(self) -> list[tuple[str, str]]:
        return [(typed, name) for name, typed in self.typed_stock.items()]

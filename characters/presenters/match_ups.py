"""The grid of match-ups. Only one page of rows and of columns is worked out."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from rulesets.core import match_ups
from rulesets.core.attacks import Participant
from rulesets.core.encounter import Fight
from rulesets.core.match_ups import Best, EnemyKind

ROWS = 8
COLUMNS = 6
ABREAST = 3  # the columns that fit beside the table


class Cell(NamedTuple):
    """One of the party's best attack on a kind of enemy, and that enemy's on them."""

    deals: Best | None
    takes: Best | None


class Row(NamedTuple):
    name: str
    cells: list[Cell]


class Band(NamedTuple):
    """Some of the grid's columns, which are drawn as a table of their own."""

    enemies: list[EnemyKind]
    rows: list[Row]


def _in_play(rows: Iterable[Row]) -> list[Row]:
    """Leaving out any, such as a ship in a brawl, who can neither attack nor be attacked."""
    return [row for row in rows if any(cell.deals or cell.takes for cell in row.cells)]


@dataclass
class Grid:
    """`party_page` and `enemy_page` are page numbers as a request gives them."""

    fight: Fight
    party_page: str = ""
    enemy_page: str = ""

    @cached_property
    def party(self) -> "Page[Participant]":
        return Paginator(match_ups.party(self.fight), ROWS).get_page(self.party_page)

    @cached_property
    def enemies(self) -> "Page[EnemyKind]":
        return Paginator(match_ups.enemy_kinds(self.fight), COLUMNS).get_page(self.enemy_page)

    @cached_property
    def rows(self) -> list[Row]:
        if self.fight.rules.ruleset.attacks is None:
            return []
        rows = [
            Row(one.name, [self._cell(one, kind.one) for kind in self.enemies])
            for one in self.party
        ]
        return _in_play(rows)

    @property
    def bands(self) -> list[Band]:
        found = []
        for first in range(0, len(self.enemies), ABREAST):
            span = slice(first, first + ABREAST)
            if rows := _in_play(Row(row.name, row.cells[span]) for row in self.rows):
                found.append(Band(list(self.enemies)[span], rows))
        return found

    def _cell(self, one: Participant, enemy: Participant) -> Cell:
        return Cell(match_ups.best(self.fight, one, enemy), match_ups.best(self.fight, enemy, one))

"""What the menu of a row at the table holds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from characters.presenters.sheet import CurrencyBalance, balances
from characters.presenters.table_rows import Member, Row
from rulesets.core.encounter import Foe, Rated
from rulesets.core.stat_lines import Field, Form, Kind
from rulesets.core.tracker import MAX_RATED

SPARE_ROWS = 2


@dataclass(frozen=True)
class RatedRow:
    """A weapon or a skill. Its fields' names start with `stem`, as `tracker.read_rated` expects."""

    stem: str
    name: str
    fields: Sequence[Field]


class RatedList(NamedTuple):
    part: str
    rows: Sequence[RatedRow]


def rated_lists(kind: Kind, foe: Foe | None = None) -> list[RatedList]:
    """A row for each of a stat line's weapons and skills, and some blank ones."""
    lists = []
    for part, fields in (("weapon", kind.weapon), ("skill", kind.skill)):
        held = getattr(foe, f"{part}s", [])
        listed = [*held, *[Rated(name="")] * SPARE_ROWS][:MAX_RATED]
        rows = [_row(f"{part}-{place}-", one, fields) for place, one in enumerate(listed)]
        if fields:
            lists.append(RatedList(part, rows))
    return lists


def _row(stem: str, rated: Rated, fields: Sequence[Field]) -> RatedRow:
    named = [
        replace(one, name=stem + one.name, value=rated.stats.get(one.name, one.value))
        for one in fields
    ]
    return RatedRow(stem, rated.name, named)


@dataclass(frozen=True)
class StatLine:
    """A stat line in full, as a GM sees it."""

    foe: Foe
    kind: Kind

    @property
    def note(self) -> str:
        return self.foe.note

    @property
    def fields(self) -> list[Field]:
        return [field.at(self.foe[field.name]) for field in self.kind.fields]

    @property
    def stats(self) -> list[Field]:
        return [field for field in self.fields[: len(self.kind.stats)] if field.value]

    @property
    def lists(self) -> list[RatedList]:
        return rated_lists(self.kind, self.foe)

    @property
    def rated(self) -> list[RatedRow]:
        return [row for one in self.lists for row in one.rows if row.name]


@dataclass(frozen=True, kw_only=True)
class Menu:
    """`hit` is for a sheet in a game that has no attacks, and `forms` are a stat line's moves."""

    line: StatLine | None = None
    forms: Sequence[Form] = ()
    hit: Form | None = None
    points: Sequence[CurrencyBalance] = ()
    tallies: Sequence[tuple[str, int | str]] = ()  # the game's own, as (unit, number)


def menu_of(member: Member, row: Row) -> Menu:
    screen = member.screen
    foe = member.foe
    if foe and foe.kind:
        if not screen.is_gm:
            return Menu()
        kind = next(kind for kind in screen.kinds if kind.key == foe.kind)
        return Menu(line=StatLine(foe, kind), forms=screen.game.forms(screen.rules, foe))
    if not (member.opens and row.glance and row.key == member.who):
        return Menu()
    (loaded,) = screen.sheets([member.who])
    points = balances(loaded) if member.side == "party" else []
    listed = {balance.currency.unit for balance in points}
    return Menu(
        hit=screen.game.sheet_hit(loaded.build) if screen.is_gm else None,
        points=points,
        tallies=[pair for pair in row.glance.figures if pair[0] not in listed],
    )

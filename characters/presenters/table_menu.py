"""What the menu of a row at the table holds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from characters.presenters.library import stat_lines
from characters.presenters.sheet import CurrencyBalance, balances
from characters.presenters.table_rows import Member, Row
from rulesets.core.encounter import Foe
from rulesets.core.stat_lines import Field, Form, Kind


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
        """Each with a heading: its own, or else one for the stats and one for the harm."""
        headed = [replace(one, group=one.group or "Numbers") for one in self.kind.stats]
        headed += [replace(one, group=one.group or "Harm and effects") for one in self.kind.harm]
        return [field.at(self.foe[field.name]) for field in headed]

    @property
    def numbers(self) -> list[str]:
        return stat_lines(self.kind, self.foe)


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

"""A pool's exact odds, as the pool builder and a roll show them."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core.play import MAX_DICE, Panel
from rulesets.eote.rules.dice import Net, Pool
from rulesets.eote.rules.odds import ADVANTAGE_BANDS, SUCCESS_BANDS, Odds, band, light_odds, odds

_SHADES = (0.005, 0.02, 0.05, 0.1)  # a chart cell is shaded once for each of these it reaches


@dataclass(frozen=True, kw_only=True)
class ChartCell:
    text: str
    shade: int
    rolled: bool


@dataclass(frozen=True, kw_only=True)
class ChartRow:
    name: str
    total: float
    cells: list[ChartCell]


@dataclass(frozen=True, kw_only=True)
class OddsShown(Panel):
    """Force dice alone have only `light`: numbers of light points, each with its chance."""

    light: Sequence[tuple[int, float]]
    success: float = 0
    others: Sequence[tuple[str, float]] = ()
    columns: Sequence[str] = ADVANTAGE_BANDS
    rows: Sequence[ChartRow] = ()


def shown_odds(pool: Pool, automatic: str = "", net: Net | None = None) -> OddsShown | None:
    """None for a pool that cannot be rolled. With `net`, the chart marks where that result fell.

    The `automatic` symbols are added to every result.
    """
    if not 0 < pool.size <= MAX_DICE:
        return None
    light = []
    if pool.force:
        light = list(enumerate(light_odds(pool.force), 1))
    if pool.size == pool.force:
        return OddsShown(light=light)
    found = odds(pool, Net.of(automatic).advantage)
    others = [(name, chance) for name, chance in found.chances.items() if name != "success"]
    return OddsShown(light=light, success=found.success, others=others, rows=_rows(found, net))


def _rows(found: Odds, net: Net | None) -> list[ChartRow]:
    """The chart, with the most successes at the top."""
    fell = band(net) if net else None
    rows = []
    for row, chances in enumerate(found.chart):
        cells = [_cell(chance, (row, column) == fell) for column, chance in enumerate(chances)]
        rows.append(ChartRow(name=SUCCESS_BANDS[row], total=sum(chances), cells=cells))
    rows.reverse()
    return rows


def _cell(chance: float, rolled: bool) -> ChartCell:
    if not chance:
        text = ""
    elif chance < 0.005:
        text = "<1"
    else:
        text = f"{chance * 100:.0f}"
    return ChartCell(text=text, shade=sum(chance >= step for step in _SHADES), rolled=rolled)

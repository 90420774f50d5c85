"""What the pool builder and a roll's result show."""

from collections.abc import Iterator
from typing import Any, get_args

from rulesets.core.play import MAX_DICE, Rolled
from rulesets.eote.hardware import Weapon
from rulesets.eote.models import Range
from rulesets.eote.play.actions import spending
from rulesets.eote.play.actions.rolls import current_check, harder_hits, rerolls
from rulesets.eote.play.checks import COUNTERS, Check
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import RollData
from rulesets.eote.play.state import Tray
from rulesets.eote.rules.dice import DIE_NAMES, DIFFICULTIES, SYMBOLS, Net, Pool, symbols_counted
from rulesets.eote.rules.odds import ADVANTAGE_BANDS, SUCCESS_BANDS, band, light_odds, odds

_USUAL_MOST = 5
_SHADES = (0.005, 0.02, 0.05, 0.1)  # a chart cell is shaded once for each of these it reaches


def odds_shown(pool: Pool, net: Net | None = None) -> dict[str, Any]:
    """With `net`, the chart marks where that result fell."""
    if pool.size > MAX_DICE:
        return {}
    shown: dict[str, Any] = {}
    if pool.force:
        shown["light"] = list(enumerate(light_odds(pool.force), 1))
    if pool.size > pool.force:
        found, fell = odds(pool), band(net) if net else None
        rows = [
            (name, sum(row), [_cell(chance, (r, c) == fell) for c, chance in enumerate(row)])
            for r, (name, row) in enumerate(zip(SUCCESS_BANDS, found.chart, strict=True))
        ]
        shown |= {
            "success": found.success,
            "others": list(found.chances.items())[1:],
            "columns": ADVANTAGE_BANDS,
            "rows": rows[::-1],
        }
    return shown


def _cell(chance: float, rolled: bool) -> dict[str, Any]:
    text = f"{chance * 100:.0f}" if chance >= 0.005 else "<1" if chance else ""
    return {"text": text, "shade": sum(chance >= step for step in _SHADES), "rolled": rolled}


def _counter(tray: Tray, name: str, label: str, die: str = "") -> dict[str, Any]:
    value = getattr(tray, name)
    choices = sorted({*range(_USUAL_MOST + 1), value})
    return {"name": name, "label": label, "value": value, "choices": choices, "die": die}


def _counters(tray: Tray, check: Check) -> Iterator[dict[str, Any]]:
    if tray.kind == "free":
        yield _counter(tray, "proficiency", "Proficiency", "proficiency")
        yield _counter(tray, "ability", "Ability", "ability")
    if isinstance(check.weapon, Weapon):
        yield _counter(tray, "defense", "Target's defense")
    for name, (label, effect) in COUNTERS.items():
        if tray.kind != "power" or name == "force":
            yield _counter(tray, name, label, effect if effect in Pool._fields else "")


def shown_tray(in_play: InPlay) -> dict[str, Any]:
    check = current_check(in_play, strict=False)
    tray, pool, action = in_play.state.tray, check.pool, check.action
    counters = list(_counters(tray, check))
    usual = max(len(counters) - 4, 1)
    shoots = isinstance(check.weapon, Weapon) and check.weapon.range != "engaged"
    acts = check.takes_turn and not (action and action.takes == "maneuver")
    return {
        "state": tray,
        "check": check,
        "pool": pool,
        "ours": [DIE_NAMES[die] for die in pool.letters[:MAX_DICE] if die in "ygbw"],
        "theirs": [DIE_NAMES[die] for die in pool.letters[:MAX_DICE] if die in "rpk"],
        "difficulties": () if check.fixed else tuple(enumerate(DIFFICULTIES)),
        "soaked": isinstance(check.weapon, Weapon),
        "ranges": get_args(Range) if shoots else (),
        "zones": in_play.zones if action and action.rule == "boost-shields" else (),
        "counters": counters[:usual],
        "more": counters[usual:],
        "more_used": any(counter["value"] for counter in counters[usual:]),
        "switches": [(switch, tray.switches.get(switch.key, 0)) for switch in check.switches],
        "odds": odds_shown(pool),
        "damage": sum(amount for _, amount in check.attack.parts) if check.attack else 0,
        "new_turn": acts and in_play.state.turn.acted,
    }


def shown_roll(roll: Rolled, in_play: InPlay | None) -> dict[str, Any]:
    if "symbols" not in roll.data:
        return dict(roll.data)
    data = RollData.model_validate(roll.data)
    pool, left = Pool(*data.pool), spending.unspent(data)
    amending = in_play if in_play and in_play.id in in_play.people else None
    return {
        "data": data,
        "pool": pool,
        "succeeded": data.net.succeeded,
        "counts": [(symbol, symbols_counted(n, symbol)) for symbol, n in data.net.counts.items()],
        "faces": [(DIE_NAMES[die], [SYMBOLS[s] for s in face]) for die, face in data.faces],
        "odds": odds_shown(pool, data.net) if data.kind != "destiny" else {},
        "offers": spending.on_offer(data),
        "left": ", ".join(
            symbols_counted(left[symbol], symbol)
            for symbol in ("advantage", "triumph", "threat", "despair", "dark")
            if left[symbol] > 0
        ),
        "may_spend": amending is not None,
        "allies": [(who, b.name) for who, b in amending.people.items()] if amending else [],
        "harder_hits": harder_hits(amending, data) if amending else [],
        "rerolls": rerolls(amending, data) if amending else [],
    }

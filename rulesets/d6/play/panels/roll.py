"""A logged roll, laid out for people: its faces, its odds and what may follow."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from rulesets.core import Value
from rulesets.core.play import Bar, Rolled, Scene
from rulesets.d6.play.checks import Check, Rung, cp_refusal
from rulesets.d6.rules.dice import Throw, exploding_chance

MOST_TOTALS = 15  # beyond this, totals share about `GROUPS` bars
GROUPS = 9
_RARE = 0.02  # totals rarer than this share the bars at each end


class DieFace(NamedTuple):
    """`look` is a state of the shared die component."""

    value: int
    look: str
    caption: str = ""


class LadderRow(NamedTuple):
    """A row of a result table: the totals that give it, and their chance."""

    totals: str
    text: str
    chance: float
    reached: bool = False


def faces(fell: Throw) -> Iterator[DieFace]:
    wild = ("dropped" if fell.drops else "bad") if fell.wild_one else "gold"
    for place, value in enumerate(fell.wild):
        yield DieFace(value, wild, "Again" if place else "Wild")
    for place, value in enumerate(fell.plain):
        yield DieFace(value, "dropped", "Dropped") if place == fell.dropped else DieFace(value, "")
    for die in fell.extra:
        for place, value in enumerate(die):
            yield DieFace(value, "hit", "Again" if place else "CP")


def ladder_odds(
    ladder: Sequence[Rung], chance: Callable[[int], float], reached: int | None = None
) -> list[LadderRow]:
    """Results that no total can give are left out."""
    rows = []
    for place, (low, text) in enumerate(ladder):
        if place + 1 == len(ladder):
            rows.append(LadderRow(f"{low}+", text, chance(low), place == reached))
        elif (above := ladder[place + 1][0]) > low:
            share = max(chance(low) - chance(above), 0.0)
            rows.append(LadderRow(_span(low, above - 1), text, share, place == reached))
    return [row for row in rows if row.chance > 1e-15 or row.reached or row is rows[-1]]


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def chart(check: Check) -> list[Bar]:
    """The pool's totals in equal steps, one of which starts at the difficulty."""
    needed = check.difficulty
    if check.purpose == "dark-side":
        return [Bar(str(n), 1 / 6, n >= (needed or 0), n == check.total) for n in range(1, 7)]
    if check.pips < 3:
        return []
    high = next(total for total in range(1, 10_000) if check.chance(total) < _RARE)
    low = next(total for total in range(high) if check.chance(total + 1) < 1 - _RARE / 2)
    width = 1 if high - low < MOST_TOTALS else ceil((high - low + 1) / GROUPS)
    starts = range(low - (low - (needed or low)) % width, high + 1, width)
    bars = []
    for start in starts:
        first, last = start == starts[0], start == starts[-1]
        share = (1 if first else check.chance(start)) - (0 if last else check.chance(start + width))
        rolled = (first or check.total >= start) and (last or check.total < start + width)
        top = start + width - 1
        label = f"≤{top}" if first else f"{start}+" if last or top > 99 else _span(start, top)
        bars.append(Bar(label, max(share, 0.0), needed is not None and start >= needed, rolled))
    return bars


def show(roll: Rolled, scene: Scene | None) -> dict[str, Any]:
    check = Check.model_validate(roll.data)
    needed = check.total if check.difficulty is None else check.difficulty
    plain_die = check.purpose == "dark-side"
    shown: dict[str, Any] = {
        "check": check,
        "against": _against(check),
        "tone": "accent" if check.success else "danger",
        "dice": Value("", "Dice", check.code, check.terms),
        "difficulty": check.difficulty and Value("", "Difficulty", needed, check.difficulty_terms),
        "faces": list(faces(check.throw)),
        "bars": chart(check),
        "needed": needed,
        "chance": max(7 - needed, 0) / 6 if plain_die else check.chance(needed),
        "ladder": ladder_odds(check.ladder, check.chance, check.rung),
    }
    if scene is not None:
        shown |= {"follow": check.follow, "cp": _cp_offer(check, scene)}
    return shown


def _against(check: Check) -> str:
    if check.difficulty is None:
        return ""
    resisting = check.purpose in ("resist", "hull")
    return f"{check.difficulty - 1} damage" if resisting else str(check.difficulty)


def _cp_offer(check: Check, scene: Scene) -> dict[str, Any] | None:
    if check.cp_limit == 0:
        return None
    balance = scene.build.balances.get("cp", 0)
    higher = [(low, text) for low, text in check.ladder if low > check.total]
    goal = higher[0] if higher else None if check.success else (check.difficulty or 0, "Success")
    return {
        "refusal": cp_refusal(check, scene.build),
        "balance": balance,
        "goal": goal[1] if goal else "",
        "chance": exploding_chance(goal[0] - check.total) if goal else None,
    }

"""What the roll drawer shows of a logged roll: its faces, its odds and what may follow."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from rulesets.core import Value
from rulesets.core.overruling import Breach
from rulesets.core.play import Bar, Panel, Rolled, Scene
from rulesets.d6.play.character_points import cp_breaches, cp_refusal
from rulesets.d6.play.checks import Check, FollowUp, Rung
from rulesets.d6.rules.codes import DIE
from rulesets.d6.rules.dice import Throw, exploding_chance

MOST_TOTALS = 15  # beyond this, totals share about `GROUPS` bars
GROUPS = 9
_RARE = 0.02  # totals rarer than this share the bars at each end
_WIDEST_LABEL = 99  # a span of three-digit totals would not fit under a bar


@dataclass(frozen=True, slots=True)
class DieFace:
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


@dataclass(frozen=True, kw_only=True)
class CpOffer:
    """Spending a Character Point on the roll. `goal` is the next result that it might reach."""

    refusal: str
    balance: int
    breaches: Sequence[Breach] = ()
    takes_none: bool = False
    goal: str = ""
    chance: float | None = None


@dataclass(frozen=True, kw_only=True)
class RollPanel(Panel):
    check: Check
    against: str
    tone: str
    dice: Value
    difficulty: Value | None
    faces: Sequence[DieFace]
    bars: Sequence[Bar]
    needed: int
    chance: float
    ladder: Sequence[LadderRow]
    # Only while the roll may be amended:
    follow: Sequence[FollowUp] = ()
    cp: CpOffer | None = None


def roll_panel(roll: Rolled, scene: Scene | None) -> RollPanel:
    check = Check.model_validate(roll.data)
    needed = check.total if check.difficulty is None else check.difficulty
    difficulty = None
    if check.difficulty:
        difficulty = Value("", "Difficulty", needed, check.difficulty_terms)
    panel = RollPanel(
        check=check,
        against=_against(check),
        tone="accent" if check.success else "danger",
        dice=Value("", "Dice", check.code, check.terms),
        difficulty=difficulty,
        faces=list(faces(check.throw)),
        bars=chart(check),
        needed=needed,
        chance=check.chance(needed),
        ladder=ladder_odds(check.ladder, check.chance, check.rung),
    )
    if scene is None:
        return panel
    return replace(panel, follow=check.follow, cp=_cp_offer(check, scene))


def _against(check: Check) -> str:
    if check.difficulty is None:
        return ""
    if check.purpose in ("resist", "hull", "withstand"):
        return f"{check.damage_resisted} damage"
    return str(check.difficulty)


def _cp_offer(check: Check, scene: Scene) -> CpOffer | None:
    if check.cp_limit == 0 and cp_refusal(check, scene.build):
        return None
    balance = scene.build.balances.get("cp", 0)
    offer = CpOffer(refusal=cp_refusal(check, scene.build), balance=balance)
    offer = replace(offer, breaches=cp_breaches(check, scene.build), takes_none=not check.cp_limit)
    for lowest, text in check.ladder:
        if lowest > check.total:
            return replace(offer, goal=text, chance=exploding_chance(lowest - check.total))
    if check.success:
        return offer
    return replace(offer, goal="Success", chance=exploding_chance(-check.margin))


def faces(fell: Throw) -> Iterator[DieFace]:
    """The wild die, the other dice, then those bought with CP."""
    yield from _with_rerolls(fell.wild, _wild_look(fell), "Wild")
    for place, value in enumerate(fell.plain):
        if place == fell.dropped:
            yield DieFace(value, "dropped", "Dropped")
        else:
            yield DieFace(value, "")
    for die in fell.extra:
        yield from _with_rerolls(die, "hit", "CP")


def _wild_look(fell: Throw) -> str:
    if not fell.wild_one:
        return "gold"
    return "dropped" if fell.drops else "bad"


def _with_rerolls(die: Sequence[int], look: str, caption: str) -> Iterator[DieFace]:
    for value in die:
        yield DieFace(value, look, caption)
        caption = "Again"


def ladder_odds(
    ladder: Sequence[Rung], chance: Callable[[int], float], reached: int | None = None
) -> list[LadderRow]:
    """The chance of each result. Those that no total can give are left out, but for the best."""
    rows = []
    for place, (low, text) in enumerate(ladder):
        is_reached = place == reached
        if place == len(ladder) - 1:
            rows.append(LadderRow(f"{low}+", text, chance(low), is_reached))
            continue
        above = ladder[place + 1][0]
        if above <= low:
            continue
        share = max(chance(low) - chance(above), 0.0)
        if share > 1e-15 or is_reached:
            rows.append(LadderRow(_span(low, above - 1), text, share, is_reached))
    return rows


def _span(low: int, high: int) -> str:
    if low == high:
        return str(low)
    return f"{low}–{high}"


def chart(check: Check) -> list[Bar]:
    """The chances of the pool's totals. The bar at each end also holds every total beyond it."""
    if check.is_plain:
        return _plain_dice_chart(check)
    if check.pips < DIE:
        return []
    starts = _bar_starts(check)
    return [_bar(check, start, starts) for start in starts]


def _plain_dice_chart(check: Check) -> list[Bar]:
    count = check.pips // DIE
    return [
        Bar(
            str(total),
            check.chance(total) - check.chance(total + 1),
            success=check.difficulty is not None and total >= check.difficulty,
            rolled=total == check.total,
        )
        for total in range(count, 6 * count + 1)
    ]


def _bar_starts(check: Check) -> range:
    """The lowest total of each bar. They are evenly spaced, and none straddles the difficulty."""
    high = next(total for total in range(1, 10_000) if check.chance(total) < _RARE)
    low = next(total for total in range(high) if check.chance(total + 1) < 1 - _RARE / 2)
    width = 1
    if high - low >= MOST_TOTALS:
        width = ceil((high - low + 1) / GROUPS)
    if check.difficulty:
        low -= (low - check.difficulty) % width
    return range(low, high + 1, width)


def _bar(check: Check, start: int, starts: range) -> Bar:
    top = start + starts.step - 1
    is_first = start == starts[0]
    is_last = start == starts[-1]
    share = 1.0 if is_first else check.chance(start)
    if not is_last:
        share -= check.chance(top + 1)
    if is_first:
        label = f"≤{top}"
    elif is_last or top > _WIDEST_LABEL:
        label = f"{start}+"
    else:
        label = _span(start, top)
    success = check.difficulty is not None and start >= check.difficulty
    rolled = (is_first or check.total >= start) and (is_last or check.total <= top)
    return Bar(label, max(share, 0.0), success=success, rolled=rolled)

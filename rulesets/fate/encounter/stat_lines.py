"""Enemies with no sheet: mobs, supporting NPCs and ships, and how each rolls and takes a hit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Literal

from rulesets.core import BadInput
from rulesets.core.encounter import Fight, Foe, Line, real_mark
from rulesets.core.play import Glance, Params
from rulesets.core.stat_lines import Field, Form, Kind
from rulesets.core.text import counted, listed
from rulesets.fate.play import tracks
from rulesets.fate.play.state import MOST, RATING
from rulesets.fate.rules import dice, ladder, values

SHIFTS = Field("shifts", "Shifts", value=None, low=1, high=MOST)

_SEVERITIES = ("mild", "moderate", "severe")
_BOXES = range(1, 5)
_PACE = Field("pace", "Notice or Empathy", value=1, high=RATING)
_CONSEQUENCES = Field(
    "slots",
    "Consequences",
    value=1,
    options=((0, "None"), (1, "Mild"), (2, "Up to moderate"), (3, "Up to severe")),
)
_QUALITIES = tuple((rating, ladder.rated(rating)) for rating in (1, 2, 3))
_TICKS = tuple(Field(f"box_{box}", f"Box {box}", tick=True) for box in _BOXES)
_HARM = (
    *_TICKS,
    *(Field(name, f"{name.capitalize()} consequence", tick=True) for name in _SEVERITIES),
    Field("down", "Taken out", tick=True),
)

KINDS = (
    Kind(
        key="mob",
        label="Nameless mob",
        hint="Each one past the first adds +1. Shifts left over from one carry on to the next.",
        stats=(
            Field("count", "How many", value=3, low=1, high=20),
            Field("skill", "Quality", value=1, options=_QUALITIES),
            _PACE.at(0),
        ),
        harm=(Field("down", "How many are out", high=20), *_TICKS[:2]),
    ),
    Kind(
        key="supporting",
        label="Supporting NPC",
        hint="Absorbs each hit with the least that will do: one box, and any consequences.",
        stats=(
            Field("skill", "Best skill", value=4, high=RATING),
            Field("defend", "Defence", value=2, high=RATING),
            _PACE,
            Field("boxes", "Stress boxes", value=2, high=len(_BOXES)),
            _CONSEQUENCES,
        ),
        harm=_HARM,
    ),
    Kind(
        key="ship",
        label="Enemy ship",
        hint="Shields give its stress boxes, as for the party’s ships.",
        stats=(
            Field("skill", "Guns", value=2, high=RATING),
            Field("defend", "Maneuver", value=2, high=RATING),
            Field("shields", "Shields", value=1, high=RATING),
            replace(_PACE, label="Sensors"),
            _CONSEQUENCES,
        ),
        harm=_HARM,
    ),
)


def condition(foe: Foe) -> tuple[Glance, float]:
    """How a stat line stands, and the share of its health that is left."""
    standing = _standing(foe)
    if not standing:
        return Glance("Taken out", "down"), 0
    marks = [f"box {box}" for box in _BOXES if foe[f"box_{box}"]]
    marks += [name for name in _SEVERITIES if foe[name]]
    tone: Literal["ok", "hurt"] = "hurt" if marks or foe["down"] else "ok"
    if foe.kind == "mob":
        health = ", ".join([f"{standing} of {foe['count']} standing", *marks])
        return Glance(health, tone), standing / foe["count"]
    health = ", ".join(marks).capitalize() or "Unhurt"
    return Glance(health, tone), 1 - len(marks) / (_track_length(foe) + foe["slots"] + 1)


def forms(foe: Foe) -> list[Form]:
    found = [Form("hit", "Hit", (SHIFTS,))]
    for name, rating in _ratings(foe).items():
        pool = ladder.signed(rating)
        found.append(Form("roll", name, fixed={"stat": name}, pool=pool, real_dice=True))
    return found


def roll(fight: Fight, foe: Foe, params: Params, rng: Random) -> Line:
    ratings = _ratings(foe)
    name = params.choice("stat", ratings)
    rating = ratings[name]
    throw = dice.throw(rng, params.real)
    detail = f"[{throw.text}] on {ladder.rated(rating)}{real_mark(params)}"
    return Line(f"{name} {ladder.rated(rating + throw.total)}.", detail)


def hit(fight: Fight, foe: Foe, params: Params, rng: Random) -> Line:
    shifts = SHIFTS.read(params)
    if not _standing(foe):
        raise BadInput(f"{foe.name}: already taken out.")
    said = _hit_mob(foe, shifts) if foe.kind == "mob" else _hit_one(foe, shifts)
    return Line(said, f"A hit of {counted(shifts, 'shift')}.", secret=True)


def _hit_mob(foe: Foe, shifts: int) -> str:
    """Take out one member after another, until a box takes what is left of the hit."""
    before = _standing(foe)
    ticked = ""
    while shifts > 0 and _standing(foe):
        free = _free_boxes(foe)
        if box := tracks.box_for(free, shifts):
            foe.stats[f"box_{box}"] = 1
            ticked = f", and the next ticks box {box}"
            break
        shifts -= max(free, default=0) + 1
        foe.stats["down"] = foe["down"] + 1
        for tick in _TICKS:
            foe.stats[tick.name] = 0
    left = _standing(foe)
    return f"{before - left or 'none'} taken out{ticked}; {left or 'none'} left."


@dataclass(frozen=True, order=True)
class _Absorption:
    """One way to absorb a whole hit. The least is the one that puts fewest shifts on consequences.

    `box` is 0 if it needs none.
    """

    consequence_shifts: int
    box: int
    consequences: tuple[str, ...]


def _hit_one(foe: Foe, shifts: int) -> str:
    """Absorb a hit on a supporting NPC or a ship as cheaply as can be, or take it out."""
    cheapest = min(_absorptions(foe, shifts), default=None)
    if cheapest is None:
        foe.stats["down"] = 1
        return "taken out."
    taken = []
    for name in cheapest.consequences:
        foe.stats[name] = 1
        taken.append(f"a {name} consequence")
    if cheapest.box:
        foe.stats[f"box_{cheapest.box}"] = 1
        taken.insert(0, f"box {cheapest.box}")
    return f"{listed(taken)}."


def _absorptions(foe: Foe, shifts: int) -> Iterator[_Absorption]:
    open_slots = [name for name in _SEVERITIES[: foe["slots"]] if not foe[name]]
    boxes = [0, *_free_boxes(foe)]
    for size in range(len(open_slots) + 1):
        for consequences in combinations(open_slots, size):
            absorbed = sum(tracks.SEVERITIES[name] for name in consequences)
            box = tracks.box_for(boxes, shifts - absorbed)
            if box is not None:
                yield _Absorption(absorbed, box, consequences)


def _ratings(foe: Foe) -> dict[str, int]:
    if foe.kind == "mob":
        rating = foe["skill"] + max(_standing(foe) - 1, 0)
        return {"Attack": rating, "Defend": rating}
    return {"Attack": foe["skill"], "Defend": foe["defend"]}


def _track_length(foe: Foe) -> int:
    """An Average nameless NPC has no box, a Fair one has one, and a Good one has two."""
    if foe.kind == "mob":
        return foe["skill"] - 1
    if foe.kind == "ship":
        return values.boxes_for(foe["shields"])
    return foe["boxes"]


def _free_boxes(foe: Foe) -> list[int]:
    return [box for box in range(1, _track_length(foe) + 1) if not foe[f"box_{box}"]]


def _standing(foe: Foe) -> int:
    """How many are not taken out. Anything but a mob counts as one."""
    return max((foe["count"] or 1) - foe["down"], 0)

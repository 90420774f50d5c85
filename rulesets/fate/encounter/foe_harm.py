"""How a stat line takes a hit, and how it then stands."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rulesets.core.encounter import Foe
from rulesets.core.play import Glance
from rulesets.core.text import listed
from rulesets.fate.play import tracks
from rulesets.fate.play.absorbing import Box, Defender, Slot, ways
from rulesets.fate.rules import values

SEVERITIES = ("mild", "moderate", "severe")
BOXES = range(1, 5)


@dataclass(frozen=True, slots=True)
class Struck:
    """A hit's changes to a stat line. `told` gives no box away, and `exact` does."""

    stats: Mapping[str, int]
    told: str
    exact: str
    consequences: tuple[str, ...] = ()


def standing(foe: Foe) -> int:
    """How many are not taken out. Anything but a mob counts as one."""
    return max((foe["count"] or 1) - foe["down"], 0)


def track_length(foe: Foe) -> int:
    """An Average nameless NPC has no box, a Fair one has one, and a Good one has two."""
    if foe.kind == "mob":
        return foe["skill"] - 1
    if foe.kind == "ship":
        return values.boxes_for(foe["shields"])
    return foe["boxes"]


def condition(foe: Foe) -> tuple[Glance, float]:
    """How a stat line stands, and the share of its health that is left."""
    left = standing(foe)
    if not left:
        return Glance("Taken out", "down"), 0
    marks = [f"box {box}" for box in BOXES if foe[f"box_{box}"]]
    marks += [name for name in SEVERITIES if foe[name]]
    tone: Literal["ok", "hurt"] = "hurt" if marks or foe["down"] else "ok"
    if foe.kind == "mob":
        health = ", ".join([f"{left} of {foe['count']} standing", *marks])
        return Glance(health, tone), left / foe["count"]
    health = ", ".join(marks).capitalize() or "Unhurt"
    return Glance(health, tone), max(1 - len(marks) / (track_length(foe) + foe["slots"] + 1), 0)


def struck(foe: Foe, shifts: int, from_guns: bool = False) -> Struck:
    """A stat line absorbs a hit in the lightest way that it can, or is taken out."""
    has_boxes = foe.kind == "ship" or not from_guns
    if foe.kind == "mob":
        return _struck_mob(foe, shifts, has_boxes)
    found = ways(_defender(foe, has_boxes), shifts)
    if not found:
        return Struck({"down": 1}, "taken out", "taken out")
    way = found[0]
    names = tuple(slot.id for slot in way.slots)
    stats = dict.fromkeys(names, 1)
    if way.box:
        stats[f"box_{way.box.size}"] = 1
    return Struck(stats, listed(way.consequences) if names else "stress", way.text, names)


def _struck_mob(foe: Foe, shifts: int, has_boxes: bool) -> Struck:
    """Take out one member after another, until a box takes what is left of the hit."""
    after = foe.model_copy(deep=True)
    ticked = ""
    while shifts > 0 and standing(after):
        member = _defender(after, has_boxes)
        if found := ways(member, shifts):
            after.stats[f"box_{found[0].box_size}"] = 1
            ticked = found[0].text
            break
        shifts -= max((box.size for box in member.boxes), default=0) + 1
        after.stats |= {f"box_{box}": 0 for box in BOXES} | {"down": after["down"] + 1}
    stats = {name: value for name, value in after.stats.items() if value != foe[name]}
    fallen = standing(foe) - standing(after)
    if not standing(after):
        return Struck(stats, "all taken out", "all taken out")
    if not fallen:
        return Struck(stats, "stress", ticked)
    told = f"{fallen} taken out"
    return Struck(stats, told, f"{told}, and the next ticks {ticked}" if ticked else told)


def _defender(foe: Foe, has_boxes: bool) -> Defender:
    sizes = range(1, track_length(foe) + 1) if has_boxes else ()
    free = [name for name in SEVERITIES[: foe["slots"]] if not foe[name]]
    return Defender(
        [Box(size) for size in sizes if not foe[f"box_{size}"]],
        [Slot(name, name, tracks.SEVERITIES[name]) for name in free],
    )

"""How a stat line takes a hit, and how it then stands."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rulesets.core.encounter import Foe
from rulesets.core.play import Glance
from rulesets.core.text import counted, listed
from rulesets.fate.play import tracks
from rulesets.fate.play.absorbing import Box, Defender, Slot, ways
from rulesets.fate.rules import values

SEVERITIES = ("mild", "moderate", "severe")
BOXES = range(1, 5)
FURTHER = "further_mild"  # how many of the consequences that Shields add are taken
# What wears off, and the field that counts the ends of rounds until it does. At 0 it stays.
TIMED = {"force_defence": "defence_rounds", "moved": "moved_rounds"}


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


def further_slots(foe: Foe) -> int:
    return values.past_four_boxes(foe["shields"])


def wear_off(foe: Foe) -> None:
    """A round ends."""
    for effect, rounds in TIMED.items():
        if foe[rounds] == 1:
            foe.stats[effect] = 0
        if foe[rounds]:
            foe.stats[rounds] -= 1


def _effects(foe: Foe) -> list[str]:
    found = []
    if foe["force_defence"]:
        found.append(f"Force defence +{foe['force_defence']}")
    if foe["moved"]:
        found.append(f"moved {counted(foe['moved'], 'zone')}")
    return found


def condition(foe: Foe) -> tuple[Glance, float]:
    """How a stat line stands, and the share of its health that is left."""
    left = standing(foe)
    if not left:
        return Glance("Taken out", "down"), 0
    marks = [f"box {box}" for box in BOXES if foe[f"box_{box}"]]
    marks += [name for name in SEVERITIES if foe[name]]
    used = len(marks) + foe[FURTHER]
    if foe[FURTHER]:
        marks.append(f"{foe[FURTHER]} further mild")
    tone: Literal["ok", "hurt"] = "hurt" if marks or foe["down"] else "ok"
    if foe.kind == "mob":
        health = ", ".join([f"{left} of {foe['count']} standing", *marks, *_effects(foe)])
        return Glance(health, tone), left / foe["count"]
    health = ", ".join([", ".join(marks).capitalize() or "Unhurt", *_effects(foe)])
    room = track_length(foe) + foe["slots"] + further_slots(foe)
    return Glance(health, tone), max(1 - used / (room + 1), 0)


def struck(foe: Foe, shifts: int, from_guns: bool = False, whole_zone: bool = False) -> Struck:
    """A stat line absorbs a hit in the lightest way that it can, or is taken out."""
    has_boxes = foe.kind == "ship" or not from_guns
    if foe.kind == "mob" and whole_zone:
        return _struck_together(foe, shifts)
    if foe.kind == "mob":
        return _struck_in_turn(foe, shifts, has_boxes)
    found = ways(_defender(foe, has_boxes), shifts)
    if not found:
        return Struck({"down": 1}, "taken out", "taken out")
    way = found[0]
    stats = {slot.id: 1 for slot in way.slots if slot.id != FURTHER}
    if further := len(way.slots) - len(stats):
        stats[FURTHER] = foe[FURTHER] + further
    if way.box:
        stats[f"box_{way.box.size}"] = 1
    names = tuple(slot.label for slot in way.slots)
    return Struck(stats, listed(way.consequences) if names else "stress", way.text, names)


def _struck_in_turn(foe: Foe, shifts: int, has_boxes: bool) -> Struck:
    """Take out one member of a mob after another, until a box takes what is left of the hit."""
    after = foe.model_copy(deep=True)
    ticked = ""
    while shifts > 0 and standing(after):
        member = _defender(after, has_boxes)
        if found := ways(member, shifts):
            after.stats[f"box_{found[0].box_size}"] = 1
            ticked = found[0].text
            break
        shifts -= max((box.size for box in member.boxes), default=0) + 1
        _fell_the_first(after)
    return _mob_as_left(foe, after, ticked, "the next ticks")


def _struck_together(foe: Foe, shifts: int) -> Struck:
    """Every member of a mob takes the whole hit. The first may be more hurt than the rest."""
    after = foe.model_copy(deep=True)
    sizes = range(1, track_length(foe) + 1)
    first = tracks.box_for([size for size in sizes if not foe[f"box_{size}"]], shifts)
    rest = tracks.box_for([size for size in sizes if not foe[f"rest_{size}"]], shifts)
    if rest:
        after.stats[f"rest_{rest}"] = 1
    else:
        after.stats["down"] = foe["count"] - 1
    if first:
        after.stats[f"box_{first}"] = 1
    else:
        _fell_the_first(after)
    alike = first is None or rest is None or first == rest
    ticked = f"box {first or rest} each" if alike else "a box each"
    return _mob_as_left(foe, after, ticked, "the rest tick")


def _fell_the_first(mob: Foe) -> None:
    """The next member steps up, with whatever boxes a hit on them all has ticked."""
    mob.stats |= {f"box_{box}": mob[f"rest_{box}"] for box in BOXES} | {"down": mob["down"] + 1}


def _mob_as_left(before: Foe, after: Foe, ticked: str, survivors: str) -> Struck:
    stats = {name: value for name, value in after.stats.items() if value != before[name]}
    fallen = standing(before) - standing(after)
    if not standing(after):
        return Struck(stats, "all taken out", "all taken out")
    if not fallen:
        return Struck(stats, "stress", ticked)
    told = f"{fallen} taken out"
    return Struck(stats, told, f"{told}, and {survivors} {ticked}" if ticked else told)


def _defender(foe: Foe, has_boxes: bool) -> Defender:
    sizes = range(1, track_length(foe) + 1) if has_boxes else ()
    free = [name for name in SEVERITIES[: foe["slots"]] if not foe[name]]
    slots = [Slot(name, name, tracks.SEVERITIES[name]) for name in free]
    further = Slot(FURTHER, "mild", tracks.SEVERITIES["mild"])
    slots += [further] * (further_slots(foe) - foe[FURTHER])
    return Defender([Box(size) for size in sizes if not foe[f"box_{size}"]], slots)

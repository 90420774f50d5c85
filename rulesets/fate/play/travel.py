"""How long a ship's journey takes."""

from dataclasses import dataclass
from math import ceil

from rulesets.core import Build
from rulesets.core.text import counted
from rulesets.fate.play.state import Ship

SPEED = "extra-skill:starship/speed"


@dataclass(frozen=True, slots=True)
class Journey:
    """`working` explains the `time`, or says why there is none."""

    time: str
    working: str


def travel_time(distance: int, speed: int) -> str:
    """A ship covers its Speed each day. Part of an hour counts as a whole one."""
    days, hours = divmod(ceil(distance * 24 / speed), 24)
    parts = []
    if days:
        parts.append(counted(days, "day"))
    if hours:
        parts.append(counted(hours, "hour"))
    return " ".join(parts) or "No time"


def journey(build: Build, ship: Ship) -> Journey:
    speed = build.rank(SPEED)
    if not ship.lightspeed:
        return Journey("", "Only a ship that can reach lightspeed travels between systems.")
    if speed < 1:
        reason = "A ship covers its Speed in a day, so it needs Speed at Average or better."
        return Journey("", reason)
    if not ship.distance:
        return Journey("", f"The ship covers {speed} a day. Give a distance to see the time.")
    working = f"Distance {ship.distance:,} ÷ Speed {speed} a day"
    return Journey(travel_time(ship.distance, speed), working)

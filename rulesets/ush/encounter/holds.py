"""Who has whom in a Grip. Both bear a mark, and it holds only while both marks do."""

from rulesets.core.encounter import Fight, Foe
from rulesets.core.play import Params
from rulesets.ush.encounter import stat_lines
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import state_of

FREED = {"held": 0, "held_by_a_sheet": 0}  # a stat line's numbers


def _stat_line(fight: Fight, who: str) -> Foe | None:
    return next((foe for foe in fight.foes if foe.kind and foe.id == who), None)


def _keeps_hold(fight: Fight, who: str, victim: str) -> bool:
    if foe := _stat_line(fight, who):
        return bool(foe["holding"] and stat_lines.health_left(foe)) and not foe.hidden
    if who not in fight.builds or not fight.takes_part(who):
        return False
    holder = InPlay.of(fight.builds[who])
    hold = holder.state.hold
    return hold is not None and hold.target == victim and bool(holder.health_left)


def holder_of(fight: Fight, victim: str) -> str | None:
    """The id of whoever holds them: empty after a typed hit, and None if they are free."""
    if foe := _stat_line(fight, victim):
        if not foe["held"]:
            return None
        if not foe["held_by_a_sheet"]:
            return ""
        return next((who for who in fight.builds if _keeps_hold(fight, who, victim)), None)
    held = state_of(fight.builds[victim]).held if victim in fight.builds else None
    if held is None or (held.by and not _keeps_hold(fight, held.by, victim)):
        return None
    return held.by


def marked(fight: Fight) -> list[str]:
    """The ids of those who bear the mark of being held."""
    sheets = [who for who, build in fight.builds.items() if build.play.get("held")]
    return [*sheets, *(foe.id for foe in fight.foes if foe["held"])]


def let_go(fight: Fight) -> list[str]:
    """Those of them whose holder has fallen, left or done something else."""
    return [who for who in marked(fight) if holder_of(fight, who) is None]


def release(fight: Fight) -> None:
    freed = let_go(fight)
    for foe in fight.foes:
        if foe.kind and foe.id in freed:
            foe.stats |= FREED
    if sheets := [who for who in freed if who in fight.builds and fight.takes_part(who)]:
        fight.builds = fight.on_sheets("end-effect", sheets, Params({"effect": "held"}))

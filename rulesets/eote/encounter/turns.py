"""What a stat line may not do just now, and what its action uses up."""

from collections.abc import Iterator

from rulesets.core import Content
from rulesets.core.encounter import Fight, Foe
from rulesets.core.overruling import Breach
from rulesets.eote.encounter import lasting, stat_lines
from rulesets.eote.encounter.kinds import WAITING_DICE
from rulesets.eote.models.people import Injury
from rulesets.eote.models.ships import CrewAction, ShipCritical
from rulesets.eote.play import crew, crew_limits, turn_costs


def action_breaches(content: Content, foe: Foe) -> Iterator[Breach]:
    if foe["staggered"]:
        yield turn_costs.STAGGERED
    for injury in lasting.criticals(content, foe, Injury):
        if injury.no_actions:
            yield Breach(injury.name, injury.summary)
    if foe.kind == "ship" and not stat_lines.still_standing(foe):
        yield crew_limits.DISABLED


def maneuver_breaches(content: Content, foe: Foe) -> Iterator[Breach]:
    if foe["immobilized"]:
        yield turn_costs.IMMOBILIZED
    if foe.kind == "ship":
        if not stat_lines.still_standing(foe):
            yield crew_limits.DISABLED
        if foe["held"]:
            yield crew_limits.HELD
        criticals = lasting.criticals(content, foe, ShipCritical)
        yield from crew_limits.helm_breaches(criticals, off_course=bool(foe["off_course"]))


def crew_breaches(content: Content, foe: Foe, action: CrewAction) -> Iterator[Breach]:
    """They name no number of the ship's."""
    if action.takes == "maneuver":
        yield from maneuver_breaches(content, foe)
    else:
        breaches = action_breaches(content, foe)
        is_repair = action.rule in crew.REPAIRS
        yield from (one for one in breaches if not (is_repair and one == crew_limits.DISABLED))
    if action.rule in crew.HULL_REPAIRS and foe["hull_repaired"]:
        yield crew_limits.ONE_REPAIR
    if action.rule == "boost-shields":
        if not foe["defense"]:
            yield crew_limits.NO_SHIELDS
        yield from crew_limits.strain_breaches(lasting.criticals(content, foe, ShipCritical))
    if stat_lines.speed(content, foe) < action.min_speed:
        yield Breach(crew_limits.SPEED, f"Needs speed {action.min_speed}.")
    if foe["silhouette"] > action.max_silhouette:
        why = f"Only for silhouette {action.max_silhouette} or less."
        yield Breach(crew_limits.SILHOUETTE, why)


def use_up(foe: Foe, *, piloting: bool) -> None:
    """Spend what was waiting for a check."""
    lasting.end(foe, WAITING_DICE)
    if piloting:
        lasting.end(foe, ["copilot"])


def take_action(fight: Fight, foe: Foe, *, piloting: bool = False) -> None:
    """Make a check as its action."""
    lasting.take_turn(fight, foe)
    use_up(foe, piloting=piloting)
    injuries = lasting.criticals(fight.rules.content, foe, Injury)
    stat_lines.wound(foe, 0, sum(injury.action_strain for injury in injuries))

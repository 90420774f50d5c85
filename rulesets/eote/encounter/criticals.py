"""A stat line suffering a critical injury or a vehicle's critical hit, and losing it again."""

from rulesets.core import Content
from rulesets.core.encounter import Fight, Foe
from rulesets.core.play import read_state
from rulesets.eote.encounter import lasting, stat_lines
from rulesets.eote.encounter.kinds import CRITICAL, LOWERED
from rulesets.eote.models.people import Injury
from rulesets.eote.models.ships import ShipCritical
from rulesets.eote.play import destiny
from rulesets.eote.play.state import PartyState


def suffered(content: Content, foe: Foe) -> list[Injury | ShipCritical]:
    if foe.kind == "ship":
        return [*lasting.criticals(content, foe, ShipCritical)]
    return [*lasting.criticals(content, foe, Injury)]


def suffer(
    fight: Fight, foe: Foe, critical: Injury | ShipCritical, *, had_turn: bool
) -> PartyState | None:
    """Returns the party's state, if the critical changes that."""
    lasting.record(foe, critical.key)
    stat_lines.wound(foe, 0, critical.strain)
    if critical.fatal:
        stat_lines.take_out(foe)
    if critical.fatal_after and not foe["doomed"]:
        foe.stats["doomed"] = critical.fatal_after
    if isinstance(critical, ShipCritical):
        _damage_ship(foe, critical, had_turn=had_turn)
        return None
    if critical.lasts == "check":
        lasting.leave_die(foe, "setback", critical.setbacks)
        lasting.leave_die(foe, "difficulty", critical.difficulty)
    if critical.inflicts != "nothing":
        lasting.inflict(foe, critical.inflicts, had_turn=had_turn)
    party = read_state(PartyState, fight.shared)
    if critical.flips_destiny and party.dark:
        return destiny.flipped(party, "dark")
    return None


def _damage_ship(foe: Foe, critical: ShipCritical, *, had_turn: bool) -> None:
    """Its crew have no strain of their own."""
    if not foe["defense"]:
        stat_lines.wound(foe, 0, critical.unshielded_strain)
    if critical.halves_thresholds:
        foe.stats["halved"] = 1
    if critical.stops:
        lasting.end(foe, ("evading", "on_target"))
    if critical.hampers != "nothing":
        rounds = 1 + had_turn
        lasting.prolong(foe, critical.hampers.replace("-", "_"), rounds)
    if critical.crew_suffer != "nothing":
        lasting.inflict(foe, critical.crew_suffer, had_turn=had_turn)


def unsettled(content: Content, foe: Foe) -> list[Injury]:
    """Its injuries that have yet to be given a characteristic to lower."""
    return [
        one
        for one in dict.fromkeys(lasting.criticals(content, foe, Injury))
        if one.lowers_attribute and len(lasting.lowered_by(foe, one.key)) < foe[CRITICAL + one.key]
    ]


def lower(foe: Foe, key: str, attribute: str, points: int = 1) -> None:
    name = f"{LOWERED}{key}:{attribute}"
    foe.stats[name] = foe[name] + points


def heal(content: Content, foe: Foe, key: str) -> None:
    foe.stats[CRITICAL + key] -= 1
    foe.stats["criticals"] -= 1
    for attribute in lasting.lowered_by(foe, key)[foe[CRITICAL + key] :]:
        lower(foe, key, attribute, -1)
    left = suffered(content, foe)
    if not any(critical.fatal_after for critical in left):
        lasting.end(foe, ["doomed"])
    if not any(isinstance(one, ShipCritical) and one.halves_thresholds for one in left):
        lasting.end(foe, ["halved"])

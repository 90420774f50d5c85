"""Crew actions: who may take them, and the dice that they roll."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from rulesets.core import BadInput
from rulesets.eote.models.ships import CrewAction, Rule, ShipRange, ShipWeapon, Station
from rulesets.eote.play import attack_dice, ship_criticals
from rulesets.eote.play.hits import Defender
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import ShipEffect
from rulesets.eote.rules.dice import DIFFICULTIES, HARDEST, Modifier
from rulesets.eote.ships.traits import armament

STATIONS: tuple[Station, ...] = get_args(Station)
BANDS: tuple[ShipRange, ...] = get_args(ShipRange)
PILOTING = "piloting-space"
PLOYS = ("gain-the-advantage", "elude", "slice", "scan", "jam")
AIMED = ("attack", *PLOYS)  # the rules of actions that pages aim at a target
FLYING = {"close-in": -1, "pull-away": 1}  # with the way that each goes along `BANDS`
HULL_REPAIRS = ("repair-hull", "manual-repairs")
REPAIRS = (*HULL_REPAIRS, "repair-systems", "repair-critical")


def crew_action(in_play: InPlay, key: str) -> CrewAction:
    action = in_play.build.content.of(CrewAction).get(key)
    if action is None or action.id in in_play.build.rules.banned:
        raise BadInput("That crew action is not in this campaign's rules.")
    return action


def may_take(station: str | None, action: CrewAction) -> bool:
    """Anyone aboard may take the general actions, and a pilot may also fire."""
    if station == "pilot":
        return action.station != "engineer" and action.rule != "copilot"
    return station is not None and action.station in (station, "crew")


def open_actions(in_play: InPlay) -> list[CrewAction]:
    """Those that the character's station and talents allow."""
    if not in_play.ships:
        return []
    return [
        action
        for action in in_play.build.unbanned(CrewAction)
        if may_take(in_play.state.station, action)
        and (not action.talent or action.talent in in_play.stats.talents)
    ]


def bands_flown(speed: int, earlier: int) -> int:
    """How many range bands a maneuver covers. After an `earlier` one in a turn, it is one."""
    if earlier:
        return 1
    if speed >= 5:
        return 2
    if speed >= 2:
        return 1
    return 0


def range_after(start: ShipRange, rule: Rule, bands: int) -> ShipRange:
    position = BANDS.index(start) + FLYING[rule] * bands
    return BANDS[min(max(position, 0), len(BANDS) - 1)]


def advantage_difficulty(speed: int, enemy_speed: int) -> int:
    if speed == enemy_speed:
        return 1
    if speed > enemy_speed:
        return 2
    return min(enemy_speed - speed + 2, 4)


def outflying(speed: int, enemy_speed: int, *, outflown: bool) -> list[Modifier]:
    """The dice against Gain the Advantage. They name no number of the enemy's."""
    dice = advantage_difficulty(speed, enemy_speed)
    return [
        Modifier(DIFFICULTIES[dice], "difficulty", dice, "by speed"),
        Modifier("The enemy has the advantage", "difficulty", int(outflown)),
    ]


def opposed_by(target: Defender) -> list[Modifier]:
    """The other pilot's ability dice become difficulty dice, and proficiency dice challenge."""
    dice, upgrades = target.piloting
    return [
        Modifier("The other pilot", "difficulty", dice),
        Modifier("The other pilot’s training", "upgrade-difficulty", upgrades),
    ]


def repair_difficulty(harm: int, threshold: int) -> int:
    if harm > threshold:
        return 3
    if 2 * harm >= threshold:
        return 2
    return 1


def difficulty(in_play: InPlay, action: CrewAction, skill: str, subject: str) -> Modifier:
    """`subject` is the key of the critical hit that is being repaired."""
    ship = in_play.ship
    dice = action.skills[skill]
    why = ""
    match action.rule:
        case "repair-hull":
            limit = in_play.ship_limit("hull")
            dice = repair_difficulty(ship.hull, limit)
            why = f"hull trauma {ship.hull} of {limit}"
        case "repair-systems":
            limit = in_play.ship_limit("strain")
            dice = repair_difficulty(ship.strain, limit)
            why = f"system strain {ship.strain} of {limit}"
        case "repair-critical":
            dice = ship_criticals.find(in_play, subject)[1].severity
            why = "its severity"
        case "break-free" if ship.amount("held"):
            dice = min(ship.amount("held"), HARDEST)
            why = "by the beam"
        case "comms" if ship.amount("jammed"):
            dice = min(ship.amount("jammed"), HARDEST)
            why = "by the jamming"
    return Modifier(DIFFICULTIES[dice], "difficulty", dice, why)


def working_guns(in_play: InPlay) -> Counter[str]:
    """How many of each of the ship's weapons no slicer has shut down, by key."""
    fitted = Counter({weapon.key: count for weapon, count in armament(in_play.vessel)})
    return fitted - Counter(one.item for one in in_play.ship.effects if one.kind == "weapon-down")


def firing(in_play: InPlay, weapon: ShipWeapon, target: Defender) -> Iterator[Modifier]:
    """What both ships' sizes, maneuvers and effects do to a gunner's check."""
    ship = in_play.ship
    own = Defender(
        silhouette=in_play.model.silhouette,
        evading=bool(ship.amount("evading")),
        on_target=bool(ship.amount("on-target")),
        spinning=bool(ship.amount("tailspin")),
    )
    has_advantage = target.vehicle and ship.has_advantage_over(target.id)
    yield from attack_dice.gunnery(own, target, has_advantage=has_advantage)
    yield from attack_dice.defenses(
        target,
        melee=False,
        guided="guided" in weapon.qualities,
        has_advantage=has_advantage,
        sliced=ship.amount("sliced") if target.vehicle else 0,
    )
    yield Modifier("Fire Discipline", "boost", int(_called_shot(in_play) is not None))


def piloting(in_play: InPlay, skill: str) -> list[Modifier]:
    """What the ship adds to any Piloting check by its pilot."""
    if not (in_play.ships and in_play.state.station == "pilot" and skill == PILOTING):
        return []
    handling = in_play.model.handling
    return [
        Modifier(f"Handling {handling:+}", "boost" if handling > 0 else "setback", abs(handling)),
        Modifier("Copilot", "downgrade-difficulty", in_play.ship.amount("copilot")),
    ]


def _called_shot(in_play: InPlay) -> ShipEffect | None:
    """Each boost from Fire Discipline goes to a different member of the crew."""
    called = (effect for effect in in_play.ship.effects if effect.kind == "fire-discipline")
    return next((effect for effect in called if in_play.id not in effect.served), None)


def use_up(in_play: InPlay, rule: Rule, skill: str) -> None:
    """Spend what the ship had waiting for this check."""
    if piloting(in_play, skill) and in_play.ship.amount("copilot"):
        in_play.end_effects("copilot")
    if rule == "attack" and (shot := _called_shot(in_play)):
        left = shot.but(amount=max(shot.amount - 1, 0), served=(*shot.served, in_play.id))
        effects = (left if effect is shot else effect for effect in in_play.ship.effects)
        in_play.change_ship(effects=[effect for effect in effects if effect.amount])
    if rule in HULL_REPAIRS:
        in_play.change_ship(hull_repaired=True)

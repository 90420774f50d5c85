"""Crew actions: who may take them, and the dice that they roll."""

from collections.abc import Iterator
from typing import get_args

from rulesets.core import BadInput
from rulesets.core.review import label
from rulesets.eote.models.ships import CrewAction, Rule, ShipRange, ShipWeapon, Station
from rulesets.eote.play import attacks
from rulesets.eote.play.hits import Defender
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import ShipEffect
from rulesets.eote.rules.dice import DIFFICULTIES, Modifier

STATIONS: tuple[Station, ...] = get_args(Station)
BANDS: tuple[ShipRange, ...] = get_args(ShipRange)
AIMED = ("attack", "gain-the-advantage")  # the rules of actions that pages aim at a target
HULL_REPAIRS = ("repair-hull", "manual-repairs")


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


def obstacle(in_play: InPlay, action: CrewAction, weapon: ShipWeapon | None = None) -> str:
    """Why an action cannot be taken now, or nothing."""
    ship = in_play.ship
    model = in_play.model
    if not may_take(in_play.state.station, action):
        where = "a crew" if action.station == "crew" else f"the {action.station}'s"
        return f"Take {where} station first."
    if action.talent and action.talent not in in_play.stats.talents:
        return f"Needs the talent {label(in_play.build, 'talent:' + action.talent)}."
    if ship.speed < action.min_speed:
        return f"Needs speed {action.min_speed}; the ship is at {ship.speed}."
    if model.silhouette > action.max_silhouette:
        return f"Only for silhouette {action.max_silhouette} or less."
    if weapon and BANDS.index(ship.enemy.range) > BANDS.index(weapon.range):
        return f"Reaches {weapon.range} range; the enemy is at {ship.enemy.range}."
    return _pointless(in_play, action.rule)


def _pointless(in_play: InPlay, rule: Rule) -> str:
    """Why an action would change nothing, if it would not."""
    ship = in_play.ship
    match rule:
        case "accelerate" | "punch-it" if ship.speed >= in_play.top_speed:
            return "Already at top speed."
        case "decelerate" if not ship.speed:
            return "Already stopped."
        case "close-in" if ship.enemy.range == BANDS[0]:
            return f"Already at {ship.enemy.range} range."
        case "pull-away" if ship.enemy.range == BANDS[-1]:
            return f"Already at {ship.enemy.range} range."
        case "repair-hull" | "manual-repairs" if ship.hull_repaired:
            return "The hull gets one attempt an encounter, and it has been made."
        case "repair-hull" | "manual-repairs" if not ship.hull:
            return "The hull is sound."
        case "repair-systems" if not ship.strain:
            return "There is no system strain."
        case "boost-shields" | "angle-shields" if not any(map(in_play.shield, in_play.zones)):
            return "The ship has no shields."
    return ""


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


def repair_difficulty(harm: int, threshold: int) -> int:
    if harm > threshold:
        return 3
    if 2 * harm >= threshold:
        return 2
    return 1


def difficulty(in_play: InPlay, action: CrewAction, skill: str) -> Modifier:
    ship = in_play.ship
    model = in_play.model
    dice = action.skills[skill]
    why = ""
    match action.rule:
        case "repair-hull":
            dice = repair_difficulty(ship.hull, model.hull)
            why = f"hull trauma {ship.hull} of {model.hull}"
        case "repair-systems":
            dice = repair_difficulty(ship.strain, model.strain)
            why = f"system strain {ship.strain} of {model.strain}"
    return Modifier(DIFFICULTIES[dice], "difficulty", dice, why)


def firing(in_play: InPlay, weapon: ShipWeapon, target: Defender) -> Iterator[Modifier]:
    """What both ships' sizes, maneuvers and effects do to a gunner's check."""
    ship = in_play.ship
    own = Defender(
        silhouette=in_play.model.silhouette,
        evading=bool(ship.amount("evading")),
        on_target=bool(ship.amount("on-target")),
    )
    yield from attacks.gunnery(own, target, has_advantage=ship.has_advantage_over(target.id))
    sliced = ship.amount("sliced") if target.vehicle else 0
    yield from attacks.defenses(target, melee=False, sliced=sliced)
    if "guided" in weapon.qualities:
        yield Modifier("The target spoofs missiles", "upgrade-difficulty", target.spoofing)
    yield Modifier("Fire Discipline", "boost", int(_called_shot(in_play) is not None))


def piloting(in_play: InPlay, skill: str) -> list[Modifier]:
    """What the ship adds to any Piloting check by its pilot."""
    if not (in_play.ships and in_play.state.station == "pilot" and skill == "piloting-space"):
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

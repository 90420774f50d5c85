"""Crew actions: who may take them, how hard they are, and what they do to the ship."""

from collections.abc import Callable, Iterator
from random import Random
from typing import get_args

from rulesets.core import BadInput
from rulesets.core.play import Params
from rulesets.core.review import label
from rulesets.core.text import counted
from rulesets.eote.hardware import CrewAction, Rule, ShipRange, ShipWeapon, Zone
from rulesets.eote.play.actions import turns
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import RollData
from rulesets.eote.play.state import EffectKind, ShipEffect, changed
from rulesets.eote.rules.dice import DIFFICULTIES, Modifier

BANDS: tuple[ShipRange, ...] = get_args(ShipRange)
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


def obstacle(in_play: InPlay, action: CrewAction, weapon: ShipWeapon | None = None) -> str:
    """Why an action cannot be taken now, or nothing."""
    ship, model = in_play.ship, in_play.model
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
    ship = in_play.ship
    match rule:
        case "accelerate" | "punch-it" if ship.speed >= in_play.top_speed:
            return "Already at top speed."
        case "decelerate" if not ship.speed:
            return "Already stopped."
        case "close-in" | "pull-away" if _moved(in_play, rule, len(BANDS)) == ship.enemy.range:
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


# Difficulty


def gunnery_difficulty(attacker: int, target: int) -> int:
    """By silhouettes."""
    gap = attacker - target
    return 1 if gap <= -2 else min(max(gap + 1, 2), 5)


def advantage_difficulty(speed: int, enemy_speed: int) -> int:
    return (
        1 if speed == enemy_speed else 2 if speed > enemy_speed else min(enemy_speed - speed + 2, 4)
    )


def repair_difficulty(harm: int, threshold: int) -> int:
    return 3 if harm > threshold else 2 if 2 * harm >= threshold else 1


def difficulty(in_play: InPlay, action: CrewAction, skill: str) -> Modifier:
    ship, model, enemy = in_play.ship, in_play.model, in_play.ship.enemy
    dice, why = action.skills[skill], ""
    match action.rule:
        case "attack":
            dice = gunnery_difficulty(model.silhouette, enemy.silhouette)
            why = f"silhouette {model.silhouette} against {enemy.silhouette}"
        case "gain-the-advantage":
            dice = advantage_difficulty(ship.speed, enemy.speed)
            why = f"speed {ship.speed} against {enemy.speed}"
        case "repair-hull":
            dice = repair_difficulty(ship.hull, model.hull)
            why = f"hull trauma {ship.hull} of {model.hull}"
        case "repair-systems":
            dice = repair_difficulty(ship.strain, model.strain)
            why = f"system strain {ship.strain} of {model.strain}"
    return Modifier(DIFFICULTIES[dice], "difficulty", dice, why)


def situation(in_play: InPlay, action: CrewAction) -> Iterator[Modifier]:
    ship, enemy = in_play.ship, in_play.ship.enemy
    if action.rule == "gain-the-advantage" and enemy.advantage:
        yield Modifier("The enemy has the advantage", "difficulty", 1)
    if action.rule != "attack":
        return
    if not ship.amount("advantage"):
        yield Modifier("Evasive Maneuvers", "upgrade-difficulty", ship.amount("evading"))
        yield Modifier("The enemy is evading", "upgrade-difficulty", int(enemy.evading))
    yield Modifier("Stay on Target", "upgrade", ship.amount("on-target"))
    yield Modifier("The enemy stays on target", "upgrade", int(enemy.on_target))
    yield Modifier("The enemy's defense", "setback", max(enemy.defense - ship.amount("sliced"), 0))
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
        in_play.change_ship(effects=[e for e in in_play.ship.effects if e.kind != "copilot"])
    if rule == "attack" and (shot := _called_shot(in_play)):
        left = changed(shot, amount=max(shot.amount - 1, 0), served=(*shot.served, in_play.id))
        effects = (left if effect is shot else effect for effect in in_play.ship.effects)
        in_play.change_ship(effects=[effect for effect in effects if effect.amount])
    if rule in HULL_REPAIRS:
        in_play.change_ship(hull_repaired=True)


# What happens


def _moved(in_play: InPlay, rule: Rule, bands: int) -> ShipRange:
    band = BANDS.index(in_play.ship.enemy.range) + (-bands if rule == "close-in" else bands)
    return BANDS[min(max(band, 0), len(BANDS) - 1)]


def _fly(in_play: InPlay, rule: Rule) -> str:
    speed, turn = in_play.ship.speed, in_play.state.turn
    bands = 1 if turn.flown else 2 if speed >= 5 else int(speed >= 2)
    in_play.change(turn=changed(turn, flown=turn.flown + 1))
    in_play.change_ship(enemy=changed(in_play.ship.enemy, range=_moved(in_play, rule, bands)))
    slow = "" if bands else " At speed 1 it takes a second maneuver to change that."
    return f"The enemy is at {in_play.ship.enemy.range} range.{slow}"


def _set_speed(in_play: InPlay, speed: int, punched: bool = False) -> str:
    strain = speed - in_play.ship.speed if punched else 0
    in_play.strain_ship(strain)
    in_play.change_ship(speed=speed)
    return f"Speed is {speed}" + (f", for {strain} system strain." if strain else ".")


def _angle(in_play: InPlay, source: Zone, target: Zone) -> str:
    if source == target or not in_play.shield(source):
        raise BadInput(f"Move defense to another zone, from one that has some; {source} cannot.")
    angled = dict(in_play.ship.angled)
    angled |= {source: angled.get(source, 0) - 1, target: angled.get(target, 0) + 1}
    in_play.change_ship(angled=angled)
    return f"1 defense moves from {source} to {target}."


def _lasting(in_play: InPlay, kind: EffectKind, rounds: int, amount: int = 1) -> None:
    in_play.add_effect(ShipEffect(kind=kind, rounds=rounds, amount=amount), replacing=True)


def _repair(in_play: InPlay, track: str, points: int) -> str:
    talent, name = (
        ("hull_repair", "hull trauma") if track == "hull" else ("system_repair", "system strain")
    )
    bonuses, harm = in_play.stats.bonuses(talent), int(getattr(in_play.ship, track))
    mended = min(points + in_play.stats.bonus(talent), harm)
    in_play.change_ship(**{track: harm - mended})
    helped = "".join(f", with +{term.amount} from {term.label}" for term in bonuses)
    return f"Repaired {mended} {name}{helped}."


def _gain_advantage(in_play: InPlay) -> str:
    _lasting(in_play, "advantage", 2)
    in_play.change_ship(enemy=changed(in_play.ship.enemy, advantage=False))
    return "Your gunners ignore all evasion until the end of next round."


def _open_throttle(in_play: InPlay) -> str:
    rounds = in_play.stats.ratings["cunning"]
    _lasting(in_play, "throttle", rounds, max(in_play.stats.bonus("throttle"), 1))
    return f"Top speed is {in_play.top_speed} for {counted(rounds, 'round')}."


def _add(in_play: InPlay, effect: ShipEffect, sentence: str, strain: int = 0) -> str:
    in_play.add_effect(effect)
    in_play.strain_ship(strain)
    return sentence


def carry_out(
    in_play: InPlay, rule: Rule, successes: int, zone: Zone, source: Zone = "fore"
) -> str:
    """Do what a rule does on this many successes, and say it."""
    ship, me, rounds = in_play.ship, in_play.id, counted(successes, "round")
    halved = 1 + (successes - 1) // 2  # one, and one more for every two further successes
    deeds: dict[Rule, Callable[[], str | None]] = {
        "accelerate": lambda: _set_speed(in_play, ship.speed + 1),
        "decelerate": lambda: _set_speed(in_play, ship.speed - 1),
        "punch-it": lambda: _set_speed(in_play, in_play.top_speed, punched=True),
        "close-in": lambda: _fly(in_play, rule),
        "pull-away": lambda: _fly(in_play, rule),
        "evade": lambda: _lasting(in_play, "evading", 1),
        "stay-on-target": lambda: _lasting(in_play, "on-target", 1),
        "aim": lambda: turns.aim(in_play),
        "angle-shields": lambda: _angle(in_play, source, zone),
        "gain-the-advantage": lambda: _gain_advantage(in_play),
        "full-throttle": lambda: _open_throttle(in_play),
        "repair-hull": lambda: _repair(in_play, "hull", successes),
        "manual-repairs": lambda: _repair(in_play, "hull", halved),
        "repair-systems": lambda: _repair(in_play, "strain", successes),
        "jam": lambda: f"To use comms, the enemy must pass Computers at difficulty {1 + halved}.",
        "copilot": lambda: _add(
            in_play,
            ShipEffect(kind="copilot", amount=successes),
            f"The pilot's next Piloting check gets {counted(successes, 'downgrade')}.",
        ),
        "boost-shields": lambda: _add(
            in_play,
            ShipEffect(kind="shields", rounds=successes, zone=zone, by=me),
            f"+1 {zone} defense for {rounds}, at the cost of 1 system strain.",
            strain=1,
        ),
        "fire-discipline": lambda: _add(
            in_play,
            ShipEffect(kind="fire-discipline", amount=halved),
            f"A boost waits for the next {counted(halved, 'gunner')} to fire.",
        ),
        "slice": lambda: _add(
            in_play,
            ShipEffect(kind="sliced", rounds=successes, by=me),
            f"One of the enemy's zones has 1 less defense for {rounds}.",
        ),
        "spoof": lambda: _add(
            in_play,
            ShipEffect(kind="spoof", rounds=1, by=me),
            "Guided weapons upgrade their difficulty until your next turn.",
        ),
    }
    return (deeds[rule]() or "") if rule in deeds else ""


def results(in_play: InPlay, data: RollData) -> list[str]:
    """What a crew check does."""
    if not data.net.succeeded:
        tried = " That was this encounter's one attempt on the hull." * (data.rule in HULL_REPAIRS)
        return [] if data.attack else [f"It does not work.{tried}"]
    if data.rule == "attack":
        pummelled = in_play.ship.amount("pummel")
        return ["Fire Discipline: each hit also deals 1 system strain."] if pummelled else []
    said = carry_out(in_play, data.rule, data.net.successes, data.zone)
    return [sentence for sentence in (said, data.success) if sentence]


def zone_param(in_play: InPlay, params: Params, name: str) -> Zone:
    typed = params.choice(name, in_play.zones, "fore")
    return next(zone for zone in in_play.zones if zone == typed)


def perform(in_play: InPlay, params: Params, dice: Random) -> None:
    """A crew action that needs no check."""
    action = crew_action(in_play, params.text("subject"))
    if why := obstacle(in_play, action) or ("It needs a check." if action.skills else ""):
        raise BadInput(f"{action.name}: {why}")
    in_play.say(f"{action.name}.")
    turns.pay_for_crew_action(in_play, action)
    zones = zone_param(in_play, params, "target"), zone_param(in_play, params, "source")
    for sentence in filter(None, (carry_out(in_play, action.rule, 1, *zones), action.success)):
        in_play.say(sentence)

"""What crew actions do to the ship and its enemy."""

from collections.abc import Callable
from dataclasses import dataclass

from rulesets.core import BadInput
from rulesets.core.text import counted
from rulesets.core.values import added
from rulesets.eote.models.ships import Rule, Zone
from rulesets.eote.play import turn_costs
from rulesets.eote.play.crew import BANDS, HULL_REPAIRS
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import RollData
from rulesets.eote.play.state import SHIP_TRACKS, EffectKind, ShipEffect, Turn


@dataclass(frozen=True, kw_only=True)
class Success:
    """A crew action that worked. Shields are boosted in `zone`, or angled to it from `source`."""

    successes: int = 1
    zone: Zone = "fore"
    source: Zone = "fore"

    @property
    def halved(self) -> int:
        """One, and one more for every two further successes."""
        return 1 + (self.successes - 1) // 2


def carry_out(in_play: InPlay, rule: Rule, success: Success) -> str:
    """Do what a rule does, and return a sentence about it or nothing."""
    if rule not in _EFFECTS:
        return ""
    return _EFFECTS[rule](in_play, success) or ""


def results(in_play: InPlay, data: RollData) -> list[str]:
    """Carry out a crew check, and return sentences about it."""
    if not data.net.succeeded:
        if data.attack:
            return []
        if data.rule in HULL_REPAIRS:
            return ["It does not work. That was this encounter's one attempt on the hull."]
        return ["It does not work."]
    if data.rule == "attack":
        if in_play.ship.amount("pummel"):
            return ["Fire Discipline: each hit also deals 1 system strain."]
        return []
    said = carry_out(in_play, data.rule, Success(successes=data.net.successes, zone=data.zone))
    return [sentence for sentence in (said, data.success) if sentence]


def apply_extra(in_play: InPlay, rule: Rule) -> None:
    """Do what advantage buys on a crew check, where the ship tracks it."""
    if rule == "fire-discipline":
        in_play.add_effect(ShipEffect(kind="pummel", rounds=1, by=in_play.id), replacing=True)
    elif rule == "spoof":
        amount = in_play.ship.amount("spoof") + 1
        more = ShipEffect(kind="spoof", rounds=1, amount=amount, by=in_play.id)
        in_play.add_effect(more, replacing=True)


# Flying


def _accelerate(in_play: InPlay, success: Success) -> str:
    return _set_speed(in_play, in_play.ship.speed + 1)


def _decelerate(in_play: InPlay, success: Success) -> str:
    return _set_speed(in_play, in_play.ship.speed - 1)


def _punch_it(in_play: InPlay, success: Success) -> str:
    return _set_speed(in_play, in_play.top_speed, strain=in_play.top_speed - in_play.ship.speed)


def _set_speed(in_play: InPlay, speed: int, strain: int = 0) -> str:
    in_play.change_ship(speed=speed)
    if not strain:
        return f"Speed is {speed}."
    in_play.strain_ship(strain)
    return f"Speed is {speed}, for {strain} system strain."


def _close_in(in_play: InPlay, success: Success) -> str:
    return _fly(in_play, direction=-1)


def _pull_away(in_play: InPlay, success: Success) -> str:
    return _fly(in_play, direction=1)


def _bands_flown(speed: int, turn: Turn) -> int:
    """How many range bands a maneuver covers. A second one in a turn always covers one."""
    if turn.flown:
        return 1
    if speed >= 5:
        return 2
    if speed >= 2:
        return 1
    return 0


def _fly(in_play: InPlay, direction: int) -> str:
    turn = in_play.state.turn
    enemy = in_play.ship.enemy
    bands = _bands_flown(in_play.ship.speed, turn)
    position = BANDS.index(enemy.range) + direction * bands
    reached = BANDS[min(max(position, 0), len(BANDS) - 1)]
    in_play.change(turn=turn.but(flown=turn.flown + 1))
    in_play.change_ship(enemy=enemy.but(range=reached))
    said = f"The enemy is at {reached} range."
    if not bands:
        said += " At speed 1 it takes a second maneuver to change that."
    return said


def _evade(in_play: InPlay, success: Success) -> None:
    in_play.add_effect(ShipEffect(kind="evading", rounds=1), replacing=True)


def _stay_on_target(in_play: InPlay, success: Success) -> None:
    in_play.add_effect(ShipEffect(kind="on-target", rounds=1), replacing=True)


def _gain_advantage(in_play: InPlay, success: Success) -> str:
    gain_advantage(in_play, rival="", name="")
    return "Your gunners ignore all evasion until the end of next round."


def gain_advantage(in_play: InPlay, rival: str, name: str) -> None:
    """Over the ship with the id `rival`, or with none over whoever the enemy is."""
    _settle_advantage(in_play, "advantage", rival, name if rival else "")
    in_play.change_ship(enemy=in_play.ship.enemy.but(advantage=False))


def lose_advantage(in_play: InPlay, rival: str, name: str) -> None:
    _settle_advantage(in_play, "outflown", rival, name)


def _settle_advantage(in_play: InPlay, kind: EffectKind, rival: str, name: str) -> None:
    """It takes the place of however things stood between the two ships."""
    kept = [
        effect
        for effect in in_play.ship.effects
        if not (effect.concerns("advantage", rival) or effect.concerns("outflown", rival))
    ]
    settled = ShipEffect(kind=kind, rounds=2, rival=rival, rival_name=name[:200])
    in_play.change_ship(effects=[*kept, settled])


def _open_throttle(in_play: InPlay, success: Success) -> str:
    rounds = in_play.stats.ratings["cunning"]
    amount = max(in_play.stats.bonus("throttle"), 1)
    in_play.add_effect(ShipEffect(kind="throttle", rounds=rounds, amount=amount), replacing=True)
    return f"Top speed is {in_play.top_speed} for {counted(rounds, 'round')}."


def _copilot(in_play: InPlay, success: Success) -> str:
    in_play.add_effect(ShipEffect(kind="copilot", amount=success.successes))
    return f"The pilot's next Piloting check gets {counted(success.successes, 'downgrade')}."


# Shields and repairs


def _angle_shields(in_play: InPlay, success: Success) -> str:
    source = success.source
    target = success.zone
    if source == target or not in_play.shield(source):
        raise BadInput(f"Move defense to another zone, from one that has some; {source} cannot.")
    angled = dict(in_play.ship.angled)
    angled[source] = angled.get(source, 0) - 1
    angled[target] = angled.get(target, 0) + 1
    in_play.change_ship(angled=angled)
    return f"1 defense moves from {source} to {target}."


def _boost_shields(in_play: InPlay, success: Success) -> str:
    rounds = success.successes
    in_play.add_effect(ShipEffect(kind="shields", rounds=rounds, zone=success.zone, by=in_play.id))
    in_play.strain_ship(1)
    lasting = counted(rounds, "round")
    return f"+1 {success.zone} defense for {lasting}, at the cost of 1 system strain."


def _repair_hull(in_play: InPlay, success: Success) -> str:
    return _repair(in_play, "hull", success.successes, bonus="hull_repair")


def _repair_by_hand(in_play: InPlay, success: Success) -> str:
    return _repair(in_play, "hull", success.halved, bonus="hull_repair")


def _repair_systems(in_play: InPlay, success: Success) -> str:
    return _repair(in_play, "strain", success.successes, bonus="system_repair")


def _repair(in_play: InPlay, track: str, points: int, *, bonus: str) -> str:
    """`bonus` is the field of `Talent` that adds to the repair."""
    bonuses = in_play.stats.bonuses(bonus)
    harm = int(getattr(in_play.ship, track))
    mended = min(points + added(bonuses), harm)
    in_play.change_ship(**{track: harm - mended})
    helped = "".join(f", with +{term.amount} from {term.label}" for term in bonuses)
    return f"Repaired {mended} {SHIP_TRACKS[track]}{helped}."


# Gunnery and computers


def _aim(in_play: InPlay, success: Success) -> None:
    turn_costs.aim(in_play)


def _fire_discipline(in_play: InPlay, success: Success) -> str:
    in_play.add_effect(ShipEffect(kind="fire-discipline", amount=success.halved))
    return f"A boost waits for the next {counted(success.halved, 'gunner')} to fire."


def _jam(in_play: InPlay, success: Success) -> str:
    return f"To use comms, the enemy must pass Computers at difficulty {1 + success.halved}."


def _slice(in_play: InPlay, success: Success) -> str:
    in_play.add_effect(ShipEffect(kind="sliced", rounds=success.successes, by=in_play.id))
    return f"One of the enemy's zones has 1 less defense for {counted(success.successes, 'round')}."


def _spoof(in_play: InPlay, success: Success) -> str:
    in_play.add_effect(ShipEffect(kind="spoof", rounds=1, by=in_play.id))
    return "Guided weapons upgrade their difficulty until your next turn."


_EFFECTS: dict[Rule, Callable[[InPlay, Success], str | None]] = {
    "accelerate": _accelerate,
    "decelerate": _decelerate,
    "punch-it": _punch_it,
    "close-in": _close_in,
    "pull-away": _pull_away,
    "evade": _evade,
    "stay-on-target": _stay_on_target,
    "gain-the-advantage": _gain_advantage,
    "full-throttle": _open_throttle,
    "copilot": _copilot,
    "angle-shields": _angle_shields,
    "boost-shields": _boost_shields,
    "repair-hull": _repair_hull,
    "manual-repairs": _repair_by_hand,
    "repair-systems": _repair_systems,
    "aim": _aim,
    "fire-discipline": _fire_discipline,
    "jam": _jam,
    "slice": _slice,
    "spoof": _spoof,
}

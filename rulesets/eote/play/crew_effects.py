"""What crew actions do to the ship and its enemy."""

from collections.abc import Callable
from dataclasses import dataclass

from rulesets.core import BadInput
from rulesets.core.text import counted
from rulesets.core.values import added
from rulesets.eote.models.ships import Rule, ShipRange, Zone
from rulesets.eote.play import crew, ship_criticals, turn_costs
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import RollData
from rulesets.eote.play.state import MAX_COUNT, SHIP_TRACKS, Distance, EffectKind, ShipEffect
from rulesets.eote.rules.dice import DIFFICULTIES, HARDEST

TOO_SLOW = "At this speed it takes a second maneuver to change that."


@dataclass(frozen=True, kw_only=True)
class Success:
    """A crew action that worked. Shields are boosted in `zone`, or angled to it from `source`.

    `subject` is the key of the critical hit that it repairs.
    """

    subject: str = ""
    successes: int = 1
    zone: Zone = "fore"
    source: Zone = "fore"

    @property
    def halved(self) -> int:
        """One, and one more for every two further successes."""
        return 1 + (self.successes - 1) // 2

    @property
    def jamming(self) -> int:
        """The difficulty of using comms through it."""
        return min(1 + self.halved, HARDEST)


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
        if data.rule in crew.HULL_REPAIRS:
            return ["It does not work. That was this encounter's one attempt on the hull."]
        return ["It does not work."]
    if data.rule == "attack":
        if in_play.ship.amount("pummel"):
            return ["Fire Discipline: each hit also deals 1 system strain."]
        return []
    success = Success(successes=data.net.successes, zone=data.zone, subject=data.subject)
    said = carry_out(in_play, data.rule, success)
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
    return _fly(in_play, "close-in")


def _pull_away(in_play: InPlay, success: Success) -> str:
    return _fly(in_play, "pull-away")


def fly(in_play: InPlay) -> int:
    """Count a maneuver spent on moving the ship, and return the range bands that it covers."""
    turn = in_play.state.turn
    in_play.change(turn=turn.but(flown=min(turn.flown + 1, MAX_COUNT)))
    return crew.bands_flown(in_play.ship.speed, turn.flown)


def _fly(in_play: InPlay, rule: Rule) -> str:
    """With no one ship for a target, it is toward them all or away from them all."""
    ship = in_play.ship
    bands = fly(in_play)
    reached = crew.range_after(ship.enemy.range, rule, bands)
    in_play.change_ship(enemy=ship.enemy.but(range=reached))
    said = []
    for rival, distance in ship.distances.items():
        band = crew.range_after(distance.range, rule, bands)
        set_range(in_play, rival, distance.name, band)
        said.append(f"{distance.name} is at {band} range.")
    said.append(f"{'Any other' if said else 'The'} enemy is at {reached} range.")
    if not bands:
        said.append(TOO_SLOW)
    return " ".join(said)


def set_range(in_play: InPlay, rival: str, name: str, band: ShipRange) -> None:
    distance = Distance(name=name[:200], range=band)
    in_play.change_ship(distances={**in_play.ship.distances, rival: distance})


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
    in_play.keep_effects([*kept, settled])


def _elude(in_play: InPlay, success: Success) -> str:
    rounds = max(in_play.rating("agility"), 1)
    elude(in_play, rounds, rival="", name="")
    return f"That enemy cannot attack the ship for {counted(rounds, 'round')}."


def elude(in_play: InPlay, rounds: int, rival: str, name: str) -> None:
    """The ship with the id `rival` may not attack. With none, the GM holds the enemy to it."""
    kept = [one for one in in_play.ship.effects if (one.kind, one.rival) != ("eluding", rival)]
    eluding = ShipEffect(kind="eluding", rounds=rounds, rival=rival, rival_name=name[:200])
    in_play.change_ship(effects=[*kept, eluding])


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
    if source == target or not in_play.working_shield(source):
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


def _repair_critical(in_play: InPlay, success: Success) -> str:
    hit, critical = ship_criticals.find(in_play, success.subject)
    ship_criticals.remove(in_play, hit)
    return f"Repaired {critical.name}."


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


def _break_free(in_play: InPlay, success: Success) -> str:
    in_play.end_effects("held")
    return "The ship is out of the beam."


def _jam(in_play: InPlay, success: Success) -> str:
    return f"To use comms, the enemy must pass Computers at {DIFFICULTIES[success.jamming]}."


def _scan(in_play: InPlay, success: Success) -> str:
    return "The GM tells you the enemy's weapons, modifications and both thresholds."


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
    "elude": _elude,
    "full-throttle": _open_throttle,
    "copilot": _copilot,
    "angle-shields": _angle_shields,
    "boost-shields": _boost_shields,
    "repair-hull": _repair_hull,
    "manual-repairs": _repair_by_hand,
    "repair-systems": _repair_systems,
    "aim": _aim,
    "fire-discipline": _fire_discipline,
    "repair-critical": _repair_critical,
    "jam": _jam,
    "break-free": _break_free,
    "scan": _scan,
    "slice": _slice,
    "spoof": _spoof,
}

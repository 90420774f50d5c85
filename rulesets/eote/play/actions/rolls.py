"""Setting up the pool builder's tray, and rolling it."""

from random import Random
from typing import get_args

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params
from rulesets.eote.models.equipment import Range
from rulesets.eote.models.ships import Zone
from rulesets.eote.play import crew, damage, spends, turn_costs
from rulesets.eote.play.checks import COUNTERS, Check, current_check, waiting_on
from rulesets.eote.play.in_play import InPlay, with_in_play
from rulesets.eote.play.results import resolve
from rulesets.eote.play.roll_record import RollData, thrown
from rulesets.eote.play.state import MAX_COUNT, CheckKind, Tray

ACTIONS = ActionRegistry()

# The tray's numbers, each with the most that a form may set it to.
_LIMITS = {
    **dict.fromkeys((*COUNTERS, "ability", "proficiency", "defense"), MAX_COUNT),
    "difficulty": 5,
    "soak": 99,
}
# What carries over from one check to the next.
_KEPT = (
    "kind",
    "key",
    "skill",
    "weapon",
    "zone",
    "range",
    "difficulty",
    "defense",
    "soak",
    "ability",
    "proficiency",
)


@ACTIONS.action("tray", party=True)
@with_in_play
def set_tray(in_play: InPlay, params: Params, dice: Random) -> None:
    _update_tray(in_play, params)


@ACTIONS.action("roll", party=True)
@with_in_play
def roll(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    """Roll the tray, after setting any of its fields that are sent."""
    # An open tray whose weapon or ship has gone is refused. A closed one becomes plain dice.
    current_check(in_play, strict="kind" not in params and in_play.state.tray.open)
    _update_tray(in_play, params)
    if params.flag("new_turn"):
        turn_costs.begin_turn(in_play)
    tray = in_play.state.tray
    check = current_check(in_play)
    if check.obstacle:
        raise BadInput(f"{check.label}: {check.obstacle}")
    if not check.pool.checked().size:
        raise BadInput("Add at least one die to the pool.")
    data = thrown(_unrolled(check, tray), check.pool, params, dice)
    _pay(in_play, check, tray)
    in_play.change(tray=_without_extras(tray))
    return in_play.outcome(resolve(in_play, data).rolled())


def _without_extras(tray: Tray) -> Tray:
    """A closed tray without the last check's extra dice. The difficulty and the target stay."""
    return Tray(**{name: getattr(tray, name) for name in _KEPT})


def _update_tray(in_play: InPlay, params: Params) -> None:
    """`kind` and `subject` start a new check. Any other field of the tray is set if it is sent."""
    tray = in_play.state.tray
    in_use = {f"use:{key}": times for key, times in tray.switches.items()}
    params = params.only_changed("offered", now=in_use)
    if "kind" in params:
        tray = _new_check(in_play, tray, params)
    numbers = {
        name: params.number(name, 0, most, 0) for name, most in _LIMITS.items() if name in params
    }
    band = params.choice("range", get_args(Range), tray.range)
    zone = params.choice("zone", get_args(Zone), tray.zone)
    in_play.change(tray=tray.but(range=band, zone=zone, **numbers))
    if "open" in params and not params.flag("open"):
        in_play.change(tray=in_play.state.tray.but(open=False))
    else:
        _update_switches(in_play, params)


def _new_check(in_play: InPlay, tray: Tray, params: Params) -> Tray:
    tray = _without_extras(tray).but(
        open=True,
        skill=params.text("skill"),
        weapon=params.text("weapon"),
        key=params.text("subject"),
        kind=params.choice("kind", get_args(CheckKind)),
    )
    if tray.kind == "crew":
        action = crew.crew_action(in_play, tray.key)
        return tray.but(difficulty=action.skills.get(tray.skill, 0))
    return tray


def _update_switches(in_play: InPlay, params: Params) -> None:
    # An unticked box sends nothing, so a form lists the switches that it `offered`.
    before = in_play.state.tray.switches
    kept = {key: times for key, times in before.items() if key not in params.texts("offered")}
    switches = {}
    for switch in current_check(in_play, strict="kind" in params).switches:
        if times := params.number(f"use:{switch.key}", 0, switch.most, kept.get(switch.key, 0)):
            switches[switch.key] = times
    in_play.change(tray=in_play.state.tray.but(switches=switches))


def _unrolled(check: Check, tray: Tray) -> RollData:
    """The record of a check, before any dice are thrown."""
    data = RollData(
        label=check.label,
        kind=tray.kind,
        skill=check.skill.key if check.skill else "",
        working=tuple((modifier.label, modifier.described) for modifier in check.modifiers),
        attack=check.attack,
        zone=tray.zone,
    )
    if action := check.action:
        return data.but(
            rule=action.rule, success=action.success, extras=spends.of_crew_action(action)
        )
    return data


def _pay(in_play: InPlay, check: Check, tray: Tray) -> None:
    """Use up all that making the check costs, however it turns out."""
    if check.action:
        turn_costs.pay_for_crew_action(in_play, check.action)
    elif check.weapon:
        turn_costs.take_action(in_play)
    for switch in check.switches:
        times = min(tray.switches.get(switch.key, 0), switch.most)
        if times and switch.held and switch.modifiers:
            turn_costs.spend_talent(in_play, switch.held, times)
        elif times and switch.key == "destiny":
            in_play.flip_destiny()
    if tray.kind != "power":
        _use_waiting_dice(in_play, check)
    if check.skill:
        damage.wear_off_injuries(in_play, "check")
        crew.use_up(in_play, check.action.rule if check.action else "none", check.skill.key)


def _use_waiting_dice(in_play: InPlay, check: Check) -> None:
    used = waiting_on(in_play, check)
    in_play.change(waiting=[dice for dice in in_play.state.waiting if dice not in used])
    if any(dice in used for dice in in_play.party.waiting):
        in_play.change_party(waiting=[dice for dice in in_play.party.waiting if dice not in used])

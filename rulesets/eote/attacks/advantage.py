"""Gain the Advantage. It is aimed as an attack is, so that its target supplies the speed."""

from dataclasses import dataclass, replace
from random import Random

from rulesets.core.attacks import Attack, Bout, Offer, Participant, Result, Taken
from rulesets.core.encounter import Foe
from rulesets.core.play import MAX_DICE, Outcome, Params, State
from rulesets.eote.attacks import options, resolving, shots, steps
from rulesets.eote.attacks.targets import ShipTarget, in_play_of, is_ship, target_of
from rulesets.eote.encounter import stat_lines
from rulesets.eote.models.ships import CrewAction
from rulesets.eote.play import crew, crew_effects, making_checks
from rulesets.eote.play.checks import Check
from rulesets.eote.play.roll_record import RollData, thrown
from rulesets.eote.play.state import Tray
from rulesets.eote.rules.odds import success_chance

RULE = "gain-the-advantage"
_PREFIX = "advantage/"  # of its offers' keys


@dataclass(frozen=True)
class Attempt:
    """One way to try. A sheet's has the `tray` that would set up its `check`."""

    key: str
    check: Check
    tray: Tray | None = None


def is_attempt(key: str) -> bool:
    return key.startswith(_PREFIX)


def attempts(bout: Bout, params: Params) -> list[Attempt]:
    """A pilot may try it on a ship or on typed numbers, and a stat line on a ship with a sheet."""
    body = bout.attacker.body
    if body is None or bout.aboard is False or (bout.target.id and not is_ship(bout.target)):
        return []
    if isinstance(body, Foe):
        return _of_stat_line(bout, body, params)
    if body.kind == "ship":
        return []
    in_play = shots.ready_to_act(bout)
    defender = shots.defender_of(target_of(bout.fight, bout.target), params, vehicle=True)
    found = []
    for action in crew.open_actions(in_play):
        for skill in action.skills if action.rule == RULE else ():
            tray = Tray(kind="crew", key=action.key, skill=skill)
            tray, check = shots.with_options(in_play, tray, defender, params)
            found.append(Attempt(f"{_PREFIX}{action.key}:{skill}", check, tray))
    return found


def _of_stat_line(bout: Bout, foe: Foe, params: Params) -> list[Attempt]:
    target = target_of(bout.fight, bout.target)
    if foe.kind != "ship" or not isinstance(target, ShipTarget):
        return []
    ship = target.in_play.ship
    modifiers = [
        *stat_lines.own_dice(stat_lines.piloting(foe)),
        *crew.outflying(foe["speed"], ship.speed, outflown=ship.has_advantage_over(foe.id)),
        *options.extra_modifiers(params),
    ]
    return [
        Attempt(_PREFIX + action.key, Check(action.name, None, [m for m in modifiers if m.amount]))
        for action in target.in_play.build.unbanned(CrewAction)
        if action.rule == RULE
        and foe["speed"] >= action.min_speed
        and foe["silhouette"] <= action.max_silhouette
    ]


def offer_of(attempt: Attempt, has_acted: bool) -> Offer:
    check = attempt.check
    refusal = check.obstacle
    if check.pool.size > MAX_DICE:
        refusal = f"A pool holds at most {MAX_DICE} dice."
    return Offer(
        key=attempt.key,
        name=check.label,
        pool=check.value,
        hint="Gunners ignore evasion" + (" · action already used" if has_acted else ""),
        chance=success_chance(check.pool),
        chance_of="to succeed",
        button="Roll",
        aboard=attempt.tray is not None,
        unusual=True,
        refusal=refusal,
    )


def declare(bout: Bout, offer: Offer, params: Params, dice: Random) -> Taken:
    attempt = next(one for one in attempts(bout, params) if one.key == offer.key)
    check = attempt.check
    if attempt.tray is None:
        roll = thrown(RollData(label=check.label, refereed=True), check.pool, params, dice)
        used_up = dict.fromkeys(stat_lines.WAITING_DICE, 0)
        return Taken(outcome=Outcome(roll=roll.rolled()), stats=used_up)
    in_play = shots.ready_to_act(bout)
    record = making_checks.unrolled(in_play, check, attempt.tray).but(refereed=True)
    roll = thrown(record, check.pool, params, dice)
    making_checks.pay(in_play, check, attempt.tray)
    return Taken(outcome=in_play.outcome(roll.rolled()))


def resolve(bout: Bout, attack: Attack) -> Result:
    """Each of the two ships that has a sheet keeps its own side of the matter."""
    fight = bout.fight
    data = steps.roll_of(attack)
    assert data
    target = target_of(fight, bout.target)
    rows = [resolving.roll_row(bout, data)]
    if target:
        rows += resolving.leave_dice(bout, target, steps.purchase(attack, data))
    result = Result(verdict="No advantage gained", rows=rows)
    if data.net.succeeded:
        winner = bout.attacker
        states: dict[str, State] = {}
        if data.ship in fight.builds:
            own = in_play_of(fight, data.ship)
            winner = Participant(data.ship, own.vessel.name, winner.side)
            crew_effects.gain_advantage(own, bout.target.id, bout.target.name)
            states[data.ship] = own.ship
        if isinstance(target, ShipTarget):
            crew_effects.lose_advantage(target.in_play, winner.id, winner.name)
        verdict = f"{winner.name} has the advantage"
        result = replace(result, verdict=verdict, hit=True, states=states)
    return target.changed(result) if target else result

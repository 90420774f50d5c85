"""Crew actions that are aimed at a ship as an attack is: outflying, eluding, slicing, scanning,
jamming and flying. This offers and declares them, and `ploy_results.py` settles them.
"""

from dataclasses import dataclass, replace
from random import Random

from rulesets.core.attacks import Bout, Offer, Taken
from rulesets.core.encounter import Foe
from rulesets.core.play import Outcome, Params
from rulesets.eote.attacks import options, shots
from rulesets.eote.attacks.rolling import refusal_of
from rulesets.eote.attacks.sheet_targets import ShipTarget
from rulesets.eote.attacks.steps import Ploy
from rulesets.eote.attacks.targets import in_play_of, is_ship, target_of
from rulesets.eote.encounter import lasting, stat_lines, turns
from rulesets.eote.models.people import Skill
from rulesets.eote.models.ships import CrewAction, ShipRange
from rulesets.eote.play import crew, crew_effects, crew_limits, making_checks, spends, turn_costs
from rulesets.eote.play.check_subjects import Check
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import RollData, thrown
from rulesets.eote.play.state import Tray
from rulesets.eote.rules.dice import DIFFICULTIES, Modifier
from rulesets.eote.rules.odds import success_chance

OUTFLY = "gain-the-advantage"
ELUDE = "elude"
_ORDER = (OUTFLY, ELUDE, *crew.FLYING, "slice", "scan", "jam")
_HINTS = {
    OUTFLY: "Gunners ignore evasion",
    ELUDE: "It cannot attack you",
    "slice": "1 less defense",
    "scan": "Its weapons and thresholds",
    "jam": "Its comms need a check",
}


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """One way to try. A sheet's has the `tray` that would set up its `check`.

    One that flies covers `bands` from the range `start`, and costs `strain`.
    """

    action: CrewAction
    check: Check
    skill: str = ""
    tray: Tray | None = None
    start: ShipRange = "close"
    bands: int = 0
    strain: int = 0

    @property
    def key(self) -> str:
        prefix = "advantage" if self.action.rule == OUTFLY else "ploy"
        return f"{prefix}/{self.action.key}:{self.skill}".removesuffix(":")


def is_attempt(key: str) -> bool:
    return key.startswith(("advantage/", "ploy/"))


def _is_aimed(action: CrewAction, bout: Bout) -> bool:
    """Flying needs a ship at the table to fly at, and no check. The others need a check."""
    if action.rule in crew.FLYING:
        return bool(bout.target.id) and not action.skills
    return action.rule in crew.PLOYS and bool(action.skills)


def attempts(bout: Bout, params: Params) -> list[Attempt]:
    """A sheet may try them on a ship or typed numbers, and a stat line on a ship with a sheet."""
    body = bout.attacker.body
    if body is None or bout.aboard is False or (bout.target.id and not is_ship(bout.target)):
        return []
    found = []
    if isinstance(body, Foe):
        found = _of_stat_line(bout, body, params)
    elif body.kind != "ship":
        found = _of_sheet(bout, params)
    return sorted(found, key=lambda attempt: _ORDER.index(attempt.action.rule))


def _of_sheet(bout: Bout, params: Params) -> list[Attempt]:
    ready = {takes: shots.ready_to_act(bout, takes) for takes in ("action", "maneuver")}
    actions = [one for one in crew.open_actions(ready["action"]) if _is_aimed(one, bout)]
    if not actions:
        return []
    target = target_of(bout.fight, bout.target)
    defender = shots.defender_of(target, params, vehicle=True)
    if target and any(action.rule == ELUDE for action in actions):
        pool = target.piloting()
        defender = replace(defender, piloting=(pool.ability + pool.proficiency, pool.proficiency))
    found = []
    for action in actions:
        in_play = ready[action.takes]
        of_the_turn = list(turn_costs.breaches(in_play, action.takes))
        if not action.skills:
            found.append(_flight(in_play, action, bout.target.id))
            found[-1].check.breaches += of_the_turn
        for skill in action.skills:
            tray = Tray(kind="crew", key=action.key, skill=skill)
            tray, check = shots.with_options(in_play, tray, defender, params)
            check.breaches += of_the_turn
            found.append(Attempt(action=action, check=check, skill=skill, tray=tray))
    return found


def _flight(in_play: InPlay, action: CrewAction, rival: str) -> Attempt:
    check = Check(
        action.name,
        obstacle=crew_limits.obstacle(in_play, action.rule, rival),
        breaches=crew_limits.breaches(in_play, action),
    )
    return Attempt(
        action=action,
        check=check,
        tray=Tray(),
        start=in_play.ship.range_to(rival),
        bands=crew.bands_flown(in_play.ship.speed, in_play.state.turn.flown),
        strain=turn_costs.maneuver_strain(in_play) if action.takes == "maneuver" else 0,
    )


def _of_stat_line(bout: Bout, foe: Foe, params: Params) -> list[Attempt]:
    target = target_of(bout.fight, bout.target)
    if foe.kind != "ship" or not isinstance(target, ShipTarget):
        return []
    content = bout.fight.rules.content
    foe = lasting.in_its_turn(bout.fight, foe)
    speed = stat_lines.speed(content, foe)
    ship = target.in_play.ship
    start = ship.range_to(foe.id)
    found = []
    for action in target.in_play.build.unbanned(CrewAction):
        if action.talent or not _is_aimed(action, bout):
            continue
        check = Check(action.name, breaches=list(turns.crew_breaches(content, foe, action)))
        if not action.skills:
            check.obstacle = crew_limits.range_obstacle(action.rule, [start])
        for skill, dice in list(action.skills.items())[:1]:
            against = [Modifier(DIFFICULTIES[dice], "difficulty", dice)]
            if action.rule == OUTFLY:
                outflown = ship.has_advantage_over(foe.id)
                against = crew.outflying(speed, ship.speed, outflown=outflown)
            own = stat_lines.skill_dice(content, foe, content.of(Skill)[skill].name)
            modifiers = [*own, *against, *options.extra_modifiers(params)]
            check.modifiers = [one for one in modifiers if one.amount]
        bands = crew.bands_flown(speed, foe["flown"])
        found.append(Attempt(action=action, check=check, start=start, bands=bands))
    return found


def offer_of(attempt: Attempt) -> Offer:
    check = attempt.check
    rule = attempt.action.rule
    offer = Offer(
        key=attempt.key,
        name=check.label,
        pool=check.value,
        button="Roll",
        aboard=attempt.tray is not None,
        unusual=True,
        is_attack=False,
        refusal=refusal_of(check),
        breaches=check.breaches,
    )
    if rule in crew.FLYING:
        reached = crew.range_after(attempt.start, rule, attempt.bands)
        hint = f"From {attempt.start} to {reached} range"
        if attempt.strain:
            hint += f" · {attempt.strain} strain"
        return replace(offer, hint=hint, button="Fly", rolls=False)
    chance = success_chance(check.pool)
    return replace(offer, hint=_HINTS[rule], chance=chance, chance_of="to succeed")


def declare(bout: Bout, offer: Offer, params: Params, dice: Random) -> Taken:
    attempt = next(one for one in attempts(bout, params) if one.key == offer.key)
    target = target_of(bout.fight, bout.target)
    ploy = Ploy(
        rule=attempt.action.rule,
        zone=options.zone(params),
        bands=attempt.bands,
        yet_to_act=tuple(target.yet_to_act()) if target else (),
        has_allies_to_come=_has_allies_to_come(bout),
    )
    if isinstance(bout.attacker.body, Foe):
        foe = lasting.in_its_turn(bout.fight, bout.attacker.body)
        outcome = _by_stat_line(bout, foe, attempt, params, dice)
        return Taken(outcome=outcome, stats=foe.stats, data=ploy.model_dump(mode="json"))
    in_play = shots.ready_to_act(bout, attempt.action.takes)
    outcome = _by_sheet(bout, in_play, attempt, params, dice)
    ploy = ploy.but(ship=in_play.ship_id, agility=max(in_play.rating("agility"), 1))
    return Taken(outcome=outcome, data=ploy.model_dump(mode="json"))


def _by_stat_line(bout: Bout, foe: Foe, attempt: Attempt, params: Params, dice: Random) -> Outcome:
    action = attempt.action
    if not action.skills:
        # Its maneuvers are not counted, so outside an encounter they go in pairs.
        foe.stats["flown"] = int(not foe["flown"])
        return Outcome()
    extras = spends.of_crew_action(action)
    record = RollData(label=action.name, rule=action.rule, extras=extras, refereed=True, aimed=True)
    turns.take_action(bout.fight, foe, piloting=crew.PILOTING in action.skills)
    return Outcome(roll=thrown(record, attempt.check.pool, params, dice).rolled())


def _by_sheet(
    bout: Bout, in_play: InPlay, attempt: Attempt, params: Params, dice: Random
) -> Outcome:
    if not attempt.action.skills:
        turn_costs.pay_for_crew_action(in_play, attempt.action)
        crew_effects.fly(in_play)
        return in_play.outcome()
    assert attempt.tray
    check = attempt.check
    record = making_checks.unrolled(in_play, check, attempt.tray)
    roll = thrown(record.but(refereed=True, aimed=bool(bout.target.id)), check.pool, params, dice)
    making_checks.pay(in_play, check, attempt.tray)
    return in_play.outcome(roll.rolled())


def _has_allies_to_come(bout: Bout) -> bool:
    """Whether anyone on the attacker's side can still make use of this round."""
    fight = bout.fight
    if not fight.encounter.round:
        return True
    for one in fight.standing(bout.attacker.side):
        if one.id == bout.attacker.id:
            continue
        if isinstance(one.body, Foe):
            has_had_turn = lasting.has_had_turn(fight, one.body)
        else:
            has_had_turn = in_play_of(fight, one.id).has_had_turn(one.id)
        if not has_had_turn:
            return True
    return False

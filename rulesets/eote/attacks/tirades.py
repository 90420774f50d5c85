"""Talents whose check deals strain to enemies, as Scathing Tirade does."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from rulesets.core import Build
from rulesets.core.attacks import Attack, Bout, Offer, Question, Result, Row, Taken
from rulesets.core.bystanders import tick_fields, ticked
from rulesets.core.encounter import Foe
from rulesets.core.play import Params, State
from rulesets.core.stat_lines import Field
from rulesets.eote.attacks import options, others, shots, steps
from rulesets.eote.attacks.resolving import Resolution, roll_row
from rulesets.eote.attacks.rolling import check_offer
from rulesets.eote.attacks.target import Target
from rulesets.eote.attacks.targets import is_ship, target_of
from rulesets.eote.encounter.stat_lines import still_standing
from rulesets.eote.play import making_checks, talent_checks, turn_costs
from rulesets.eote.play.attacks import FREELY
from rulesets.eote.play.check_subjects import Check
from rulesets.eote.play.hits import Blow, Defender, harm_from
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import Spend, thrown
from rulesets.eote.play.spends import TAUNT
from rulesets.eote.play.state import Tray
from rulesets.eote.rules.dice import symbols_counted
from rulesets.eote.rules.stats import CharacterStats

_PREFIX = "talent:"
_NAMED = "berate"
_MORE = Spend(
    key=TAUNT, symbol="advantage", cost=1, text="1 more strain for one of them", times=FREELY
)


class Tirade(State):
    """`named` are the keys of those after the target, and `rounds` is how long they are berated."""

    named: tuple[str, ...] = ()
    rounds: int = 0
    yet_to_act: tuple[str, ...] = ()


def is_tirade(key: str) -> bool:
    return key.startswith(_PREFIX)


def _set_up(bout: Bout, params: Params) -> tuple[InPlay, Tray, Check] | None:
    """It is offered only on the talent's own card."""
    body = bout.attacker.body
    if not isinstance(body, Build) or body.kind == "ship" or is_ship(bout.target):
        return None
    held = CharacterStats.of(body).talents.get(bout.weapon.removeprefix(_PREFIX))
    if held is None or held.talent.check_effect != "berate" or not held.talent.check_skills:
        return None
    tray = Tray(kind="talent", key=held.talent.key, skill=held.talent.check_skills[0])
    _, check = shots.with_options(shots.ready_to_act(bout, "maneuver"), tray, Defender(), params)
    in_play = shots.ready_to_act(bout, check.takes)
    tray, check = shots.with_options(in_play, tray, Defender(), params)
    if check.takes in ("action", "maneuver"):
        check.breaches += turn_costs.breaches(in_play, check.takes)
    return in_play, tray, check


def fields(bout: Bout) -> Sequence[Field]:
    if not (found := _set_up(bout, Params())):
        return []
    named = tick_fields(_NAMED, "Further successes reach", others.beside(bout))
    return [*named, *options.EXTRA_DICE, *map(options.switch_field, found[2].switches)]


def offers(bout: Bout, params: Params) -> list[Offer]:
    if not (found := _set_up(bout, params)):
        return []
    return [check_offer(bout.weapon, found[2], "1 strain to an enemy a success")]


def declare(bout: Bout, params: Params, dice: Random) -> Taken:
    found = _set_up(bout, params)
    assert found
    in_play, tray, check = found
    assert check.held
    named = ticked(_NAMED, others.beside(bout), params)
    targets = filter(None, (target_of(bout.fight, one) for one in (bout.target, *named)))
    lasts = "lasting" in talent_checks.improvements(in_play.stats, check.held.talent, tray)
    plan = Tirade(
        named=tuple(one.key for one in named),
        rounds=in_play.stats.rank(tray.skill) if lasts else 0,
        yet_to_act=tuple(who for target in targets for who in target.yet_to_act()),
    )
    record = making_checks.unrolled(in_play, check, tray)
    record = record.but(extras=(_MORE,), refereed=True, aimed=bool(bout.target.id))
    roll = thrown(record, check.pool, params, dice)
    making_checks.pay(in_play, check, tray)
    return Taken(
        outcome=in_play.outcome(roll.rolled()), data=plan.model_dump(mode="json"), others=named
    )


def resolve(bout: Bout, attack: Attack) -> Question | Result:
    plan = Tirade.model_validate(attack.declared.data)
    data = steps.roll_of(attack)
    assert data
    target = target_of(bout.fight, bout.target, yet_to_act=plan.yet_to_act)
    resolution = Resolution(bout, attack, target or Target(Defender()), plan.yet_to_act)
    resolution.rows.append(roll_row(bout, data))
    bought = steps.purchase(attack, data).keys
    resolution.main.purchases(bought)
    if not data.net.succeeded:
        return resolution.result("Failure", hit=False)
    if target is None:
        enemies = symbols_counted(data.net.successes, "success")
        return resolution.result(f"With {enemies}, as many enemies take 1 strain", hit=True)

    # Each minion of a group is an enemy, but those who were named are reached first.
    people = [bout.target, *others.present(bout, plan.named)]
    spare = [one for one in people for _ in range(_heads(one.body) - 1)]
    strain = Counter(one.key for one in [*people, *spare][: data.net.successes])
    reached = [one for one in people if one.key in strain]
    taunted = others.chosen(attack)
    if len(taunted) < bought.count(TAUNT):
        return others.ask_whom(bout, attack, "Who takes the further strain?", reached)
    strain.update(taunted)
    for one in reached:
        landing = resolution.landing_on(one)
        harm = harm_from(Blow(hits=(), strain=strain[one.key]), landing.target.defender)
        landing.rows.append(
            Row(label=f"{attack.weapon} on {one.name}", shown=f"{strain[one.key]} strain")
        )
        if harm.resolved and not one.secret:
            landing.rows.append(Row(label="Resolve", shown=f"−{harm.resolved}", tells=one.id))
        landing.take(harm)
        if plan.rounds:
            landing.inflict("berated", plan.rounds)
    return resolution.result("Success", hit=True)


def _heads(body: Build | Foe | None) -> int:
    return still_standing(body) if isinstance(body, Foe) else 1

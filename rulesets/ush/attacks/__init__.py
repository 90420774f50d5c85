"""Attacks between sheets, ships, stat lines and typed numbers. `play/resolver.py` settles each one.

Only the ruleset uses this package.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rulesets.core import Build
from rulesets.core.attacks import (
    Attack,
    AttackRules,
    Bout,
    Choice,
    Offer,
    Part,
    Participant,
    Question,
    Result,
    Taken,
)
from rulesets.core.play import Glance, Outcome, Params
from rulesets.core.stat_lines import Field
from rulesets.core.text import counted
from rulesets.ush.attacks import arms, ends, fields
from rulesets.ush.attacks.steps import Declared, Progress, Shot, guards_open
from rulesets.ush.encounter import figures
from rulesets.ush.play import force
from rulesets.ush.play.health import tone_of
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Plan
from rulesets.ush.play.space import Flight
from rulesets.ush.rules.dice import Cup, throw_dice


class UshAttacks(AttackRules):
    def parts(self, build: Build) -> Sequence[Part]:
        flight = Flight(InPlay.of(build))
        if not flight.has_ship:
            return ()
        left = flight.armour_left
        full = flight.ship.ace_armour
        glance = Glance(f"{left} / {full}", tone_of(left, full))
        name = arms.ship_name(flight)
        return [Part(ends.SHIP, name, glance, left / full, figures.of_ship(flight))]

    def is_ship(self, one: Participant) -> bool:
        return ends.is_ship(one)

    def options(self, bout: Bout) -> Sequence[Field]:
        return fields.options(bout)

    def offers(self, bout: Bout, params: Params) -> Sequence[Offer]:
        return [_offer(shot) for shot in _shots(bout, params).values()]

    def declare(self, bout: Bout, offer: Offer, params: Params, dice: Random) -> Taken:
        """It is rolled at once, unless the target answers first or it needs more real dice."""
        shot = _shots(bout, params)[offer.key]
        if params.real:
            shot = replace(shot, typed=throw_dice(_offered(shot).throw, Cup(dice, params.real)))
        declared = Declared(
            options=dict(shot.options),
            arm=shot.arm,
            typed=None if shot.typed is None else tuple(shot.typed),
            asks_first=bool(guards_open(shot)),
        )
        rolls_own = bool(params.real) or params.flag("own_dice")
        if shot.arm.stats and bout.fight.encounter.real_dice:
            rolls_own = True
        outcome = _paid_for(shot)
        if not declared.asks_first and not (rolls_own and shot.dice_wanted):
            outcome = replace(outcome, roll=shot.roll(dice))
        return Taken(
            outcome=outcome,
            data=declared.model_dump(mode="json", exclude_defaults=True),
            stats={"stunned": 0} if shot.arm.stats.get("stunned") else {},
        )

    def hit_fields(self, bout: Bout) -> Sequence[Field]:
        return fields.hit_fields(bout)

    def by_hand(self, bout: Bout, params: Params) -> Taken:
        weapon, blow, options = fields.typed_blow(bout, params)
        declared = Declared(options=dict(options), blow=blow)
        return Taken(data=declared.model_dump(mode="json", exclude_defaults=True), weapon=weapon)

    def resolve(self, bout: Bout, attack: Attack) -> Question | Result:
        return Progress(bout, attack).next()

    def answer(
        self,
        bout: Bout,
        attack: Attack,
        question: Question,
        choice: Choice,
        params: Params,
        dice: Random,
    ) -> Taken:
        return Progress(bout, attack).take(question, choice, params.real, dice)

    def chance_to_hurt(self, bout: Bout, offer: Offer) -> float:
        return _shots(bout, Params())[offer.key].chance_to_hurt()


def _shots(bout: Bout, params: Params) -> dict[str, Shot]:
    options = fields.read(fields.options(bout), params)
    return {arm.key: Shot(bout, arm, options) for arm in arms.arms_of(bout, options)}


def _is_veiled(bout: Bout) -> bool:
    return bout.target.secret and not bout.fight.as_gm


def _offered(shot: Shot) -> Plan:
    """The pool as whoever is pressing may know it."""
    bout = shot.bout
    if _is_veiled(bout):
        return arms.plan_of(bout, shot.arm, arms.open_aim(bout, shot.arm, shot.options))
    if bout.target.secret:
        return arms.plan_of(bout, shot.arm, arms.full_aim(bout, shot.arm, shot.options))
    return shot.plan


def _offer(shot: Shot) -> Offer:
    arm = shot.arm
    plan = _offered(shot)
    blow = arms.blow_of(plan)
    is_veiled = _is_veiled(shot.bout)
    hints = [f"On {plan.throw.hits_on}+"]
    if arm.request.points:
        hints.append(counted(arm.request.points, "Force point"))
    if blow.damage is not None and not arm.aboard:
        hints.append(f"damage {blow.damage}{'*' if blow.star else ''}")
    if is_veiled:
        hints.append("before any leads" if arm.aboard else "before Defence")
    elif arm.ratings and (theirs := ends.target_ratings(shot.bout, shot.options)):
        hints.append(_who_fires_first(arm.ratings["thrust"], theirs["thrust"]))
    refusal = arm.refusal
    if not (refusal or plan.throw.pool or (is_veiled and arm.aboard)):
        refusal = f"{arm.name} has no dice to roll. Its working shows where they went."
    return Offer(
        key=arm.key,
        name=arm.name,
        pool=plan.pool,
        hint=" · ".join(hints),
        chance=None if is_veiled else shot.chance_to_hit(),
        aboard=arm.aboard,
        refusal=refusal,
    )


def _who_fires_first(thrust: int, theirs: int) -> str:
    if thrust > theirs:
        return "fires first"
    if thrust < theirs:
        return "fires second"
    return "both fire at once"


def _paid_for(shot: Shot) -> Outcome:
    """What attacking costs a sheet. A stun lasts for one action, and this is it."""
    character = ends.sheet_of(shot.bout, shot.bout.attacker)
    if character is None:
        return Outcome()
    request = shot.arm.request
    state = force.used_up(character, request.kind).but(
        attacked=True, stunned=False, force_used=character.state.force_used + request.points
    )
    if not request.points:
        return Outcome(state=state)
    return Outcome(f"Spent {counted(request.points, 'Force point')} on {shot.arm.name}.", state)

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
from rulesets.ush.attacks import arms, ends, escapes, fields, grips, ploys, reach
from rulesets.ush.attacks.arms import Arm
from rulesets.ush.attacks.breaches import takes_the_turn
from rulesets.ush.attacks.ends import Options
from rulesets.ush.attacks.shots import Shot
from rulesets.ush.attacks.steps import Declared, Progress, asks_first
from rulesets.ush.encounter import figures
from rulesets.ush.play.health import tone_of
from rulesets.ush.play.in_play import InPlay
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
        """What the rules allow comes first, so a bonus attack takes the place of the main one.

        A power that takes no turn is always allowed, and so must not push the weapon aside.
        """
        options = _options(bout, params)
        shots = _shots(bout, options)
        found = [shot.offer() for shot in shots.values()]
        for offer in ploys.offers(bout, options):
            found.insert(0 if offer.key in (grips.HOLD, escapes.ESCAPE) else 1, offer)
        aside = {key for key, shot in shots.items() if not takes_the_turn(bout, shot.blow)}
        return sorted(found, key=lambda offer: bool(offer.breaches) or offer.key in aside)

    def declare(self, bout: Bout, offer: Offer, params: Params, dice: Random) -> Taken:
        """It is rolled at once, unless someone answers first or it needs more real dice."""
        options = _options(bout, params)
        if ploy := ploys.named(offer.key):
            taken = ploy.declare(bout, offer, options)
            declared = Declared.model_validate({**taken.data, "ploy": offer.key})
            if declared.arm and (params.real or not _rolls_own(bout, declared.arm, params)):
                roll = escapes.roll(bout, declared.arm, params.real, dice)
                taken = replace(taken, outcome=replace(taken.outcome, roll=roll))
            return replace(taken, data=declared.data)
        shot = _shots(bout, options)[offer.key]
        if params.real:
            shot = replace(shot, typed=throw_dice(shot.offered.throw, Cup(dice, params.real)))
        others = reach.others(bout, shot.blow, options)
        declared = Declared(
            options=dict(shot.options),
            arm=shot.arm,
            typed=None if shot.typed is None else tuple(shot.typed),
            asks_first=asks_first(shot),
            worn=ends.worn_by(bout.target, *others),
        )
        rolls_own = _rolls_own(bout, shot.arm, params)
        outcome = shot.paid_by_a_sheet()
        if not declared.asks_first and not (rolls_own and shot.dice_wanted):
            outcome = replace(outcome, roll=shot.roll(dice))
        return Taken(
            outcome=outcome,
            data=declared.data,
            stats=shot.paid_by_a_stat_line(),
            others=others,
        )

    def hit_fields(self, bout: Bout) -> Sequence[Field]:
        return fields.hit_fields(bout)

    def by_hand(self, bout: Bout, params: Params) -> Taken:
        weapon, blow, options = fields.typed_blow(bout, params)
        declared = Declared(options=dict(options), blow=blow, worn=ends.worn_by(bout.target))
        return Taken(data=declared.data, weapon=weapon)

    def resolve(self, bout: Bout, attack: Attack) -> Question | Result:
        progress = Progress(bout, attack)
        if ploy := ploys.named(progress.declared.ploy):
            return ploy.result(bout, attack)
        return progress.next()

    def answer(
        self,
        bout: Bout,
        attack: Attack,
        question: Question,
        choice: Choice,
        params: Params,
        dice: Random,
    ) -> Taken:
        progress = Progress(bout, attack)
        if question.key == escapes.ESCAPE and (arm := progress.declared.arm):
            real = params.real if choice.rolls else ""
            return Taken(outcome=Outcome(roll=escapes.roll(bout, arm, real, dice)))
        return progress.take(question, choice, params.real, dice)

    def chance_to_hurt(self, bout: Bout, offer: Offer) -> float:
        if ploy := ploys.named(offer.key):
            return float(ploy.hurts)
        return _shots(bout, _options(bout, Params()))[offer.key].chance_to_hurt()


def _rolls_own(bout: Bout, arm: Arm, params: Params) -> bool:
    is_the_gms = bool(arm.stats) and bout.fight.encounter.real_dice
    return is_the_gms or bool(params.real) or params.flag("own_dice")


def _options(bout: Bout, params: Params) -> Options:
    return fields.read(fields.options(bout), params)


def _shots(bout: Bout, options: Options) -> dict[str, Shot]:
    return {arm.key: _aimed(bout, arm, options) for arm in arms.arms_of(bout, options)}


def _aimed(bout: Bout, arm: Arm, options: Options) -> Shot:
    """A bonus attack that must be on another mook spares the one that has been shot at."""
    is_repeat = any(one.target == bout.target.id for one in arm.state.made)
    if arm.bonus and arm.bonus.on_another_mook and is_repeat and ends.is_group(bout.target):
        options = {**options, "another": 1}
    return Shot(bout, arm, options)

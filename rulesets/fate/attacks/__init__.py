"""Fate's attacks, between sheets, their extras, stat lines and typed numbers.

`offers` and `defences` have the two rolls, `harm` what a hit marks, and `resolving` their order.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rulesets.core import BadInput, Build
from rulesets.core.attacks import (
    Attack,
    AttackRules,
    Bout,
    Choice,
    Offer,
    Part,
    Question,
    Result,
    Taken,
)
from rulesets.core.encounter import Foe
from rulesets.core.play import Outcome, Params
from rulesets.core.stat_lines import Field
from rulesets.fate.attacks import defences, harm, offers, resolving, threats
from rulesets.fate.attacks.offers import Arm
from rulesets.fate.attacks.resolving import Declared
from rulesets.fate.encounter import figures, stat_lines
from rulesets.fate.play import condition, damage, tracks
from rulesets.fate.play.state import MOST, RATING
from rulesets.fate.rules import traits

_TOTAL = Field("total", "Attack total", value=None, low=-RATING, high=MOST)
_SHIFTS = replace(damage.SHIFTS, label="Or shifts taken")


class FateAttacks(AttackRules):
    def parts(self, build: Build) -> Sequence[Part]:
        return [
            Part(
                extra.key,
                offers.extra_name(build, extra),
                condition.glance(build, extra.id),
                condition.vigour(build, extra.id),
                figures.of_extra(build, extra),
            )
            for extra in tracks.fighting_extras(build)
        ]

    def options(self, bout: Bout) -> Sequence[Field]:
        return offers.options(bout)

    def offers(self, bout: Bout, params: Params) -> Sequence[Offer]:
        return [_offer(bout, arm, params) for arm in offers.arms(bout, params)]

    def declare(self, bout: Bout, offer: Offer, params: Params, dice: Random) -> Taken:
        arm = _arm(bout, offer, params)
        declared = Declared(
            threat=arm.threat.number,
            weapon=arm.check.weapon,
            has_defence=bout.target.body is None and offers.DEFENCE.given(params),
        )
        outcome = Outcome(roll=arm.check.thrown(params, dice).logged())
        taken = Taken(outcome=outcome, data=declared.model_dump())
        foe = bout.attacker.body
        if not isinstance(foe, Foe):
            return taken
        return replace(taken, stats={"boosts": 0}, weapon="" if foe.weapons else arm.threat.label)

    def hit_fields(self, bout: Bout) -> Sequence[Field]:
        if threats.struck(bout.target) == threats.PERSON:
            return (_TOTAL, offers.WEAPON, _SHIFTS, stat_lines.THREAT)
        return (_TOTAL, offers.WEAPON, _SHIFTS)

    def by_hand(self, bout: Bout, params: Params) -> Taken:
        if _TOTAL.given(params) == _SHIFTS.given(params):
            raise BadInput("Type either the attack’s total, to defend against, or its shifts.")
        if harm.is_out(bout.target):
            raise BadInput(f"{bout.target.name} is already taken out.")
        declared = Declared()
        weapon = offers.WEAPON.read(params)
        if _TOTAL.given(params):
            declared = declared.but(total=_TOTAL.read(params), weapon=weapon)
        else:
            declared = declared.but(shifts=damage.SHIFTS.read(params), weapon=weapon)
        if threats.struck(bout.target) != threats.PERSON:
            return Taken(data=declared.model_dump())
        threat = threats.BY_NUMBER[stat_lines.THREAT.read(params)]
        return Taken(data=declared.but(threat=threat.number).model_dump(), weapon=threat.label)

    def resolve(self, bout: Bout, attack: Attack) -> Question | Result:
        return resolving.resolve(bout, attack)

    def answer(
        self,
        bout: Bout,
        attack: Attack,
        question: Question,
        choice: Choice,
        params: Params,
        dice: Random,
    ) -> Taken:
        target = resolving.defender(bout, attack)
        threat = resolving.threat_of(attack)
        if question.key == defences.DEFEND:
            check = defences.chosen(target, threat, choice, params).thrown(params, dice)
            return Taken(outcome=Outcome(roll=check.logged()))
        # The result marks the sheet, so that an invoke can take it back and ask again.
        shifts = resolving.shifts_asked(question)
        words: list[str] = []
        if question.key == harm.ABSORB and isinstance(target.body, Build):
            for way in harm.sheets_ways(target.body, target, threat, shifts):
                if way.key == choice.key:
                    words = damage.read_words(way, params)
        return Taken(data={"shifts": shifts, "words": words})

    def chance_to_hurt(self, bout: Bout, offer: Offer) -> float:
        if bout.target.body is None:
            return 0.0
        return _chance(bout, _arm(bout, offer, Params()), Params()) or 0.0


def _arm(bout: Bout, offer: Offer, params: Params) -> Arm:
    return next(arm for arm in offers.arms(bout, params) if arm.key == offer.key)


def _offer(bout: Bout, arm: Arm, params: Params) -> Offer:
    hints = []
    if arm.extra_name:
        hints.append(arm.extra_name)
    elif arm.threat.label != arm.name and arm.threat is not threats.GUNS:
        hints.append(arm.threat.label)
    if arm.check.weapon:
        hints.append(f"Weapon:{arm.check.weapon}")
    if arm.threat.bypasses_stress and threats.struck(bout.target) == threats.PERSON:
        hints.append("Bypasses stress")
    return Offer(
        key=arm.key,
        name=arm.name,
        pool=arm.check.pool,
        hint=" · ".join(hints),
        chance=_chance(bout, arm, params),
        aboard=_is_aboard(bout, arm),
        refusal=_refusal(bout, arm),
        unusual=_is_unusual(bout, arm),
    )


def _is_aboard(bout: Bout, arm: Arm) -> bool:
    """Against a ship, the Play tab offers the extras' attacks too."""
    if bout.aboard is False and threats.struck(bout.target) == traits.STARSHIP:
        return False
    return arm.owner != tracks.SELF


def _is_unusual(bout: Bout, arm: Arm) -> bool:
    """An extra has match-ups of its own, and the one crossing of scales is a ship's guns."""
    if arm.owner != harm.owner_of(bout.attacker):
        return True
    if bout.attacker.part:
        return False
    struck = threats.struck(bout.target)
    if arm.threat is threats.GUNS:
        return struck == traits.SPIES
    return struck not in ("", threats.PERSON)


def _refusal(bout: Bout, arm: Arm) -> str:
    attacker = bout.attacker
    if harm.is_out(attacker):
        return f"{attacker.name} is taken out."
    if arm.is_out:
        return "That extra is taken out."
    if harm.is_out(bout.target):
        return f"{bout.target.name} is already taken out."
    return ""


def _chance(bout: Bout, arm: Arm, params: Params) -> float | None:
    """Of a hit, against the target's best defence. Every hit marks something, so it hurts."""
    check = arm.check
    if bout.target.body is None:
        if not offers.DEFENCE.given(params):
            return None
        return defences.chance_of_harm(check.rating - check.against, check.weapon, check.opposed)
    if harm.is_out(bout.target):
        return 0.0
    defence = defences.usual(bout.target, arm.threat)[0]
    return defences.chance_of_harm(check.rating - defence.rating, check.weapon, opposed=True)

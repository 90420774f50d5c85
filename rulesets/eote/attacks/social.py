"""A social check on a character whose talents resist it, as Nobody's Fool and Intimidating do."""

from dataclasses import dataclass, replace
from random import Random

from rulesets.core import Build
from rulesets.core.attacks import Attack, Bout, Offer, Question, Result, Taken
from rulesets.core.encounter import Foe
from rulesets.core.play import Outcome, Params
from rulesets.core.stat_lines import Field
from rulesets.eote.attacks import options, questions, shots, steps, symbols
from rulesets.eote.attacks.resolving import Resolution, dodge_rows, roll_row
from rulesets.eote.attacks.rolling import check_offer
from rulesets.eote.attacks.target import Target
from rulesets.eote.attacks.targets import in_play_of, is_ship, target_of
from rulesets.eote.encounter import stat_lines
from rulesets.eote.encounter.kinds import WAITING_DICE
from rulesets.eote.models.people import Skill
from rulesets.eote.play import making_checks
from rulesets.eote.play.check_subjects import Check
from rulesets.eote.play.hits import Defender
from rulesets.eote.play.roll_record import RollData, thrown
from rulesets.eote.play.state import Tray
from rulesets.eote.rules.dice import AVERAGE, DIFFICULTIES, Modifier, read_symbols
from rulesets.eote.rules.stats import CharacterStats, HeldTalent

_PREFIX = "social/"
_DIFFICULTY = Field(
    "social_difficulty", "A social check is", AVERAGE, options=tuple(enumerate(DIFFICULTIES))
)


@dataclass(frozen=True)
class Approach:
    """A check with one skill. `tray` is what would set it up on a sheet."""

    check: Check
    tray: Tray


def is_social(key: str) -> bool:
    return key.startswith(_PREFIX)


def _resisting(bout: Bout) -> list[HeldTalent]:
    body = bout.target.body
    if not isinstance(body, Build) or bout.attacker.body is None:
        return []
    if bout.aboard or is_ship(bout.target) or is_ship(bout.attacker):
        return []
    return [held for held in CharacterStats.of(body).talents.values() if held.talent.resists]


def _approaches(bout: Bout, params: Params) -> dict[str, Approach]:
    """By the offer's key. There are none at a target who resists no skill."""
    resisting = _resisting(bout)
    found = {}
    for skill in dict.fromkeys(skill for held in resisting for skill in held.talent.resists):
        approach = _approach(bout, skill, params)
        approach.check.modifiers += [
            Modifier(held.talent.name, "upgrade-difficulty", held.ranks)
            for held in resisting
            if skill in held.talent.resists and held.talent.activation == "passive"
        ]
        found[_PREFIX + skill] = approach
    return found


def _approach(bout: Bout, skill: str, params: Params) -> Approach:
    difficulty = _DIFFICULTY.read(params)
    tray = Tray(kind="skill", key=skill, difficulty=difficulty)
    body = bout.attacker.body
    if not isinstance(body, Foe):
        in_play = in_play_of(bout.fight, bout.attacker.id)
        tray, check = shots.with_options(in_play, tray, Defender(), params)
        return Approach(check, tray)
    content = bout.fight.rules.content
    name = content.of(Skill)[skill].name
    modifiers = [
        *stat_lines.skill_dice(content, body, name),
        Modifier(DIFFICULTIES[difficulty], "difficulty", difficulty),
        *options.extra_modifiers(params),
    ]
    return Approach(Check(name, modifiers=[one for one in modifiers if one.amount]), tray)


def fields(bout: Bout) -> list[Field]:
    approaches = _approaches(bout, Params()).values()
    if not approaches:
        return []
    switches = (switch for one in approaches for switch in one.check.switches)
    return [_DIFFICULTY, *map(options.switch_field, switches)]


def offers(bout: Bout, params: Params) -> list[Offer]:
    approaches = _approaches(bout, params).items()
    return [check_offer(key, one.check, "A talent resists it") for key, one in approaches]


def declare(bout: Bout, offer: Offer, params: Params, dice: Random) -> Taken:
    approach = _approaches(bout, params)[offer.key]
    check = approach.check
    record = RollData(label=check.label, skill=approach.tray.key)
    outcome = Outcome()
    stats: dict[str, int] = {}
    if isinstance(bout.attacker.body, Foe):
        stats = dict.fromkeys(WAITING_DICE, 0)
    else:
        in_play = in_play_of(bout.fight, bout.attacker.id)
        record = making_checks.unrolled(in_play, check, approach.tray)
        making_checks.pay(in_play, check, approach.tray)
        outcome = in_play.outcome()
    plan = steps.Declared(
        record=record.but(refereed=True, aimed=True),
        dice=tuple((one.label, one.effect, one.amount) for one in check.modifiers),
    )
    if questions.answers_to(target_of(bout.fight, bout.target), plan):
        read_symbols(params.real, check.pool)
        plan = plan.but(real=params.real)
    else:
        outcome = replace(outcome, roll=thrown(plan.record, check.pool, params, dice).rolled())
    return Taken(outcome=outcome, data=plan.model_dump(mode="json"), stats=stats)


def resolve(bout: Bout, attack: Attack) -> Question | Result:
    target = target_of(bout.fight, bout.target)
    rows = list(dodge_rows(bout, attack))
    data = steps.roll_of(attack)
    if data is None:
        question = questions.ask_to_dodge(bout, attack, target)
        return question or replace(questions.ask_to_roll(bout, attack), rows=rows)
    rows.append(roll_row(bout, data))
    if question := symbols.ask(bout, attack):
        return replace(question, rows=rows)
    resolution = Resolution(bout, attack, target or Target(Defender()))
    resolution.rows += rows
    resolution.main.purchases(steps.purchase(attack, data).keys)
    succeeded = data.net.succeeded
    return resolution.result("It works" if succeeded else "It does not work", hit=succeeded)

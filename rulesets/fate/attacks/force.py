"""Force effects that are used on someone: a hit, a push, or both, on a target or on whole zones.

A sheet passes its Will roll on the Force tab, and then has one more way to attack. A stat line
rolls Will as the attack's first step.
"""

from dataclasses import replace

from rulesets.core import Build
from rulesets.core.attacks import Bout, Participant
from rulesets.core.bystanders import bystanders, tick_fields, ticked
from rulesets.core.encounter import Foe
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field
from rulesets.fate.attacks import threats
from rulesets.fate.attacks.arms import Arm
from rulesets.fate.attacks.threats import PERSON, Threat
from rulesets.fate.encounter import stat_lines
from rulesets.fate.play import checks, force_effects
from rulesets.fate.play.state import ForceEffect, state_of
from rulesets.fate.rules.traits import SPIES

KEY = "force:effect"  # of a sheet's offer
_IN_THE_ZONE = "zone"
_MIND = Field("mind", "The Force strikes the mind", tick=True, once=True)
_MOVES = Field("moves", "Zones that the Force moves them", high=10, once=True)
_ZONES = Field("zones", "Whole zones that it covers", high=10, once=True)


def options(bout: Bout) -> list[Field]:
    """Those of the attacker's Force effect, if they have one to use."""
    body = bout.attacker.body
    if isinstance(body, Foe):
        if all(weapon.stats.get("threat") != threats.FORCE.number for weapon in body.weapons):
            return []
        return [_MOVES, _ZONES, _MIND, *_ticks(bout)]
    effect = _ready(bout)
    if effect is None:
        return []
    found = [] if force_effects.only_pushes(effect) else [_MIND]
    return [*found, *_ticks(bout)] if effect.zones else found


def _ticks(bout: Bout) -> list[Field]:
    return tick_fields(_IN_THE_ZONE, "Also in the zone", _within_reach(bout))


def _within_reach(bout: Bout) -> list[Participant]:
    """A typed target's fellows are typed too, so the attack's total serves for them all."""
    if bout.target.body is None:
        return []
    return [one for one in bystanders(bout) if threats.struck(one) != SPIES]


def _ready(bout: Bout) -> ForceEffect | None:
    build = bout.attacker.body
    if not isinstance(build, Build) or bout.attacker.part or not build.play.get("casting"):
        return None
    if threats.struck(bout.target) == SPIES:
        return None
    return force_effects.ready_to_aim(build, state_of(build))


def of_sheet(bout: Bout, build: Build, params: Params) -> list[Arm]:
    effect = _ready(bout)
    if effect is None:
        return []
    check = checks.plain(build, state_of(build), effect.skill).but(weapon=effect.weapon)
    arm = Arm(
        key=KEY,
        name=force_effects.name_of(build, effect),
        check=check,
        threat=_threat(bout, effect, params),
        effect=effect,
        others=ticked(_IN_THE_ZONE, _within_reach(bout), params) if effect.zones else (),
    )
    return [arm]


def of_stat_line(bout: Bout, foe: Foe, arm: Arm, params: Params) -> Arm:
    """A weapon of the Force's kind, whose difficulty adds up as a sheet's does."""
    others = ticked(_IN_THE_ZONE, _within_reach(bout), params)
    effect = ForceEffect(
        weapon=min(arm.check.weapon, force_effects.PARTS["weapon"].most),
        movement=_MOVES.read(params),
        zones=max(_ZONES.read(params), int(bool(others))),
    )
    difficulty = force_effects.difficulty(effect).shown
    return replace(
        arm,
        check=arm.check.but(weapon=effect.weapon),
        threat=_threat(bout, effect, params),
        effect=effect,
        will=stat_lines.will_check(foe).but(against=difficulty, purpose="strike"),
        others=others,
    )


def _threat(bout: Bout, effect: ForceEffect, params: Params) -> Threat:
    has_a_mind = threats.struck(bout.target) in ("", PERSON)
    if _MIND.read(params) and has_a_mind and not force_effects.only_pushes(effect):
        return threats.MIND
    return threats.FORCE

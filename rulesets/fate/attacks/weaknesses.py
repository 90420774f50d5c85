"""The free invokes that a sheet's opponents hold: on its consequences, and on Drained.

They are options of an attack on that sheet. `free_invokes` has those spent after a roll.
"""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from rulesets.core import Build
from rulesets.core.attacks import Bout, Participant, Taken
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field
from rulesets.fate.attacks import harm
from rulesets.fate.attacks.arms import Arm
from rulesets.fate.attacks.steps import Weakness
from rulesets.fate.play import invokes
from rulesets.fate.play.invokes import Aspect
from rulesets.fate.play.state import state_of
from rulesets.fate.play.tracks import DARK_SIDE, SELF


def _on_offer(bout: Bout) -> list[Aspect]:
    target = bout.target
    if target.side == bout.attacker.side or (target.secret and not bout.fight.as_gm):
        return []
    return of(target)


def of(target: Participant) -> list[Aspect]:
    build = target.body
    if not isinstance(build, Build):
        return []
    if not (build.play.get("invokes") or build.play.get("consequences")):
        return []
    owners = (harm.owner_of(target),) if target.part else (SELF, DARK_SIDE)
    every = invokes.every_aspect(build, state_of(build)).values()
    return [one for one in every if one.hostile and one.free and one.owner in owners]


def _field(aspect: Aspect) -> Field:
    """It is named after its aspect, so that a page which is behind cannot spend another."""
    several = aspect.free > 1
    return Field(
        name=f"weakness-{crc32(aspect.key.encode())}",
        label=f"{aspect.text}, up to {aspect.free}" if several else aspect.text,
        high=aspect.free,
        tick=not several,
        once=True,
        group="Free invokes against them, for +2 each",
    )


def options(bout: Bout) -> list[Field]:
    return [_field(aspect) for aspect in _on_offer(bout)]


def chosen(bout: Bout, params: Params) -> list[Weakness]:
    counts = [(aspect, _field(aspect).read(params)) for aspect in _on_offer(bout)]
    return [Weakness(key=one.key, text=one.text, count=count) for one, count in counts if count]


def added(arm: Arm, weaknesses: Sequence[Weakness]) -> Arm:
    check = arm.check
    for one in weaknesses:
        check = check.plus(one.text, one.bonus)
    return replace(arm, check=check, weaknesses=weaknesses)


def spent(bout: Bout, weaknesses: Sequence[Weakness], taken: Taken) -> Taken:
    """The step that makes the attack's roll, which also takes the invokes off the target."""
    build = bout.target.body
    if not weaknesses or not isinstance(build, Build):
        return taken
    state = state_of(build)
    held = invokes.every_aspect(build, state)
    for one in weaknesses:
        if aspect := held.get(one.key):
            state = invokes.with_free(state, aspect, max(aspect.free - one.count, 0))
    others = {**taken.outcome.others, bout.target.id: state}
    return replace(taken, outcome=replace(taken.outcome, others=others))

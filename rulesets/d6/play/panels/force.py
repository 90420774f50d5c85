"""What the Force tab shows, under each of the three systems."""

from math import prod
from typing import Any

from rulesets.core import Build, Value
from rulesets.core.play import Scene
from rulesets.d6.models import ForceAttribute, ForceSkill
from rulesets.d6.play import plans, pools
from rulesets.d6.play.checks import pool_chance
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.panels.lines import PoolLine, at_work, trait_line
from rulesets.d6.play.panels.roll import ladder_odds
from rulesets.d6.play.panels.strip import strip
from rulesets.d6.play.plans import Procedure, current_procedure
from rulesets.d6.play.power_effects import effect_of
from rulesets.d6.play.powers import SHAREABLE, Casting, targets_for, trained_powers, uses_of
from rulesets.d6.play.state import PowerForm
from rulesets.d6.play.tafs import (
    CONCENTRATION,
    discipline_roll,
    grace_check_due,
    ingenuity_pool,
    subconscious_refusal,
    unlearnt,
)
from rulesets.d6.rules import totals


def force_traits(build: Build) -> list[str]:
    """The Force attributes and skills that can be rolled, each attribute before its skills."""
    skills = [skill.id for skill in build.content.of(ForceSkill).values()]
    ordered = []
    for parent in ("", *(entry.id for entry in build.content.of(ForceAttribute).values())):
        ordered += [parent, *(s for s in skills if totals.parent_of(build, s) == parent)]
    return [trait for trait in ordered if trait and totals.can_roll(build, trait)]


def force(scene: Scene) -> dict[str, Any]:
    in_play = InPlay.at(scene)
    style = totals.force_style(in_play.build)
    shared = strip(in_play) | {
        "style": style,
        "traits": [trait_line(in_play, trait) for trait in force_traits(in_play.build)],
        "effects": at_work(in_play),
    }
    if style == "attribute":
        return shared | _attribute(in_play)
    return shared | _planned(in_play) | (_tafs(in_play) if style == "tafs" else {})


def _attribute(in_play: InPlay) -> dict[str, Any]:
    build, form = in_play.build, in_play.state.power_form
    trained = trained_powers(build)
    if trained and all(power.key != form.power for power in trained):
        form = PowerForm(power=trained[0].key)
    expanded = list(totals.expanded_powers(build))
    return {
        "powers": [
            {
                "power": power,
                "pool": pools.trait_pool(in_play, power.id),
                "expansions": [e.name for e in expanded if e.power == power.key],
            }
            for power in trained
        ],
        "form": _form(Casting.of(in_play, form)) if trained else None,
        "up": sum(effect.up for effect in in_play.state.effects),
        "limit": totals.powers_up(build),
        "skills": targets_for(build, "concentration")
        if in_play.state.effect("concentration")
        else (),
    }


def _form(casting: Casting) -> dict[str, Any]:
    build, pool, against = casting.in_play.build, casting.pool, casting.against
    return {
        "casting": casting,
        "uses": uses_of(build, casting.power),
        "dials": [(dial, casting.setting(dial)) for dial in casting.use.dials],
        "dice": Value("", "Dice to roll", pool.code, pool.terms),
        "difficulty": Value("", "Difficulty", against.difficulty, against.terms),
        "lasts": casting.can_keep_up or effect_of(casting, 0) is not None,
        "shareable": casting.use.effect in SHAREABLE,
        "chance": pool_chance(build, pool, against.difficulty),
        "ladder": ladder_odds(against.ladder, lambda total: pool_chance(build, pool, total)),
    }


def _planned(in_play: InPlay) -> dict[str, Any]:
    procedure, methods = current_procedure(in_play), plans.methods_for(in_play)
    plan, steps = procedure.plan, []
    for place, step in enumerate(procedure.steps):
        needed = step.against.difficulty
        given = plans.gm_difficulty(in_play, step.power, step.setting.rpartition(":")[2])
        made = plan.passed[place] if place < len(plan.passed) else None
        steps.append(
            {
                "step": step,
                "chance": pool_chance(in_play.build, step.pool, needed),
                "given": given,
                "raised": bool(step.setting) and given != needed,
                "status": "next" if place == len(plan.passed) else _STATUS[made],
            }
        )
    return {
        "known": [(p, p.key in plan.powers) for p in plans.known_powers(in_play).values()],
        "methods": [(key, name) for key, (name, _) in methods.items()],
        "method_help": methods.get(plan.method, ("", ""))[1],
        "procedure": procedure,
        "steps": steps,
        "overall": overall_chance(procedure),
        "keepable": (all if procedure.melds else any)(p.kept_up for p in procedure.powers),
    }


_STATUS = {True: "passed", False: "failed", None: "later"}


def overall_chance(procedure: Procedure) -> float:
    """That every power still in hand works. A failed snap check only slows them."""
    in_play, plan = procedure.in_play, procedure.plan
    left = procedure.steps[len(plan.passed) :]
    chances = [pool_chance(in_play.build, step.pool, step.against.difficulty) for step in left]
    if plan.method != "snap" or plan.passed or not chances:
        return prod(chances)
    slowed = overall_chance(Procedure(in_play, plan.but(passed=(False,))))
    return prod(chances) + (1 - chances[0]) * slowed


def _tafs(in_play: InPlay) -> dict[str, Any]:
    build = in_play.build
    found: dict[str, Any] = {
        "limit": totals.subconscious_powers(build),
        "up": sum(len(e.powers) for e in in_play.state.effects if e.subconscious),
        "effects": [held | _discipline(in_play, held) for held in at_work(in_play)],
    }
    if totals.can_roll(build, plans.GRACE):
        found |= {
            "ingenuity": _ingenuity(in_play),
            "unlearnt": sorted(unlearnt(in_play).values()),
            "engineered": [
                (made, _grace(in_play, *grace_check_due(made))) for made in in_play.state.engineered
            ],
        }
    return found


def _ingenuity(in_play: InPlay) -> list[PoolLine]:
    needed = in_play.state.ingenuity_difficulty
    rolled = [(name, ingenuity_pool(in_play, n)) for n, name in enumerate(CONCENTRATION)]
    return [
        PoolLine(p, needed, pool_chance(in_play.build, p, needed), name=name) for name, p in rolled
    ]


def _grace(in_play: InPlay, when: str, needed: int) -> PoolLine:
    pool = pools.trait_pool(in_play, plans.GRACE)
    return PoolLine(pool, needed, pool_chance(in_play.build, pool, needed), name=when)


def _discipline(in_play: InPlay, held: dict[str, Any]) -> dict[str, Any]:
    effect = held["effect"]
    if effect.subconscious or not effect.up:
        return {}
    if reason := subconscious_refusal(in_play, effect):
        return {"refusal": reason}
    pool, (needed, _, _) = discipline_roll(in_play, effect)
    return {"discipline": PoolLine(pool, needed, pool_chance(in_play.build, pool, needed))}

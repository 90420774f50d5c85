"""Spending a Character Point on a roll: take back what it settled, add a die, and settle again."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from rulesets.core import BadInput, Build
from rulesets.core.overruling import Breach
from rulesets.core.play import Outcome, Params, Scene, State
from rulesets.d6.play.checks import Check
from rulesets.d6.play.settling import SELF, Settle, build_at, conclude, with_states
from rulesets.d6.play.state import PlayState, state_of
from rulesets.d6.rules import dice


def cp_refusal(check: Check, build: Build) -> str:
    """Why no further CP can go on this roll, whatever the GM says."""
    is_final = check.purpose == "knockout" or "follow" in check.context
    if check.cp_limit == 0 and (is_final or build.kind == "ship"):
        return "Character Points cannot be spent on this roll."
    if build.balances.get("cp", 0) < 1:
        return "You have no Character Points free to spend."
    return ""


def cp_breaches(check: Check, build: Build) -> list[Breach]:
    found = []
    state = state_of(build)
    if check.doubled or (isinstance(state, PlayState) and state.force_point):
        found.append(Breach("One kind of point", "CP cannot be mixed with a Force Point."))
    if check.cp_limit == 0:
        found.append(Breach("No CP on this roll", "Character Points cannot be spent on it."))
    elif len(check.throw.extra) >= check.cp_limit:
        found.append(Breach("CP limit", f"This roll has had its limit of {check.cp_limit} CP."))
    return found


def add_cp_die(
    scene: Scene, params: Params, source: Random, settlers: Mapping[str, Settle]
) -> Outcome:
    """Add a die to the scene's roll, and settle it again from the states before it."""
    if scene.roll is None:
        raise BadInput("Roll first, then spend a Character Point on that roll.")
    check = Check.model_validate(scene.roll.data)
    if reason := cp_refusal(check, scene.build):
        raise BadInput(reason)
    scene.overruling.refuse_any(cp_breaches(check, scene.build))
    die = _cp_die(params, source)
    raised = check.but(throw=check.throw.with_extra(die), real=check.real or bool(params.real))
    earlier = {who: _reverted(scene, who, fields) for who, fields in check.changes.items()}
    outcome = conclude(with_states(scene, earlier), raised, settlers[check.purpose])
    cost = 1 - outcome.amounts.get("cp", 0) - check.cost
    if cost > scene.build.balances.get("cp", 0):
        raise BadInput("That takes 2 CP: one for the die, and one to keep the power up.")
    return replace(
        outcome,
        state=outcome.state or earlier.get(SELF),
        others={who: state for who, state in earlier.items() if who != SELF} | dict(outcome.others),
        note=f"Spent {cost} CP on {check.label}.",
        amounts={"cp": -cost},
        amends=True,
    )


def _cp_die(params: Params, source: Random) -> tuple[int, ...]:
    if params.real:
        return dice.read_real_die(params.real)
    return dice.exploding(source)


def _reverted(scene: Scene, who: str, fields: Mapping[str, tuple[Any, Any]]) -> State:
    state = state_of(build_at(scene, who))
    now = state.model_dump(mode="json")
    if any(now[name] != after for name, (_, after) in fields.items()):
        raise BadInput("What that roll changed has changed again, so it is too late to add a CP.")
    return type(state).model_validate(now | {name: old for name, (old, _) in fields.items()})

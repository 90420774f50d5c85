"""Applying a roll's result, and noting what it changed so that it can be settled again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rulesets.core import BadInput, Build
from rulesets.core.play import Outcome, Rolled, Scene, State
from rulesets.d6.play.checks import Check, FollowUp, faces_of
from rulesets.d6.play.state import state_of

SELF = ""  # stands for the roller among the ids of the characters that a roll changes


@dataclass(frozen=True)
class Settlement:
    """What a roll leads to: words for the log, new `states` by character id, and a `cost` in CP.

    If `verdict` is None, the log says whether the roll succeeded.
    """

    verdict: str | None = None
    lines: Sequence[str] = ()
    states: Mapping[str, State] = field(default_factory=dict)
    follow: Sequence[FollowUp] = ()
    cost: int = 0


Settle = Callable[[Scene, Check], Settlement]


def settle_plain(scene: Scene, check: Check) -> Settlement:
    """Nothing changes, though `context` may offer what to do after a success."""
    if not check.success:
        return Settlement()
    offered = check.context.get("follow", ())
    return Settlement(follow=[FollowUp.model_validate(button) for button in offered])


def conclude(scene: Scene, check: Check, settle: Settle, start: State | None = None) -> Outcome:
    """Settle a roll. `start` is the state after what rolling used up, which no CP gives back."""
    if start is not None:
        scene = with_states(scene, {SELF: start})
    result = settle(scene, check)
    settled = check.but(
        verdict=_verdict(check) if result.verdict is None else result.verdict,
        lines=tuple(result.lines),
        follow=tuple(result.follow),
        changes={who: _changes(scene, who, new) for who, new in result.states.items()},
        cost=result.cost,
    )
    return Outcome(
        state=result.states.get(SELF, start),
        others={who: state for who, state in result.states.items() if who != SELF},
        amounts={"cp": -result.cost} if result.cost else {},
        roll=_logged(settled),
    )


def build_at(scene: Scene, who: str) -> Build:
    if who == SELF:
        return scene.build
    if who not in scene.others:
        raise BadInput("That character or ship is no longer within reach.")
    return scene.others[who]


def with_states(scene: Scene, states: Mapping[str, State]) -> Scene:
    builds = {
        who: replace(build_at(scene, who), play=state.model_dump(mode="json"))
        for who, state in states.items()
    }
    return replace(scene, build=builds.pop(SELF, scene.build), others={**scene.others, **builds})


def _changes(scene: Scene, who: str, state: State) -> dict[str, tuple[Any, Any]]:
    before = state_of(build_at(scene, who)).model_dump(mode="json")
    after = state.model_dump(mode="json")
    return {name: (before[name], after[name]) for name in after if before[name] != after[name]}


def _verdict(check: Check) -> str:
    if check.difficulty is None:
        return ""
    if not check.success:
        return f"Failed by {-check.margin}"
    if check.margin:
        return f"Success by {check.margin}"
    return "Success"


def _logged(check: Check) -> Rolled:
    summary = str(check.total)
    if check.verdict:
        summary += f": {check.verdict}"
    return Rolled(
        label=check.label,
        summary=summary,
        detail=_detail(check),
        data=check.model_dump(mode="json"),
        real=check.real,
    )


def _detail(check: Check) -> str:
    rolled = check.code
    if check.difficulty is not None:
        rolled += f" against {check.difficulty}"
    return f"{rolled}: {faces_of(check)}"

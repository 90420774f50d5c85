"""Making a roll and applying its result.

An action calls `throw`, then `conclude` with a function that settles the roll. Spending a
Character Point afterwards takes back what was settled, adds a die, and settles it again.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pydantic import Field

from rulesets.core import BadInput, Build, Term
from rulesets.core.overruling import Breach
from rulesets.core.play import Outcome, Params, Rolled, Scene, State
from rulesets.core.text import counted
from rulesets.d6.options import options_of
from rulesets.d6.play.pools import Pool
from rulesets.d6.play.state import PlayState, state_of
from rulesets.d6.rules import dice
from rulesets.d6.rules.codes import DIE
from rulesets.d6.rules.levels import band_of

SELF = ""  # stands for the roller among the ids of the characters that a roll changes

_PLAIN = ("dark-side", "dying", "knockout")  # the purposes of rolls that have no wild die

Rung = tuple[int, str]  # the lowest total that gives a result, and the result


class FollowUp(State):
    """A button under a roll, for the action that usually comes next."""

    label: str
    action: str
    fields: dict[str, str] = Field(default_factory=dict)

    @property
    def query(self) -> str:
        return urlencode({"action": self.action, **self.fields})


class Check(State):
    """A roll as the log keeps it. Field names are permanent.

    `purpose` names what settles it, from `context`. `changes` holds, for each character, the
    state fields that settling changed, before and after; `cost` is the CP that settling took.
    """

    label: str
    code: str
    pips: int
    flat: int = 0
    wild_one: str = "count"
    terms: tuple[Term, ...] = ()
    throw: dice.Throw
    real: bool = False
    difficulty: int | None = None
    difficulty_terms: tuple[Term, ...] = ()
    ladder: tuple[Rung, ...] = ()
    reminders: tuple[str, ...] = ()
    cp_limit: int = 0
    doubled: bool = False
    purpose: str = "plain"
    context: dict[str, Any] = Field(default_factory=dict)
    verdict: str = ""
    lines: tuple[str, ...] = ()
    follow: tuple[FollowUp, ...] = ()
    changes: dict[str, dict[str, tuple[Any, Any]]] = Field(default_factory=dict)
    cost: int = 0

    @property
    def total(self) -> int:
        return self.throw.total

    @property
    def margin(self) -> int:
        return self.total - (self.difficulty or 0)

    @property
    def success(self) -> bool:
        return self.margin >= 0

    @property
    def damage_resisted(self) -> int:
        """For a roll against damage, which has to be beaten."""
        return (self.difficulty or 1) - 1

    @property
    def rung(self) -> int | None:
        """The place on the ladder that the total reached."""
        reached = [place for place, (needed, _) in enumerate(self.ladder) if self.total >= needed]
        return max(reached, default=None)

    @property
    def is_plain(self) -> bool:
        return self.purpose in _PLAIN

    def chance(self, total: int) -> float:
        if self.is_plain:
            return dice.plain_chance(self.pips // DIE, total)
        return dice.chance(self.pips, total - self.flat, self.wild_one)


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


class Against(NamedTuple):
    """A difficulty with its working, and the results that higher totals reach."""

    difficulty: int
    terms: tuple[Term, ...] = ()
    ladder: tuple[Rung, ...] = ()


def pool_chance(build: Build, pool: Pool, difficulty: int) -> float:
    return dice.chance(pool.pips, difficulty - pool.flat, options_of(build).wild_one)


def against_number(label: str, needed: int) -> Against:
    """A difficulty with one line of working, which names its level."""
    return Against(needed, (Term(label, needed, band_of(needed)),))


def throw(
    scene: Scene,
    params: Params,
    source: Random,
    pool: Pool,
    *,
    against: Against | None = None,
    purpose: str = "plain",
    **context: Any,
) -> Check:
    """Roll the pool, or read the player's own dice."""
    wild_one = options_of(scene.build).wild_one
    if params.real:
        fell = dice.read_real(params.real, pool.pips, wild_one)
    else:
        fell = dice.roll(pool.pips, wild_one, source)
    check = Check(
        label=pool.label,
        code=pool.code,
        pips=pool.pips,
        flat=pool.flat,
        wild_one=wild_one,
        terms=pool.terms,
        throw=fell.but(pips=fell.pips + pool.flat),
        real=bool(params.real),
        reminders=pool.reminders,
        cp_limit=pool.cp_limit,
        doubled=pool.doubled,
        purpose=purpose,
        context=context,
    )
    if against is None:
        return check
    return check.but(
        difficulty=against.difficulty, difficulty_terms=against.terms, ladder=against.ladder
    )


def throw_plain(label: str, count: int, params: Params, source: Random, purpose: str) -> Check:
    """Roll dice that nothing modifies and of which none is wild, or read the player's own."""
    if params.real:
        fell = dice.read_real_plain(params.real, count)
    else:
        fell = dice.Throw(plain=tuple(source.randint(1, 6) for _ in range(count)))
    return Check(
        label=label,
        code=f"{count}D",
        pips=count * DIE,
        terms=(Term("With no wild die", f"{count}D"),),
        throw=fell,
        real=bool(params.real),
        purpose=purpose,
    )


def settle_plain(scene: Scene, check: Check) -> Settlement:
    """Nothing changes, though `context` may offer what to do after a success."""
    if not check.success:
        return Settlement()
    offered = check.context.get("follow", ())
    return Settlement(follow=[FollowUp.model_validate(button) for button in offered])


def conclude(scene: Scene, check: Check, settle: Settle, start: State | None = None) -> Outcome:
    """Settle a roll. `start` is the state after what rolling used up, which no CP gives back."""
    if start is not None:
        scene = _with_states(scene, {SELF: start})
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
    outcome = conclude(_with_states(scene, earlier), raised, settlers[check.purpose])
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


def build_at(scene: Scene, who: str) -> Build:
    if who == SELF:
        return scene.build
    if who not in scene.others:
        raise BadInput("That character or ship is no longer within reach.")
    return scene.others[who]


def _with_states(scene: Scene, states: Mapping[str, State]) -> Scene:
    builds = {
        who: replace(build_at(scene, who), play=state.model_dump(mode="json"))
        for who, state in states.items()
    }
    return replace(scene, build=builds.pop(SELF, scene.build), others={**scene.others, **builds})


def _changes(scene: Scene, who: str, state: State) -> dict[str, tuple[Any, Any]]:
    before = state_of(build_at(scene, who)).model_dump(mode="json")
    after = state.model_dump(mode="json")
    return {name: (before[name], after[name]) for name in after if before[name] != after[name]}


def _reverted(scene: Scene, who: str, fields: Mapping[str, tuple[Any, Any]]) -> State:
    state = state_of(build_at(scene, who))
    now = state.model_dump(mode="json")
    if any(now[name] != after for name, (_, after) in fields.items()):
        raise BadInput("What that roll changed has changed again, so it is too late to add a CP.")
    return type(state).model_validate(now | {name: old for name, (old, _) in fields.items()})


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


def faces_of(check: Check) -> str:
    """The dice as they fell, in words."""
    fell = check.throw
    parts = []
    if fell.told is not None:
        parts.append(f"total {fell.told}")
    if fell.wild:
        parts.append("wild " + "+".join(map(str, fell.wild)))
    if fell.plain:
        parts.append(" ".join(map(str, fell.plain)))
    if fell.pips and fell.told is None:
        parts.append(f"+{fell.pips}")
    if fell.extra:
        bought = " ".join("+".join(map(str, die)) for die in fell.extra)
        parts.append(f"{counted(len(fell.extra), 'CP', 'CP')} for {bought}")
    if fell.wild_one:
        parts.append("1 and highest dropped" if fell.drops else "complication")
    return ", ".join(parts) or "no dice"

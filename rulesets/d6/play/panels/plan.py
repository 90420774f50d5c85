"""What the Force tab shows of a plan: each power's form, and each roll with its odds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod

from rulesets.core import Value
from rulesets.d6.play.checks import pool_chance
from rulesets.d6.play.classic.attempts import Attempt
from rulesets.d6.play.classic.plans import PlanStep, Procedure
from rulesets.d6.play.panels.roll import LadderRow, ladder_odds
from rulesets.d6.play.power_tables import Dial


@dataclass(frozen=True)
class DialField:
    """A field of the power form: a drop-down if the dial has options, or else a count."""

    dial: Dial
    setting: int

    @property
    def options(self) -> list[tuple[str, str]]:
        found = []
        for place, (name, added) in enumerate(self.dial.options):
            label = f"{name} (+{added})" if added else name
            found.append((str(place), label))
        return found


@dataclass(frozen=True, kw_only=True)
class SetupForm:
    """What one power of the plan asks. `traits` has each field's name and choice."""

    attempt: Attempt
    dials: Sequence[DialField]
    traits: Sequence[tuple[str, str]]
    allies: Sequence[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class StepLine:
    """A roll of the plan. `given` is the GM's difficulty, if any, in place of the `book`'s."""

    step: PlanStep
    chance: float
    difficulty: Value
    book: int
    given: int
    ladder: Sequence[LadderRow]
    status: str


def setup_forms(procedure: Procedure) -> list[SetupForm]:
    found = []
    for power in procedure.to_activate:
        attempt = procedure.attempts[power.key]
        reading = attempt.reading
        allies = [(who, build.name) for who, build in attempt.party.items()]
        if power.entry.helps == "ally":
            allies.insert(0, ("", "Someone with no sheet here"))
        form = SetupForm(
            attempt=attempt,
            dials=[DialField(dial, reading.setting(dial)) for dial in reading.dials],
            traits=[(f"trait-{place}", trait) for place, trait in enumerate(attempt.traits)],
            allies=[] if power.entry.helps == "self" else allies,
        )
        if form.dials or form.traits or form.allies:
            found.append(form)
    return found


def step_line(procedure: Procedure, place: int) -> StepLine:
    build = procedure.in_play.build
    step = procedure.steps[place]
    against = step.against
    attempt = procedure.attempts.get(step.power)
    return StepLine(
        step=step,
        chance=pool_chance(build, step.pool, against.difficulty),
        difficulty=Value("", "Difficulty", against.difficulty, against.terms),
        book=attempt.by_the_book[step.skill].difficulty if attempt else against.difficulty,
        given=attempt.given(step.skill) if attempt else 0,
        ladder=ladder_odds(against.ladder, lambda total: pool_chance(build, step.pool, total)),
        status=_status(procedure.plan.passed, place),
    )


def _status(passed: Sequence[bool], place: int) -> str:
    if place > len(passed):
        return "later"
    if place == len(passed):
        return "next"
    return "passed" if passed[place] else "failed"


def overall_chance(procedure: Procedure) -> float:
    """The chance that every power still to roll works. A failed snap check only slows them."""
    in_play = procedure.in_play
    plan = procedure.plan
    left = procedure.steps[len(plan.passed) :]
    chances = [pool_chance(in_play.build, step.pool, step.against.difficulty) for step in left]
    if plan.method != "snap" or plan.passed or not chances:
        return prod(chances)
    slowed = overall_chance(replace(procedure, plan=plan.but(passed=(False,))))
    return prod(chances) + (1 - chances[0]) * slowed

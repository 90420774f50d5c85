"""The builder's steps, and what each says to a new character and in an advance."""

from dataclasses import replace

from rulesets.core.choices import Bench, Step
from rulesets.core.steps import StepRow
from rulesets.core.text import counted
from rulesets.fate.builder.allowance import may_change, may_raise
from rulesets.fate.builder.sections import aspects, extras, skills, stunts
from rulesets.fate.rules import creation, ladder, shape, traits, values


def _describe_aspects(bench: Bench, step: Step) -> Step | None:
    if bench.advancing:
        return _for_a_change(bench, step, "Your change can rename one aspect. Type over it.")
    count = creation.aspect_count(bench.build)
    return replace(
        step,
        intro="Five phrases that make you who you are. The best ones can help you and hurt you.",
        status=f"{count} of {creation.ASPECTS}",
        done=count == creation.ASPECTS,
    )


def _describe_skills(bench: Bench, step: Step) -> Step:
    if bench.advancing:
        nothing = "There is nothing to spend until the GM awards a milestone."
        return replace(step, intro=_what_skills_can_do(bench) or nothing)
    build = bench.build
    count = len(traits.ratings(build, traits.OWN))
    if build.as_is:
        intro = "Give each skill its rating."
        done = count > 0
    else:
        intro = "One Great skill, two Good, three Fair and four Average."
        done = not any(shape.pyramid_problems(build))
    return replace(step, intro=intro, status=f"{count} placed", done=done)


def _describe_extras(bench: Bench, step: Step) -> Step | None:
    if bench.advancing:
        intro = _what_skills_can_do(bench)
        if not intro:
            return None
        if may_raise(bench):
            intro += " It can also start a new extra."
        return replace(step, title="Extras", intro=intro)
    build = bench.build
    names = ", ".join(extra.name for extra in traits.extras(build))
    if build.as_is:
        intro = "Choose any extras, and rate their skills."
        done = bool(names)
    else:
        intro = "Choose one extra, tied to your high concept or trouble, and spend 6 points on it."
        done = bool(names) and creation.extra_points(build) == creation.EXTRA_POINTS
    return replace(step, intro=intro, status=names or "None yet", done=done)


def _describe_stunts(bench: Bench, step: Step) -> Step | None:
    if bench.advancing:
        intro = "Your change can add a stunt, or exchange one: untick the old and choose the new."
        return _for_a_change(bench, step, intro)
    count = values.stunt_count(bench.build)
    return replace(
        step,
        intro="Three stunts are free. Each one after that costs a point of refresh.",
        status=f"{counted(count, 'stunt')}, refresh {values.refresh(bench.build).shown}",
        done=count >= values.FREE_STUNTS,
    )


def _for_a_change(bench: Bench, step: Step, intro: str) -> Step | None:
    """A step that an advance offers only while there is a change to spend."""
    return replace(step, intro=intro) if may_change(bench) else None


def _what_skills_can_do(bench: Bench) -> str:
    """What an advance may do to skills. It is empty if there is nothing to spend."""
    sentences = []
    if may_change(bench):
        sentences.append("Your change can swap two ratings, or replace an Average skill.")
    if may_raise(bench):
        cap = ladder.rated(values.cap(bench.build))
        sentences.append(f"A skill point raises a skill one step, as far as {cap}.")
    return " ".join(sentences)


STEPS = (
    StepRow(
        Step("aspects", "Aspects", kinds=("aspect",)),
        sections=aspects.sections,
        describe=_describe_aspects,
    ),
    StepRow(
        Step("skills", "Skills", kinds=("skill",), chances=True),
        sections=skills.sections,
        describe=_describe_skills,
    ),
    StepRow(
        Step(
            "extras", "Extra", kinds=("extra", "extra-skill", "extra-aspect", "stat"), chances=True
        ),
        sections=extras.sections,
        describe=_describe_extras,
    ),
    StepRow(
        Step("stunts", "Stunts", kinds=("stunt", "stunt-bonus")),
        sections=stunts.sections,
        describe=_describe_stunts,
    ),
)
ADVANCE_ORDER = ("skills", "extras", "stunts", "aspects")

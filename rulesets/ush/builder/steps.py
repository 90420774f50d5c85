"""The builder's steps. One that has nothing to offer this character is left out."""

from dataclasses import replace

from rulesets.core.choices import Bench, Step
from rulesets.core.steps import StepRow
from rulesets.ush.builder.sections import merits, powers, ratings, schticks, ships, templates
from rulesets.ush.rules import traits
from rulesets.ush.rules.creation import allowances
from rulesets.ush.rules.legality import has_merit

_DEFAULT_NUMBERS = (
    "The game's own templates and prices are lost, so these numbers are Holosheet's defaults. "
    "A GM can change them, and add templates."
)
_DEFAULT_PRICES = "XP prices are Holosheet's defaults unless your GM has changed them."


def _with_progress(bench: Bench, step: Step) -> Step:
    """The step, with how much of its budgets is spent. An advance gets a word on prices."""
    if bench.advancing:
        return replace(step, intro=f"{step.intro} {_DEFAULT_PRICES}")
    if bench.build.as_is:
        return step
    budgets = [budget for budget in allowances(bench.build) if budget.kind in step.kinds]
    if not budgets:
        return step
    spent = sum(budget.spent for budget in budgets)
    total = sum(budget.total for budget in budgets)
    done = not any(budget.left for budget in budgets)
    return replace(step, status=f"{spent} of {total}", done=done)


def _describe_template(bench: Bench, step: Step) -> Step | None:
    if bench.advancing:
        return None
    build = bench.build
    template = traits.template_of(build)
    if template is None:
        return step
    lacks_side = template.force and not build.keys("side")
    return replace(step, status=traits.subtitle(build), done=not lacks_side)


def _describe_merits(bench: Bench, step: Step) -> Step | None:
    if bench.advancing:
        return None
    return _with_progress(bench, step)


def _describe_powers(bench: Bench, step: Step) -> Step | None:
    if traits.may_use_force(bench.build) or bench.build.keys("power"):
        return _with_progress(bench, step)
    return None


def _describe_ship(bench: Bench, step: Step) -> Step | None:
    if not _may_choose_ship(bench):
        return None
    step = _with_progress(bench, step)
    if ship := traits.ship_of(bench.build):
        return replace(step, status=ship.name, done=True)
    return step


def _may_choose_ship(bench: Bench) -> bool:
    entitled = has_merit(bench.build, traits.STARSHIP)
    if bench.base is not None:
        return entitled and not bench.base.keys("ship")
    return entitled or bool(bench.build.keys("ship"))


STEPS = (
    StepRow(
        Step("template", "Template", intro=_DEFAULT_NUMBERS, kinds=("template", "side")),
        sections=templates.sections,
        describe=_describe_template,
    ),
    StepRow(
        Step(
            "attributes",
            "Attributes",
            intro="One dot is weak and five is legendary.",
            kinds=("attribute", "stat", "force-attribute"),
        ),
        sections=ratings.attribute_sections,
        describe=_with_progress,
    ),
    StepRow(
        Step(
            "skills",
            "Skills",
            intro="A roll is a skill plus an attribute. With no dots, only 6s succeed.",
            kinds=("skill",),
            chances=True,
        ),
        sections=ratings.skill_sections,
        describe=_with_progress,
    ),
    StepRow(
        Step(
            "merits",
            "Merits",
            intro="What your life so far has left you with. XP never buys these.",
            kinds=("merit",),
        ),
        sections=merits.sections,
        describe=_describe_merits,
    ),
    StepRow(
        Step(
            "schticks",
            "Schticks",
            intro="Your signature moves. Three of them are active at a time.",
            kinds=("schtick",),
        ),
        sections=schticks.sections,
        describe=_with_progress,
    ),
    StepRow(
        Step(
            "powers",
            "Force powers",
            intro="Take a power once to learn it, and again to master it.",
            kinds=("power",),
        ),
        sections=powers.sections,
        describe=_describe_powers,
    ),
    StepRow(
        Step(
            "ship",
            "Ship",
            intro="Choose a hull from your campaign's era, and name it.",
            kinds=("ship",),
        ),
        sections=ships.sections,
        describe=_describe_ship,
    ),
)

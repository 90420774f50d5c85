"""Rules that bind only a new character: the template's numbers and allowances."""

from collections.abc import Iterator

from rulesets.core import Build, Code, Problem
from rulesets.core.choices import Budget, offer
from rulesets.core.traits import split
from rulesets.ush.models import Merit, Skill, Template
from rulesets.ush.options import options_of
from rulesets.ush.rules import traits
from rulesets.ush.rules.legality import barred, has_merit


def allowances(build: Build) -> list[Budget]:
    """The budgets. What is barred spends nothing."""
    template = traits.template_of(build)
    if template is None:
        return []
    held = {t: rank for t, rank in build.traits.items() if rank > 0 and not barred(build, t)}
    points = sum(held.get(trait, 0) for trait in traits.ATTRIBUTES)
    skills = (s.id for s in build.held(Skill) if s.id != traits.LIGHTSABRE)
    dots = sum(max(held.get(trait, 0) - traits.given(build, trait), 0) for trait in skills)
    picks = sum(min(held.get(power.id, 0), traits.MASTERED) for power in traits.powers_of(build))
    schticks = [s for s in traits.schticks_of(build) if s.id in held]
    blades = sum(schtick.type == "blade" for schtick in schticks)
    force = template.force
    found = [
        Budget("Attribute points", points, template.attribute_points, group=5, kind="attribute"),
        Budget("Skill dots", dots, template.skill_dots, group=5, kind="skill"),
        _merit_picks(build, held),
        Budget("Blade schticks", blades, template.blade_schticks * force, kind="schtick"),
        Budget("Other schticks", len(schticks) - blades, template.other_schticks, kind="schtick"),
        Budget("Power picks", picks, template.power_picks * force, kind="power"),
    ]
    return [budget for budget in found if budget.total or budget.spent]


def _merit_picks(build: Build, held: dict[str, int]) -> Budget:
    options = options_of(build)
    merits = [build.content.of(Merit)[split(t).key] for t in held if split(t).kind == "merit"]
    picks = options.renegade_merit_picks if held.get("side:renegade") else options.merit_picks
    extra = sum(merit.gives for merit in merits)
    return Budget("Merit picks", sum(merit.picks for merit in merits), picks + extra, kind="merit")


def creation_problems(build: Build) -> Iterator[Problem]:
    if template := traits.template_of(build):
        yield from _set_by(template, build)
    for budget in allowances(build):
        if budget.left < 0:
            used = f"you have used {budget.spent} of {budget.total}"
            message = f"{budget.label}: {used}. Give back {-budget.left}."
            yield Problem(Code.OVER_BUDGET, budget.kind, message)
        elif budget.left:
            message = f"{budget.label}: {budget.left} of {budget.total} still to spend."
            yield Problem(Code.UNSPENT, budget.kind, message)
    if has_merit(build, traits.STARSHIP) and not build.keys("ship"):
        yield Problem(Code.UNSPENT, "ship", "The Starship merit gives you a ship. Choose one.")


def _set_by(template: Template, build: Build) -> Iterator[Problem]:
    for trait, rank in traits.template_ranks(template).items():
        if build.rank(trait) not in (0, rank) and not barred(build, trait):
            name = traits.name_of(build, trait)
            message = f"The {template.name} template sets {name} at {rank}. Raise it later with XP."
            yield Problem(Code.NOT_ALLOWED, trait, message, fix=offer(f"Set {rank}", {trait: rank}))

"""Rules that bind only a new character: the template's numbers and allowances."""

from collections.abc import Iterator

from rulesets.core import Build, Code, Problem
from rulesets.core.build import once_per_build
from rulesets.core.choices import Budget, offer
from rulesets.core.traits import split
from rulesets.ush.models import Merit, Skill, Template
from rulesets.ush.options import options_of
from rulesets.ush.rules import traits
from rulesets.ush.rules.legality import barred, has_merit


@once_per_build
def allowances(build: Build) -> list[Budget]:
    """What the template lets a new character spend. A trait that is barred spends nothing."""
    template = traits.template_of(build)
    if template is None:
        return []
    held = {t: rank for t, rank in build.traits.items() if rank > 0 and not barred(build, t)}
    budgets = [
        _attribute_points(template, held),
        _skill_dots(build, template, held),
        _merit_picks(build, held),
        *_schtick_picks(build, template, held),
        _power_picks(build, template, held),
    ]
    return [budget for budget in budgets if budget.total or budget.spent]


def _attribute_points(template: Template, held: dict[str, int]) -> Budget:
    spent = sum(held.get(trait, 0) for trait in traits.ATTRIBUTES)
    return Budget("Attribute points", spent, template.attribute_points, group=5, kind="attribute")


def _skill_dots(build: Build, template: Template, held: dict[str, int]) -> Budget:
    spent = 0
    for skill in build.held(Skill):
        if skill.id != traits.LIGHTSABRE:
            spent += max(held.get(skill.id, 0) - traits.given(build, skill.id), 0)
    return Budget("Skill dots", spent, template.skill_dots, group=5, kind="skill")


def _schtick_picks(build: Build, template: Template, held: dict[str, int]) -> list[Budget]:
    types = [schtick.type for schtick in traits.schticks_of(build) if schtick.id in held]
    blades = types.count("blade")
    blades_allowed = template.blade_schticks if template.force else 0
    return [
        Budget("Blade schticks", blades, blades_allowed, kind="schtick"),
        Budget("Other schticks", len(types) - blades, template.other_schticks, kind="schtick"),
    ]


def _power_picks(build: Build, template: Template, held: dict[str, int]) -> Budget:
    spent = sum(min(held.get(power.id, 0), traits.MASTERED) for power in traits.powers_of(build))
    allowed = template.power_picks if template.force else 0
    return Budget("Power picks", spent, allowed, kind="power")


def _merit_picks(build: Build, held: dict[str, int]) -> Budget:
    options = options_of(build)
    merits = [build.content.of(Merit)[split(t).key] for t in held if split(t).kind == "merit"]
    picks = options.renegade_merit_picks if held.get("side:renegade") else options.merit_picks
    extra = sum(merit.gives for merit in merits)
    return Budget("Merit picks", sum(merit.picks for merit in merits), picks + extra, kind="merit")


def creation_problems(build: Build) -> Iterator[Problem]:
    if template := traits.template_of(build):
        yield from _changed_template_ranks(template, build)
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


def _changed_template_ranks(template: Template, build: Build) -> Iterator[Problem]:
    for trait, rank in traits.template_ranks(template).items():
        if build.rank(trait) not in (0, rank) and not barred(build, trait):
            name = traits.name_of(build, trait)
            message = f"The {template.name} template sets {name} at {rank}. Raise it later with XP."
            yield Problem(Code.NOT_ALLOWED, trait, message, fix=offer(f"Set {rank}", {trait: rank}))

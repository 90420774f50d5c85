"""What a trait rests on, and the shortest path to it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.core import Build
from rulesets.core.paths import foundations
from rulesets.core.text import listed
from rulesets.core.traits import split
from rulesets.d6.models import AdvancedSkill, ClassicPower, Power
from rulesets.d6.rules.codes import DIE, show_code
from rulesets.d6.rules.totals import (
    CLASSIC,
    FORCE,
    MASTERY,
    SENSITIVE,
    TAFS_ATTRIBUTES,
    force_style,
    mastered,
    name_of,
    parent_of,
    pips_of,
)
from rulesets.d6.rules.traits import first_rank, on_offer


@dataclass(frozen=True, slots=True)
class Need:
    """Something missing: `text` completes "needs ...", and `trait` at `rank` would supply it."""

    trait: str
    rank: int
    text: str
    have: str = ""


def unmet(build: Build, trait: str) -> list[Need]:
    kind, key, _ = split(trait)
    if kind == "power":
        return list(_power_needs(build, build.content.of(Power)[key]))
    if kind == "classic-power":
        return list(_classic_needs(build, build.content.of(ClassicPower)[key]))
    if kind == "advanced-skill":
        return _advanced_needs(build, build.content.of(AdvancedSkill)[key])
    if trait in CLASSIC or trait in TAFS_ATTRIBUTES:
        if not build.rank(SENSITIVE):
            return [Need(SENSITIVE, 1, "Force sensitivity")]
    elif kind == "force-skill":
        return list(_missing(build, parent_of(build, trait)))
    return []


def _missing(build: Build, *traits: str) -> Iterator[Need]:
    for trait in traits:
        if not build.rank(trait):
            rank = first_rank(build, trait)
            text = name_of(build, trait)
            if rank == DIE:
                text += " at 1D"
            yield Need(trait, rank, text)


def _power_needs(build: Build, power: Power) -> Iterator[Need]:
    yield from _missing(build, FORCE)
    for key in power.needs:
        if not mastered(build, key):
            trait = f"power:{key}"
            rank = max(MASTERY - max(build.rank(FORCE), DIE), 1)
            if build.rank(trait):
                have = show_code(pips_of(build, trait))
                yield Need(trait, rank, f"{name_of(build, trait)} at 3D", have)
            else:
                yield Need(trait, rank, f"{name_of(build, trait)} trained to 3D")


def _classic_needs(build: Build, power: ClassicPower) -> Iterator[Need]:
    if force_style(build) == "tafs":
        yield from _missing(build, *TAFS_ATTRIBUTES)
    else:
        yield from _missing(build, *(f"force-skill:{key}" for key in power.skills))
    yield from _missing(build, *(f"classic-power:{key}" for key in power.needs))


def _advanced_needs(build: Build, advanced: AdvancedSkill) -> list[Need]:
    """Where there is a choice of skills, the nearest are the ones named."""
    skills = [f"skill:{key}" for key in dict.fromkeys(advanced.skills)]
    goal = advanced.dice * DIE
    nearest = sorted(skills, key=lambda skill: -pips_of(build, skill))[: advanced.count]
    others = [name_of(build, skill) for skill in skills if skill not in nearest]
    short = [skill for skill in nearest if pips_of(build, skill) < goal]
    needs = []
    for skill in short:
        pips = pips_of(build, skill)
        text = f"{name_of(build, skill)} at {advanced.dice}D"
        if others and skill == short[-1]:
            text += f" ({listed(others, 'or')} would do too)"
        needs.append(Need(skill, build.rank(skill) + goal - pips, text, have=show_code(pips)))
    return needs


def needs_text(needs: list[Need]) -> str:
    """Completes "needs ...": `Life Sense at 3D; you have 2D+2`."""
    wanted = listed([need.text for need in needs])
    if all(need.have for need in needs):
        return f"{wanted}; you have {listed([need.have for need in needs])}"
    return wanted


def path_to(build: Build, trait: str) -> dict[str, int]:
    """The ranks that would open a trait, foundations first. Empty if any of them is banned."""
    path = foundations(trait, lambda step: {need.trait: need.rank for need in unmet(build, step)})
    if all(on_offer(build, step) for step in path):
        return path
    return {}

"""The Attributes and Skills steps, whose traits are rated in dots."""

from collections.abc import Iterable

from rulesets.core.choices import Bench, Row, Section, Stepper, paged
from rulesets.core.lists import Size
from rulesets.core.traits import split
from rulesets.ush.builder.chances import skill_plan
from rulesets.ush.builder.sections.shared import filled
from rulesets.ush.models import Skill
from rulesets.ush.rules import traits
from rulesets.ush.rules.advancement import cost
from rulesets.ush.rules.legality import barred
from rulesets.ush.rules.traits import name_of, rank_of

_SKILLS = Size(60, 18)
_LONGEST_TRACK = 10


def attribute_sections(bench: Bench) -> list[Section]:
    attributes = tuple(_dots_row(bench, trait) for trait in traits.ATTRIBUTES)
    special = [trait for trait in traits.SET_BY_TEMPLATE if trait != traits.LIGHTSABRE]
    title = "Special ratings" if _may_change_template_ranks(bench) else "Set by your template"
    found = [
        Section("attributes", "Attributes", attributes),
        Section("special", title, _template_rows(bench, special)),
    ]
    return filled(found)


def skill_sections(bench: Bench) -> list[Section]:
    build = bench.build
    listing = bench.listing(
        "skills", build.unbanned(Skill), _SKILLS, group_of=lambda skill: skill.attribute
    )
    groups: dict[str, list[Row]] = {trait: [] for trait in (*traits.ATTRIBUTES, traits.WILLPOWER)}
    for skill in listing.items:
        if skill.id != traits.LIGHTSABRE:
            groups[f"attribute:{skill.attribute}"].append(_skill_row(bench, skill))
    by_attribute = [
        Section(split(trait).key, name_of(build, trait), tuple(rows), total=trait)
        for trait, rows in groups.items()
    ]
    sabre = Section("lightsabre", "Lightsabre pool", _template_rows(bench, [traits.LIGHTSABRE]))
    return filled([*paged(listing, *by_attribute), sabre])


def _skill_row(bench: Bench, skill: Skill) -> Row:
    plan = skill_plan(bench, skill)
    if plan is None:
        return _dots_row(bench, skill.id, hint="Cannot be rolled without a dot.")
    hint = "The first dot is free." if traits.given(bench.build, skill.id) else ""
    return _dots_row(bench, skill.id, chance=plan.chance, hint=hint)


def _may_change_template_ranks(bench: Bench) -> bool:
    return bench.advancing or bench.build.as_is


def _template_rows(bench: Bench, wanted: Iterable[str]) -> tuple[Row, ...]:
    """Rows for those of the template's ratings that the character has, or may gain here."""
    build = bench.build
    changeable = _may_change_template_ranks(bench)
    rows = []
    for trait in wanted:
        if rank_of(build, trait) or (changeable and not barred(build, trait)):
            rows.append(_dots_row(bench, trait))
    return tuple(rows)


def _dots_row(bench: Bench, trait: str, *, chance: float | None = None, hint: str = "") -> Row:
    build = bench.build
    entry = traits.entry_of(build.rules, trait)
    rank = rank_of(build, trait)
    cap = traits.cap_of(build, trait)
    price = ""
    if bench.advancing and rank < cap:
        price = f"{cost(build, {trait: rank + 1})} XP"
    cannot_be_rolled = not rank and isinstance(entry, Skill) and entry.restricted
    return Row(
        trait,
        name_of(build, trait),
        control=_stepper(bench, trait, rank, cap),
        summary=entry.summary if entry else "",
        total="" if cannot_be_rolled else trait,
        chance=chance,
        price=price,
        hint=hint,
        held=rank > 0,
    )


def _stepper(bench: Bench, trait: str, rank: int, cap: int) -> Stepper | None:
    if trait in traits.SET_BY_TEMPLATE and not _may_change_template_ranks(bench):
        return None
    low = _lowest_rank(bench, trait)
    high = max(cap, low)
    pips = high - low if cap <= _LONGEST_TRACK else 0
    return Stepper(f"rank:{trait}", value=rank, low=low, high=high, pips=pips, group=5, owned=low)


def _lowest_rank(bench: Bench, trait: str) -> int:
    if bench.base:
        return rank_of(bench.base, trait)
    if trait in traits.ATTRIBUTES or traits.given(bench.build, trait) > 0:
        return 1
    return 0

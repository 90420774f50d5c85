"""The Force and powers steps, under each Force system."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulesets.core import Build
from rulesets.core.build import differences
from rulesets.core.choices import Bench, Row, Section, offer, paged, removal
from rulesets.core.lists import Size
from rulesets.core.text import counted, listed
from rulesets.d6.builder.rows import chance_of, offered, shown, trait_row, with_path
from rulesets.d6.models import (
    Attribute,
    ClassicPower,
    ExpandedPower,
    ForceAttribute,
    ForceSkill,
    Power,
)
from rulesets.d6.options import options_of
from rulesets.d6.rules.codes import show_code
from rulesets.d6.rules.conversion import Conversion, asked_for, conversion
from rulesets.d6.rules.creation import shares_of
from rulesets.d6.rules.prerequisites import unmet
from rulesets.d6.rules.totals import (
    CLASSIC,
    FINESSE,
    FORCE,
    SENSITIVE,
    TAFS_ATTRIBUTES,
    force_style,
    mastered,
    name_of,
    pips_of,
)
from rulesets.d6.rules.traits import in_use

_CLASSIC_POWERS = Size(90, 40)
_EXPANSIONS_SHOWN = 3


def force_sections(bench: Bench) -> list[Section]:
    before = bench.base or bench.build
    if plan := conversion(before):
        return list(_conversion_sections(bench, before, plan))
    if options_of(before).force_system == "attribute":
        found = [Section("force", "The Force", _rows(bench, FORCE), wide=True)]
    else:
        found = list(_schools(bench))
    return [*found, *_strays(bench), *_spare_dice(bench)]


def _spare_dice(bench: Bench) -> Iterator[Section]:
    """The Force shares a budget with the attributes, so they can be lowered without leaving."""
    if not (bench.advancing or bench.build.as_is):
        rows = tuple(trait_row(bench, a.id) for a in bench.build.content.of(Attribute).values())
        intro = "Short of attribute dice? Take some back here."
        yield Section("attributes", "Attributes", rows, intro=intro, wide=True)


def _rows(bench: Bench, *traits: str) -> tuple[Row, ...]:
    content = bench.build.content
    entries = [*content.of(ForceAttribute).values(), *content.of(ForceSkill).values()]
    summaries = {entry.id: entry.summary for entry in entries}
    summaries[SENSITIVE] = "A second Force Point, and the door to every Force skill."
    return tuple(trait_row(bench, t, summaries[t]) for t in traits if shown(bench, t))


def _schools(bench: Bench) -> Iterator[Section]:
    """In an advance, a character who follows classic Force or TAFS is not offered the other."""
    build, starting = bench.build, not (bench.advancing or bench.build.as_is)
    yield Section("sensitivity", "Sensitivity", _rows(bench, SENSITIVE), wide=True)
    tafs, classic = (any(map(bench.owned, traits)) for traits in (TAFS_ATTRIBUTES, CLASSIC))
    if options_of(build).force_system == "tafs" and (tafs or not classic):
        for attribute in build.content.of(ForceAttribute).values():
            skills = [
                s.id for s in build.content.of(ForceSkill).values() if s.attribute == attribute.key
            ]
            if attribute.system == "tafs":
                intro = f"{attribute.name} takes attribute dice, and its skills take skill dice."
                rows = _rows(bench, attribute.id, *skills)
                rows = (*rows[:1], *(replace(row, indent=True) for row in rows[1:]))
                yield Section(
                    attribute.key, attribute.name, rows, intro=intro if starting else "", wide=True
                )
    if classic or not tafs or options_of(build).force_system == "classic":
        notes = ["The first die of each is an attribute die; the rest are skill dice."] * starting
        notes += ["These cannot go with Fortitude or Grace."] * in_use(build, TAFS_ATTRIBUTES[0])
        rows = _rows(bench, *CLASSIC)
        yield Section("classic", "Classic Force skills", rows, intro=" ".join(notes), wide=True)


def _strays(bench: Bench) -> Iterator[Section]:
    build = bench.build
    rows = tuple(
        Row(trait, name_of(build, trait), offers=(removal(trait),), held=True)
        for trait in build.traits
        if not in_use(build, trait)
    )
    if rows and not bench.advancing:
        yield Section("strays", "From another Force system", rows, wide=True)


def converting(bench: Bench) -> bool:
    return bool(bench.base and asked_for(bench.base, differences(bench.base, bench.build)))


def _conversion_sections(bench: Bench, before: Build, plan: Conversion) -> Iterator[Section]:
    after = before.with_ranks(plan.changes)
    if converting(bench):
        button = offer("Take it out again", {trait: before.rank(trait) for trait in plan.changes})
    else:
        basket = differences(before, bench.build)
        button = offer("Convert", {trait: before.rank(trait) for trait in basket} | plan.changes)
    skills = tuple(
        (name_of(before, s), show_code(before.rank(s))) for s in CLASSIC if before.rank(s)
    )
    added = " + ".join(" ".join(skill) for skill in skills)
    summary = f"{added} becomes Force {show_code(after.rank(FORCE))}."
    intro = "These rules use the Force attribute. Converting is free"
    intro += ", and goes to the GM as a request of its own." if bench.advancing else "."
    row = Row(FORCE, "Force", summary=summary, offers=(button,), held=converting(bench))
    yield Section("conversion", "Convert to the Force attribute", (row,), intro=intro, wide=True)
    carried = tuple(
        Row(
            old,
            name_of(before, old),
            hint=f"Becomes {name_of(after, new)} at {show_code(pips_of(after, new))}.",
        )
        for old, new in plan.mapped.items()
    )
    if carried:
        yield Section("carried", "Carried over", carried, intro="Each is a pip in its match.")
    if plan.lost:
        rows = tuple(Row(old, name_of(before, old), hint=why) for old, why in plan.lost.items())
        yield Section("lost", "Given up", rows, intro="Your GM may grant something in their place.")


def power_sections(bench: Bench) -> list[Section]:
    """What pays for powers comes first, so that both can be chosen on one page."""
    build, system = bench.build, options_of(bench.build).force_system
    if system == "attribute":
        powers = bench.listing("powers", offered(bench, Power))
        rows = tuple(_power_rows(bench, powers.items))
        return [
            Section("force", "The Force", _rows(bench, FORCE), wide=True),
            *paged(powers, Section("powers", "Powers", rows, wide=True)),
        ]
    groups: dict[tuple[str, ...], list[Row]] = {}
    listing = bench.listing(
        "powers",
        offered(bench, ClassicPower),
        _CLASSIC_POWERS,
        group_of=lambda power: " ".join(power.skills),
        scoped=True,
    )
    for power in listing.items:
        groups.setdefault(power.skills, []).append(_classic_row(bench, power))
    teaching = (FINESSE,) if system == force_style(build) == "tafs" else CLASSIC
    return [
        Section("teaching", "Force skills", _rows(bench, *teaching), wide=True),
        *paged(listing, *(_classic_section(build, *group) for group in groups.items())),
    ]


def _power_rows(bench: Bench, powers: Sequence[Power]) -> Iterator[Row]:
    expansions: dict[str, list[ExpandedPower]] = {}
    for expanded in offered(bench, ExpandedPower):
        expansions.setdefault(expanded.power, []).append(expanded)
    for power in powers:
        every = expansions.get(power.key, [])
        own = every[:_EXPANSIONS_SHOWN]
        notes = [power.summary] + ["Cannot be kept up."] * (not power.kept_up)
        notes += [f"Brings {expanded.name} at 3D." for expanded in own]
        if len(every) > len(own):
            notes.append(f"And {len(every) - len(own):,} more.")
        row = trait_row(bench, power.id, " ".join(notes))
        yield with_path(bench, row) if power.needs else row
        if mastered(bench.build, power.key):
            yield from (_expanded_row(bench, expanded) for expanded in own)


def _expanded_row(bench: Bench, expanded: ExpandedPower) -> Row:
    return Row(
        expanded.id,
        expanded.name,
        summary=expanded.summary,
        total=expanded.id,
        chance=chance_of(bench, expanded.id),
        held=True,
        indent=True,
    )


def _classic_row(bench: Bench, power: ClassicPower) -> Row:
    notes = [
        power.summary,
        "May be kept up." * power.kept_up,
        "Earns a Dark Side Point." * power.dark,
    ]
    in_reach = not any(
        need.trait.startswith("classic-power:") for need in unmet(bench.build, power.id)
    )
    row = trait_row(bench, power.id, " ".join(filter(None, notes)), in_reach)
    if not (bench.advancing or bench.build.as_is or force_style(bench.build) == "tafs"):
        row = replace(row, price=counted(shares_of(bench.build, power), "share"))
    return with_path(bench, row)


def _classic_section(build: Build, skills: tuple[str, ...], rows: list[Row]) -> Section:
    title = listed([name_of(build, f"force-skill:{key}") for key in skills])
    return Section("-".join(skills), f"{title} powers", tuple(rows))

"""What each of the builder's steps offers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rulesets.core import Entry
from rulesets.core.choices import (
    Adder,
    Bench,
    Pick,
    Row,
    Section,
    Select,
    Stepper,
    Text,
    Toggle,
    paged,
)
from rulesets.core.lists import CARDS, Size
from rulesets.core.play import MAX_DICE
from rulesets.core.review import label
from rulesets.core.text import counted, listed
from rulesets.eote.builder.grids import tree_sections
from rulesets.eote.models import (
    Attribute,
    Career,
    Motivation,
    Obligation,
    Power,
    Skill,
    Specialization,
    Species,
    SpeciesOption,
    Talent,
    Trade,
)
from rulesets.eote.rules import obligation
from rulesets.eote.rules.creation import (
    MAX_STARTING_RANK,
    MAX_STARTING_RATING,
    Allowance,
    allowances,
)
from rulesets.eote.rules.dice import Modifier, assemble
from rulesets.eote.rules.equipment import offered
from rulesets.eote.rules.legality import MAX_RANK, MAX_RATING
from rulesets.eote.rules.odds import odds
from rulesets.eote.rules.prices import in_career, rank_price, rating_price, specialization_price
from rulesets.eote.rules.stats import CharacterStats
from rulesets.eote.rules.traits import BASES
from rulesets.eote.rules.values import skill_modifiers

MAX_OBLIGATION = 200
_SKILLS = Size(90, 36)
_MOTIVATIONS = Size(24, 8)
_TREES = Size(5, 3)


def sections(bench: Bench, step: str) -> list[Section]:
    found = _STEPS[step](bench, CharacterStats(bench.build)) if step in _STEPS else ()
    return [section for section in found if section.rows or section.template or section.intro]


def _picked(bench: Bench, entry: Entry, kind: str = "") -> Row:
    trait = f"{kind or entry.kind}:{entry.key}"
    held = bool(bench.build.rank(trait))
    pick = Pick(f"pick:{kind or entry.kind}", trait, held)
    return Row(trait, entry.name, pick, entry.summary, held=held)


def _ticked(bench: Bench, entry: Entry, trait: str = "", verb: str = "rank") -> Row:
    trait = trait or entry.id
    held = bool(bench.build.rank(trait))
    toggle = Toggle(f"{verb}:{trait}", held, bool(bench.owned(trait)))
    return Row(trait, entry.name, toggle, entry.summary, held=held)


def _taught(stats: CharacterStats, entry: Career | Specialization) -> str:
    names = [stats.content.of(Skill)[key].name for key in entry.skills]
    return f"{entry.summary} {listed(names)}.".strip() if names else entry.summary


def _pays(bench: Bench) -> bool:
    return bench.advancing or not bench.build.as_is


def _species(bench: Bench, stats: CharacterStats) -> Iterator[Section]:
    attributes = stats.content.of(Attribute).values()
    listing = bench.listing("species", offered(bench.build, Species), CARDS)
    rows = tuple(
        replace(
            _picked(bench, species),
            facts=tuple((a.name, str(getattr(species, a.key))) for a in attributes),
            price=f"{species.xp} XP to spend",
            hint=f"Wounds {species.wounds} + Brawn, strain {species.strain} + Willpower",
        )
        for species in listing.items
    )
    yield from paged(listing, Section("species", rows=rows, cards=True, wide=True))
    own = [o for o in offered(bench.build, SpeciesOption) if o.species == stats.species.key]
    options = bench.listing("options", own)
    rows = tuple(_ticked(bench, option) for option in options.items)
    yield from paged(options, Section("options", stats.species.name, rows))


def _career(bench: Bench, stats: CharacterStats) -> Iterator[Section]:
    careers = bench.listing("careers", offered(bench.build, Career), CARDS)
    rows = tuple(
        replace(_picked(bench, career), summary=_taught(stats, career)) for career in careers.items
    )
    yield from paged(careers, Section("career", rows=rows, cards=True, wide=True))
    if career := stats.career:
        every = offered(bench.build, Specialization)
        own = [s for s in every if s.belongs_to(career) or s is stats.first]
        first = bench.listing("first", own, CARDS)
        rows = tuple(
            replace(_picked(bench, s, "first-specialization"), summary=_taught(stats, s))
            for s in first.items
        )
        section = Section("first", "First specialization", rows, cards=True, wide=True)
        yield from paged(first, section)


def _free_ranks(bench: Bench, stats: CharacterStats) -> Iterator[Section]:
    found = allowances(stats)
    if not found:
        yield Section("none", intro="Choose a career first, and its skills are offered here.")
    for allowance in found:
        intro = f"Choose {counted(allowance.count, 'skill')}."
        listing = bench.listing(allowance.kind, _free_skills(bench, allowance))
        rows = tuple(_free_row(bench, allowance, skill) for skill in listing.items)
        yield from paged(listing, Section(allowance.kind, allowance.source, rows, intro=intro))


def _free_skills(bench: Bench, allowance: Allowance) -> list[Skill]:
    build = bench.build
    known = build.content.of(Skill)
    open_to = (key for key in allowance.skills if f"skill:{key}" not in build.rules.banned)
    return [known[key] for key in dict.fromkeys([*open_to, *build.keys(allowance.kind)])]


def _free_row(bench: Bench, allowance: Allowance, skill: Skill) -> Row:
    row = _ticked(bench, skill, f"{allowance.kind}:{skill.key}")
    return replace(row, summary="", total=f"pool:{skill.key}")


def _obligation(bench: Bench, stats: CharacterStats) -> Iterator[Section]:
    build = bench.build
    named = [o for o in offered(build, Obligation) if o.id != obligation.UNNAMED]
    types = bench.listing("types", named)
    intro = "Choose one, or split your Obligation between several."
    kinds = tuple(replace(_ticked(bench, o, verb="owe"), trait=f"owe:{o.id}") for o in types.items)
    yield from paged(types, Section("types", "Type", kinds, intro=intro))
    if _pays(bench):
        start = obligation.starting_size(stats.options.party_size)
        rows = tuple(
            replace(_ticked(bench, trade), price=f"+{trade.obligation} Obligation")
            for trade in offered(build, Trade)
        )
        intro = f"You start with {start}, and may take up to {start} more."
        yield Section("trades", "Take on more", rows, "derived:obligation", intro)
    yield Section("entries", "What you owe", tuple(_owed_rows(bench)))


def _owed_rows(bench: Bench) -> Iterator[Row]:
    build = bench.build
    for trait, size in obligation.written(build).items():
        stepper = Stepper(f"rank:{trait}", size, 0, MAX_OBLIGATION)
        yield Row(trait, label(build, trait), stepper, held=True)
        note = Text(f"note:{trait}", build.notes.get(trait, ""), "Who is owed, and why")
        yield Row(f"note:{trait}", "The story", note, indent=True)


def _characteristics(bench: Bench, stats: CharacterStats) -> Iterator[Section]:
    rows, pays = [], _pays(bench)
    for key, attribute in stats.content.of(Attribute).items():
        rating, low = stats.bought_rating(key), stats.species_rating(key) if pays else 1
        high = max(MAX_STARTING_RATING if pays else MAX_RATING, rating)
        price = f"Next {rating_price(rating + 1)} XP" if pays and rating < high else ""
        stepper = Stepper(f"rank:{attribute.id}", rating, low, high, high - low)
        name, summary = attribute.name, attribute.summary
        rows.append(Row(attribute.id, name, stepper, summary, total=attribute.id, price=price))
    yield Section("characteristics", rows=tuple(rows), wide=True)
    if not pays:
        intro = "Leave at 0 for the species' base plus the characteristic. Talents add to these."
        yield Section("bases", "Thresholds", tuple(_base_rows(bench)), intro=intro, wide=True)


def _base_rows(bench: Bench) -> Iterator[Row]:
    for key, name in BASES.items():
        stepper = Stepper(f"rank:base:{key}", bench.build.rank(f"base:{key}"), 0, 200)
        yield Row(f"base:{key}", name, stepper, total=f"derived:{key}")


def _skills(bench: Bench, stats: CharacterStats) -> Iterator[Section]:
    owner = CharacterStats(bench.base) if bench.base else None
    listed = {skill.key for skill in stats.skills}
    every = stats.content.of(Skill).values()
    on_offer = [skill for skill in every if skill.key in listed or bench.build.as_is]
    listing = bench.listing("skills", on_offer, _SKILLS, group_of=lambda skill: skill.attribute)
    groups = []
    for key, attribute in stats.content.of(Attribute).items():
        own = (skill for skill in listing.items if skill.attribute == key)
        rows = tuple(_skill_row(bench, stats, skill, owner) for skill in own)
        groups.append(Section(key, attribute.name, rows, attribute.id))
    yield from paged(listing, *groups)


def _skill_row(
    bench: Bench, stats: CharacterStats, skill: Skill, owner: CharacterStats | None
) -> Row:
    rank = stats.rank(skill.key)
    low = owner.rank(skill.key) if owner else stats.free_ranks(skill.key)
    high = max(MAX_RANK if bench.advancing or bench.build.as_is else MAX_STARTING_RANK, rank)
    against = Modifier("Difficulty", "difficulty", bench.difficulty)
    pool = assemble([*skill_modifiers(stats, skill), against])
    price = rank_price(stats, skill.key, rank + 1)
    marks = ["Career"] * (skill.key in stats.career_skills)
    marks += [f"{price} XP"] * (_pays(bench) and rank < high)
    return Row(
        skill.id,
        skill.name,
        Stepper(f"rank:{skill.id}", rank, low, high),
        total=f"pool:{skill.key}",
        chance=odds(pool).success if pool.size <= MAX_DICE else None,
        price=" · ".join(marks),
        held=rank > 0,
    )


def _talents(bench: Bench, stats: CharacterStats) -> Iterator[Section]:
    for specialization in stats.specializations.values():
        yield from tree_sections(bench, stats, specialization)
    others = [s for s in offered(bench.build, Specialization) if s is not stats.first]
    others.sort(key=lambda one: (not in_career(stats, one), one.universal))
    listing = bench.listing("more", [s for s in others if not bench.owned(s.id)])
    rows = tuple(_specialization_row(bench, stats, s) for s in listing.items)
    intro = "Each opens its tree, and makes its skills career skills."
    yield from paged(listing, Section("more", "More specializations", rows, intro=intro, wide=True))
    if not _pays(bench):
        yield Section("loose", "Talents outside a tree", tuple(_loose_rows(bench)), wide=True)


def _specialization_row(bench: Bench, stats: CharacterStats, specialization: Specialization) -> Row:
    row = replace(_ticked(bench, specialization), summary=_taught(stats, specialization))
    if row.held:
        return row
    if specialization.force_rating and stats.species.force_blind:
        locked = f"A {stats.species.name} cannot feel the Force."
        return replace(row, control=Toggle(f"rank:{row.trait}", False, True), locked=locked)
    price = specialization_price(stats, specialization)
    return replace(row, price=f"{price} XP" if _pays(bench) else "")


def _loose_rows(bench: Bench) -> Iterator[Row]:
    build, known = bench.build, bench.build.content.of(Talent)
    for held, rank in build.of_kind("talent"):
        if talent := known.get(held.key):
            stepper = Stepper(f"rank:{held}", rank, 0, 10 if talent.ranked else 1)
            yield Row(str(held), label(build, str(held)), stepper, talent.summary, held=True)
    options = tuple((t.key, t.name) for t in offered(build, Talent) if t.choice == "none")
    yield Row("talent:+", "Add a talent", Select("loose", "", (("", "Choose…"), *options)))


def _force(bench: Bench, stats: CharacterStats) -> Iterator[Section]:
    banned = bench.build.rules.banned
    every = stats.content.of(Power).values()
    powers = [p for p in every if p.id not in banned or p.key in stats.powers]
    listing = bench.listing("powers", powers, _TREES)
    trees = (part for power in listing.items for part in tree_sections(bench, stats, power))
    yield from paged(listing, *trees)


def _motivation(bench: Bench, stats: CharacterStats) -> Iterator[Section]:
    listing = bench.listing("motivations", offered(bench.build, Motivation), _MOTIVATIONS)
    yield from paged(listing, *_motivation_sections(bench, listing.items))


def _motivation_sections(bench: Bench, motivations: Sequence[Motivation]) -> Iterator[Section]:
    for motivation in motivations:
        rows = [
            replace(
                _ticked(bench, motivation, str(held)),
                label=held.detail or motivation.name,
                summary="",
            )
            for held, _ in bench.build.of_kind("motivation")
            if held.key == motivation.key
        ]
        adder = Adder(f"add:{motivation.id}", "In a few words")
        rows.append(Row(f"{motivation.id}:+", f"Your {motivation.name.lower()}", adder))
        yield Section(
            motivation.key, motivation.name, tuple(rows), intro=motivation.summary, wide=True
        )


_STEPS: dict[str, Callable[[Bench, CharacterStats], Iterator[Section]]] = {
    "species": _species,
    "career": _career,
    "free-ranks": _free_ranks,
    "obligation": _obligation,
    "characteristics": _characteristics,
    "skills": _skills,
    "talents": _talents,
    "force": _force,
    "motivation": _motivation,
}

"""The step rail, and the aspects, skills and extras steps."""

from collections.abc import Iterator

from rulesets.core.choices import Bench, Pick, Row, Section, Step, Stepper, Text, Toggle, paged
from rulesets.core.lists import CARDS, MOST_NAMED, Listing, some
from rulesets.core.problems import Offer
from rulesets.core.text import counted
from rulesets.fate.builder.allowance import is_new, may_change, may_raise
from rulesets.fate.builder.edits import written
from rulesets.fate.builder.sections import pyramid, stunts
from rulesets.fate.models import Extra, ExtraSkill, SampleShip
from rulesets.fate.rules import advancement, dice, ladder, legality, shape, traits, values
from rulesets.fate.rules.traits import EARLIER_MAJORS, HIGH_CONCEPT, OTHER, OWN, SENSITIVE, TROUBLE

_ASPECT_HELP = {
    HIGH_CONCEPT: ("Who you are, in a phrase.", "Smuggler with a conscience"),
    TROUBLE: ("What keeps making your life hard.", "Owes the wrong people"),
    OTHER: ("", "A belief, a bond or a piece of your past"),
}
_KINDS = {
    "aspects": ("aspect",),
    "skills": ("skill",),
    "extras": ("extra", "extra-skill", "extra-aspect", "stat"),
    "stunts": ("stunt", "stunt-bonus"),
}


def steps(bench: Bench) -> list[Step]:
    return list(_advance_steps(bench) if bench.advancing else _creation_steps(bench))


def _step(key: str, title: str, intro: str, status: str = "", done: bool = False) -> Step:
    return Step(key, title, intro, status, done, _KINDS[key], chances=key in ("skills", "extras"))


def _creation_steps(bench: Bench) -> Iterator[Step]:
    build, free = bench.build, bench.build.as_is
    aspects, skills = len(list(build.of_kind("aspect"))), len(traits.ratings(build, OWN))
    intro = "Five phrases that make you who you are. The best ones can help you and hurt you."
    yield _step("aspects", "Aspects", intro, f"{aspects} of 5", aspects == 5)
    intro = "One Great skill, two Good, three Fair and four Average."
    whole = skills > 0 if free else not any(shape.pyramid_problems(build))
    intro = "Give each skill its rating." if free else intro
    yield _step("skills", "Skills", intro, f"{skills} placed", whole)
    names = ", ".join(extra.name for extra in traits.extras(build))
    intro = "Choose one extra, tied to your high concept or trouble, and spend 6 points on it."
    intro = "Choose any extras, and rate their skills." if free else intro
    spent = free or legality.extra_points(build) == legality.EXTRA_POINTS
    yield _step("extras", "Extra", intro, names or "None yet", bool(names) and spent)
    count, refresh = values.stunt_count(build), values.refresh(build).shown
    intro = "Three stunts are free. Each one after that costs a point of refresh."
    status = f"{counted(count, 'stunt')}, refresh {refresh}"
    yield _step("stunts", "Stunts", intro, status, count >= values.FREE_STUNTS)


def _advance_steps(bench: Bench) -> Iterator[Step]:
    change, points = may_change(bench), may_raise(bench)
    if not change and not points:
        intro = "There is nothing to spend until the GM awards a milestone."
        yield _step("skills", "Skills", intro)
        return
    swap = "Your change can swap two ratings, or replace an Average skill. " if change else ""
    cap = ladder.rated(values.cap(bench.build))
    rise = f"A skill point raises a skill one step, as far as {cap}. " if points else ""
    yield _step("skills", "Skills", (swap + rise).strip())
    new = "It can also start a new extra." if points else ""
    yield _step("extras", "Extras", (swap + rise + new).strip())
    if change:
        intro = "Your change can add a stunt, or exchange one: untick the old and choose the new."
        yield _step("stunts", "Stunts", intro)
        yield _step("aspects", "Aspects", "Your change can rename one aspect. Type over it.")


def sections(bench: Bench, step: str) -> list[Section]:
    makers = {"aspects": _aspects, "skills": _skills, "extras": _extras, "stunts": stunts.sections}
    return list(makers[step](bench)) if step in makers else []


def _aspects(bench: Bench) -> Iterator[Section]:
    rows = [
        row
        for slot, (summary, example) in _ASPECT_HELP.items()
        for row in _aspect_rows(bench, slot, traits.ASPECT_NAMES[slot], example, summary)
    ]
    yield Section("aspects", rows=tuple(rows), wide=True)


def _aspect_rows(
    bench: Bench, slot: str, name: str, example: str, summary: str = ""
) -> Iterator[Row]:
    fields = written(bench, slot)
    owned = traits.aspects(bench.base, slot) if bench.base else []
    if owned and slot == HIGH_CONCEPT and not advancement.may_rename_high_concept(bench.build):
        yield Row(slot, name, summary=owned[0], locked="Renamed only at a major milestone.")
        return
    # An advance has one change, so it needs one empty field at most.
    for place, text in enumerate(fields[: len(owned) + 1] if owned else fields):
        was = owned[place] if place < len(owned) else ""
        yield Row(
            f"{slot}:{place + 1}" if place else slot,
            f"{name} {place + 1}" if len(fields) > 1 else name,
            Text(f"write:{slot}:{place}", text, was or example),
            summary,
            hint=f"Was “{was}”." if was and was != text else "",
            held=bool(text),
        )


def _skills(bench: Bench) -> Iterator[Section]:
    yield from pyramid.sections(bench, OWN)
    if may_raise(bench):
        listing = _listed(bench, OWN)
        rows = tuple(_skill_row(bench, trait) for trait in listing.items)
        half = (len(rows) + 1) // 2
        halves = [
            Section(key, f"{part[0].label} to {part[-1].label}", part)
            for key, part in (("skills", rows[:half]), ("more-skills", rows[half:]))
            if part
        ]
        yield from paged(listing, *halves)
    if bench.build.as_is and not bench.advancing:
        stepper = Stepper(f"rank:{EARLIER_MAJORS}", bench.build.rank(EARLIER_MAJORS), 0, 20)
        summary = "Each adds 1 refresh, and lifts the cap on ratings by one."
        row = Row(EARLIER_MAJORS, "Major milestones reached", stepper, summary)
        yield Section("milestones", "The story so far", (row,), wide=True)


def _listed(bench: Bench, group: str) -> Listing[str]:
    return traits.skills_listed(bench.build, group, bench.window, "skills", bench.chosen)


def _skill_row(bench: Bench, trait: str) -> Row:
    build = bench.build
    rating, entry = build.rank(trait), traits.skill_entry(build, trait)
    cap = ladder.HIGHEST if build.as_is and not bench.advancing else values.cap(build)
    low, high = min(bench.owned(trait), rating), max(cap, rating)
    pips = min(high - low, ladder.HIGHEST)
    rolled = not isinstance(entry, ExtraSkill) or entry.rolled
    return Row(
        trait,
        traits.short_name(build, trait),
        Stepper(f"rank:{trait}", rating, low, high, pips, owned=min(low, ladder.HIGHEST)),
        entry.summary,
        total=trait,
        chance=dice.odds(rating - bench.difficulty).success if rolled else None,
        price="1 SP" if bench.advancing and rating < cap else "",
        held=rating > 0,
    )


def _extras(bench: Bench) -> Iterator[Section]:
    build = bench.build
    new = [extra for extra in build.unbanned(Extra) if is_new(bench, extra.id)]
    listing = bench.listing("extras", new, CARDS)
    skills: dict[str, list[str]] = {}
    for skill in build.content.of(ExtraSkill).values():
        skills.setdefault(skill.extra, []).append(skill.name)
    on_offer = tuple(_extra_card(bench, e, skills.get(e.key, [])) for e in listing.items)
    owned = [extra for extra in traits.extras(build) if not is_new(bench, extra.id)]
    for extra in owned:
        yield from _extra_sections(bench, extra)
    if new and may_raise(bench):
        title = "A further extra" if owned else ""
        yield from paged(listing, Section("extras", title, on_offer, cards=True, wide=True))
    for extra in traits.extras(build):
        if extra not in owned:
            yield from _extra_sections(bench, extra)
    sensitive = build.rank(SENSITIVE) > 0
    if not bench.advancing and (sensitive or not traits.has_extra(build, traits.FORCE)):
        summary = (
            "Free, with an aspect that says so. "
            "You have two Dark Side boxes, and the Force's skills at Mediocre."
        )
        toggle = Toggle(f"rank:{SENSITIVE}", sensitive)
        row = Row(SENSITIVE, "Force-sensitive, but untrained", toggle, summary, held=sensitive)
        yield Section("sensitive", "A touch of the Force", (row,), wide=True)


def _extra_card(bench: Bench, extra: Extra, skills: list[str]) -> Row:
    build = bench.build
    held = build.rank(extra.id) > 0
    several = bench.advancing or build.as_is
    control = Toggle(f"rank:{extra.id}", held) if several else Pick("pick:extra", extra.id, held)
    named = some(skills) if len(skills) > MOST_NAMED else ", ".join(skills)
    facts = (("Skills", named or "None yet; the GM adds them as homebrew"),)
    price = "Comes with its first point" if bench.advancing else ""
    return Row(extra.id, extra.name, control, extra.summary, facts, price=price, held=held)


def _extra_sections(bench: Bench, extra: Extra) -> Iterator[Section]:
    build, key = bench.build, extra.key
    if key == traits.STARSHIP and not bench.advancing:
        yield Section("sample-ships", "", (_sample_ships(bench),), wide=True)
    yield from pyramid.sections(bench, key)
    if may_raise(bench):
        stress = values.extra_stress(build, extra)
        boxes = f"{stress.label}: {stress.shown} boxes." if extra.track else ""
        listing = _listed(bench, key)
        skills = tuple(_skill_row(bench, trait) for trait in listing.items)
        section = Section(f"skills-{key}", f"{extra.name}: skills", skills, intro=boxes)
        yield from paged(listing, section)
    name = Text(f"note:{extra.id}", build.notes.get(extra.id, ""), extra.example)
    rows = [Row(f"extra-name:{key}", "Name", name)] if is_new(bench, extra.id) else []
    if may_change(bench) or is_new(bench, extra.id):
        rows += _aspect_rows(bench, f"extra-aspect:{key}", "Aspect", "Optional")
    if rows:
        about = "name and aspects" if is_new(bench, extra.id) else "aspects"
        yield Section(f"about-{key}", f"{extra.name}: {about}", tuple(rows))


def _sample_ships(bench: Bench) -> Row:
    ships = bench.build.content.of(SampleShip).values()
    offers = tuple(
        Offer(ship.name, "sample-ship", ship.key)
        for ship in ships
        if ship.id not in bench.build.rules.banned and (bench.build.as_is or not ship.for_gms)
    )
    summary = "It replaces the ratings below. Spend whatever points it leaves."
    return Row("sample-ship", "Start from a sample ship", summary=summary, offers=offers)

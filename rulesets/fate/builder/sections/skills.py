"""The skills step, and the rows that an extra's skills share with it."""

from collections.abc import Iterator

from rulesets.core.choices import Bench, Row, Section, Stepper, paged
from rulesets.core.lists import Listing
from rulesets.fate.builder.allowance import may_raise
from rulesets.fate.builder.sections import pyramid
from rulesets.fate.rules import dice, ladder, traits, values
from rulesets.fate.rules.traits import EARLIER_MAJORS, OWN


def sections(bench: Bench) -> Iterator[Section]:
    yield from pyramid.sections(bench, OWN)
    if may_raise(bench):
        yield from _two_halves(bench)
    if bench.build.as_is and not bench.advancing:
        yield _earlier_milestones(bench)


def _two_halves(bench: Bench) -> list[Section]:
    """The character's own skills, as two cards that stand side by side."""
    listing = listed(bench, OWN)
    rows = tuple(skill_row(bench, trait) for trait in listing.items)
    middle = (len(rows) + 1) // 2
    halves = []
    for key, half in (("skills", rows[:middle]), ("more-skills", rows[middle:])):
        if half:
            halves.append(Section(key, f"{half[0].label} to {half[-1].label}", half))
    return paged(listing, *halves)


def _earlier_milestones(bench: Bench) -> Section:
    row = Row(
        trait=EARLIER_MAJORS,
        label="Major milestones reached",
        control=Stepper(f"rank:{EARLIER_MAJORS}", bench.build.rank(EARLIER_MAJORS), low=0, high=20),
        summary="Each adds 1 refresh, and lifts the cap on ratings by one.",
    )
    return Section("milestones", "The story so far", (row,), wide=True)


def listed(bench: Bench, group: str) -> Listing[str]:
    """The skills of a group that this page shows."""
    return traits.skills_listed(bench.build, group, bench.window, "skills", bench.chosen)


def skill_row(bench: Bench, trait: str) -> Row:
    build = bench.build
    rating = build.rank(trait)
    entry = traits.skill_entry(build, trait)
    cap = ladder.HIGHEST if build.as_is and not bench.advancing else values.cap(build)
    low = min(bench.owned(trait), rating)
    high = max(cap, rating)
    stepper = Stepper(
        field=f"rank:{trait}",
        value=rating,
        low=low,
        high=high,
        pips=min(high - low, ladder.HIGHEST),
        owned=min(low, ladder.HIGHEST),
    )
    return Row(
        trait=trait,
        label=traits.short_name(build, trait),
        control=stepper,
        summary=entry.summary,
        total=trait,
        chance=dice.odds(rating - bench.difficulty).success if traits.is_rolled(entry) else None,
        price="1 SP" if bench.advancing and rating < cap else "",
        held=rating > 0,
    )

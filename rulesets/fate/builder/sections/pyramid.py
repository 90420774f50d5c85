"""A group's skills drawn as a pyramid or columns. One list of choices serves every place.

The field `place:<group>` takes `<rating> <skill there, if any>:<choice>`. A choice is a skill,
`-out` or `-back`, and a skill is written as its key, with a space before a further gun's number.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rulesets.core import BadInput, Build
from rulesets.core.choices import Bench, Section
from rulesets.core.text import integer
from rulesets.core.traits import split
from rulesets.fate.builder.allowance import may_change
from rulesets.fate.rules import ladder, shape, traits, values
from rulesets.fate.rules.advancement import POINTS
from rulesets.fate.rules.traits import OWN

TOP_DRAWN = 12
OUT, BACK = "-out", "-back"

PlaceState = Literal["filled", "changed", "over", "gap", "spare"]


@dataclass(frozen=True, slots=True)
class SkillChoice:
    value: str
    label: str


@dataclass(frozen=True, slots=True)
class PyramidPlace:
    """A `gap` must be filled, a `spare` may be, and a skill that is `over` has no room.

    `takes` has a 1 or a 0 for each choice of the list, and last for its way to clear a place.
    """

    id: str
    state: PlaceState
    value: str
    name: str
    prompt: str
    takes: str


@dataclass(frozen=True, slots=True)
class Tier:
    rating: int
    word: str
    places: tuple[PyramidPlace, ...]


def sections(bench: Bench, group: str) -> Iterator[Section]:
    """The places, and apart from them their list of choices, which no rating changes."""
    build = bench.build
    exact = group == OWN and not (bench.advancing or build.as_is)
    listing = traits.skills_listed(build, group, bench.window, "places", bench.chosen)
    skills = {trait: build.rank(trait) for trait in listing.items}
    highest = max([0, *traits.ratings(build, group).values()])
    top = max(highest, max(shape.PYRAMID) if exact else min(highest + 1, _ceiling(bench, group)))
    ratings = range(min(top, TOP_DRAWN), 0, -1)
    tiers = [_tier(bench, group, skills, n, exact, long=bool(listing.paging)) for n in ratings]
    owner = traits.name(build, f"extra:{group}") if group else "Skills"
    field, picker = f"place:{group}", f"picker-{group or 'own'}"
    yield Section(
        f"pyramid-{group or 'own'}",
        "The pyramid" if exact else f"{owner}: columns",
        wide=True,
        template="rulesets/fate/pyramid.html",
        data={
            "field": field,
            "picker": picker,
            "tiers": [t for t in tiers if t.places],
            # Each choice shows its rating now, so that moving one is no surprise.
            "marks": ",".join(ladder.signed(n) if n else "" for n in skills.values()),
            "subject": shape.subject(group),
            "exact": exact,
            "long": bool(listing.paging),
            "rule": _rule(bench, group, exact),
        },
    )
    choices = [SkillChoice(_key(trait), traits.short_name(build, trait)) for trait in skills]
    clear = (
        SkillChoice(BACK, "Put these skills back")
        if bench.advancing
        else SkillChoice(OUT, "Take it out")
    )
    data = {"field": field, "choices": choices, "clear": clear, "paging": listing.paging}
    yield Section(picker, template="rulesets/fate/picker.html", data=data)


def placed(bench: Bench, group: str, value: str) -> Build:
    """With a skill put in a place, whose skill takes the newcomer's old rating."""
    build, (place, _, choice) = bench.build, value.rpartition(":")
    written, _, there = place.partition(" ")
    rating = integer(written, 1, TOP_DRAWN, "A rating")
    skills = {_key(trait): trait for trait in traits.skills_on_offer(build, group)}
    if choice == BACK and bench.advancing:
        return build.with_ranks({trait: bench.owned(trait) for trait in skills.values()})
    if choice != OUT and choice not in skills:
        raise BadInput("That skill is not on this page any more. Reload to see the latest.")
    changes = {} if choice == OUT else {skills[choice]: rating}
    if there in skills and there != choice and build.rank(skills[there]) == rating:
        changes[skills[there]] = build.rank(skills.get(choice, ""))
    return build.with_ranks(changes)


def _key(trait: str) -> str:
    return " ".join(split(trait)[1:]).strip()


def _ceiling(bench: Bench, group: str) -> int:
    if bench.build.as_is and not bench.advancing:
        return ladder.HIGHEST
    # Six points reach no higher than a column of three.
    return values.cap(bench.build) if bench.advancing else 3


def _rule(bench: Bench, group: str, exact: bool) -> str:
    if exact:
        return "Choose a place, then a skill for it. The rest are Mediocre (0)."
    fewer = "fewer skills than" if shape.is_strict(bench.build, group) else "no more skills than"
    swap = " Choose a skill to swap or replace it." if bench.advancing and may_change(bench) else ""
    return f"Each rating holds {fewer} the one below.{swap}"


def _tier(
    bench: Bench, group: str, skills: dict[str, int], rating: int, exact: bool, *, long: bool
) -> Tier:
    build = bench.build
    held = [trait for trait, rank in traits.ratings(build, group).items() if rank == rating]
    room = shape.PYRAMID.get(rating, 0) if exact else len(held)
    gaps = room - len(held) if exact else shape.gaps(build, group).get(rating, 0)
    ids = (f"place-{group or 'own'}-{rating}-{n}" for n in range(len(held) + max(gaps, 0) + 1))
    places = [_filled(bench, skills, next(ids), t, over=n >= room) for n, t in enumerate(held)]
    takes = _flags([*(_may_fill(bench, now, rating) for now in skills.values()), False])
    # A long list may have a skill for the place that is not on its page.
    fillable = "1" in takes or (long and any(_may_fill(bench, n, rating) for n in range(rating)))
    empty: list[PlaceState] = ["spare"] if not exact and gaps <= 0 and fillable else ["gap"] * gaps
    prompt = f"Which skill is {ladder.rated(rating)}?"
    places += [PyramidPlace(next(ids), state, str(rating), "", prompt, takes) for state in empty]
    return Tier(rating, ladder.word(rating), tuple(places))


def _may_fill(bench: Bench, now: int, rating: int) -> bool:
    return 0 < rating - now <= bench.base.balances.get(POINTS, 0) if bench.base else now != rating


def _filled(bench: Bench, skills: dict[str, int], id: str, trait: str, over: bool) -> PyramidPlace:
    rating, name = bench.build.rank(trait), traits.short_name(bench.build, trait)
    swaps = [now != rating for now in skills.values()]
    value = f"{rating} {_key(trait)}"
    if not bench.advancing:
        takes = _flags([*swaps, True])
        return PyramidPlace(
            id, "over" if over else "filled", value, name, f"Swap {name} for", takes
        )
    changed, may = rating != bench.owned(trait), may_change(bench)
    swaps = [may and now != rating and (now > 0 or rating == 1) for now in skills.values()]
    takes = _flags([*swaps, changed])
    return PyramidPlace(
        id, "changed" if changed else "filled", value, name, f"Swap {name} with", takes
    )


def _flags(taken: list[bool]) -> str:
    return "".join("01"[flag] for flag in taken)

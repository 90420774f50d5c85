"""A group's skills drawn as a pyramid or columns. One list of choices serves every place."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rulesets.core.choices import Bench, Section
from rulesets.core.lists import Paging
from rulesets.fate.builder.allowance import may_change
from rulesets.fate.builder.places import BACK, OUT, TOP_RATING, skill_key
from rulesets.fate.rules import ladder, shape, traits, values
from rulesets.fate.rules.advancement import POINTS
from rulesets.fate.rules.traits import OWN

PlaceState = Literal["filled", "changed", "over", "gap", "spare"]


@dataclass(frozen=True, slots=True, kw_only=True)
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
    """The places at one rating."""

    rating: int
    word: str
    places: tuple[PyramidPlace, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Pyramid:
    """What `pyramid.html` draws."""

    input_name: str
    picker: str  # the key of the section that lists the choices
    tiers: Sequence[Tier]
    marks: str  # each choice's present rating, so that moving one is no surprise
    subject: str  # what problems with the shape link to
    exact: bool  # the starting pyramid, and not columns
    long: bool  # the list of choices has several pages
    rule: str

    @property
    def place_options(self) -> list[tuple[str, str]]:
        """Every place, for the drop-down that stands in for the buttons without scripts."""
        options = []
        for tier in self.tiers:
            options += [(place.value, place.name or tier.word) for place in tier.places]
        return options


@dataclass(frozen=True, slots=True)
class SkillChoice:
    value: str
    label: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Picker:
    """What `picker.html` draws."""

    input_name: str
    choices: Sequence[SkillChoice]
    clear: SkillChoice
    paging: Paging | None


@dataclass(frozen=True, slots=True, kw_only=True)
class _Layout:
    """What every tier of a group is drawn from. `listed` has the ratings of the choices shown."""

    bench: Bench
    group: str
    listed: Mapping[str, int]
    exact: bool
    long: bool

    def place_id(self, rating: int, number: int) -> str:
        return f"place-{self.group or 'own'}-{rating}-{number}"


def sections(bench: Bench, group: str) -> Iterator[Section]:
    """The places, and apart from them their list of choices, which no rating changes."""
    build = bench.build
    listing = traits.skills_listed(build, group, bench.window, "places", bench.chosen)
    layout = _Layout(
        bench=bench,
        group=group,
        listed={trait: build.rank(trait) for trait in listing.items},
        exact=group == OWN and not (bench.advancing or build.as_is),
        long=bool(listing.paging),
    )
    tiers = [_tier(layout, rating) for rating in range(_top_rating(layout), 0, -1)]
    pyramid = Pyramid(
        input_name=f"place:{group}",
        picker=f"picker-{group or 'own'}",
        tiers=[tier for tier in tiers if tier.places],
        marks=",".join(ladder.signed(now) if now else "" for now in layout.listed.values()),
        subject=shape.subject(group),
        exact=layout.exact,
        long=layout.long,
        rule=_rule(layout),
    )
    yield Section(
        key=f"pyramid-{group or 'own'}",
        title=_title(layout),
        wide=True,
        template="rulesets/fate/pyramid.html",
        data=pyramid,
    )
    picker = Picker(
        input_name=pyramid.input_name,
        choices=[SkillChoice(skill_key(t), traits.short_name(build, t)) for t in layout.listed],
        clear=_way_to_clear(bench),
        paging=listing.paging,
    )
    yield Section(pyramid.picker, template="rulesets/fate/picker.html", data=picker)


def _way_to_clear(bench: Bench) -> SkillChoice:
    if bench.advancing:
        return SkillChoice(BACK, "Put these skills back")
    return SkillChoice(OUT, "Take it out")


def _title(layout: _Layout) -> str:
    if layout.exact:
        return "The pyramid"
    if layout.group == OWN:
        return "Skills: columns"
    owner = traits.name(layout.bench.build, f"extra:{layout.group}")
    return f"{owner}: columns"


def _rule(layout: _Layout) -> str:
    if layout.exact:
        return "Choose a place, then a skill for it. The rest are Mediocre (0)."
    if shape.is_strict(layout.bench.build, layout.group):
        rule = "Each rating holds fewer skills than the one below."
    else:
        rule = "Each rating holds no more skills than the one below."
    if layout.bench.advancing and may_change(layout.bench):
        rule += " Choose a skill to swap or replace it."
    return rule


def _top_rating(layout: _Layout) -> int:
    """The highest tier to draw. Columns show one above their best skill, if it can be reached."""
    highest = max([0, *traits.ratings(layout.bench.build, layout.group).values()])
    wanted = max(shape.PYRAMID) if layout.exact else min(highest + 1, _ceiling(layout.bench))
    return min(max(highest, wanted), TOP_RATING)


def _ceiling(bench: Bench) -> int:
    if bench.advancing:
        return values.cap(bench.build)
    if bench.build.as_is:
        return ladder.HIGHEST
    return 3  # six points reach no higher than a column of three


def _tier(layout: _Layout, rating: int) -> Tier:
    build = layout.bench.build
    held = [trait for trait, rank in traits.ratings(build, layout.group).items() if rank == rating]
    if layout.exact:
        room = shape.PYRAMID.get(rating, 0)
        gaps = room - len(held)
    else:
        room = len(held)
        gaps = shape.gaps(build, layout.group).get(rating, 0)
    places = [
        _filled_place(layout, trait, number, over=number >= room)
        for number, trait in enumerate(held)
    ]
    places += _empty_places(layout, rating, first=len(held), gaps=gaps)
    return Tier(rating, ladder.word(rating), tuple(places))


def _empty_places(layout: _Layout, rating: int, *, first: int, gaps: int) -> list[PyramidPlace]:
    """A tier's gaps, or in columns with none, one spare place if some skill could fill it."""
    bench = layout.bench
    fits = [_may_fill(bench, now, rating) for now in layout.listed.values()]
    fillable = any(fits)
    if layout.long and not fillable:
        # A long list may have a skill for the place that is not on its page.
        fillable = any(_may_fill(bench, now, rating) for now in range(rating))
    state: PlaceState
    if gaps > 0:
        state = "gap"
        count = gaps
    elif fillable and not layout.exact:
        state = "spare"
        count = 1
    else:
        return []
    takes = _flags([*fits, False])
    return [
        PyramidPlace(
            id=layout.place_id(rating, number),
            state=state,
            value=str(rating),
            name="",
            prompt=f"Which skill is {ladder.rated(rating)}?",
            takes=takes,
        )
        for number in range(first, first + count)
    ]


def _may_fill(bench: Bench, now: int, rating: int) -> bool:
    """Whether a skill rated `now` may move to an empty place. In an advance, that takes points."""
    if bench.base is None:
        return now != rating
    return 0 < rating - now <= bench.base.balances.get(POINTS, 0)


def _filled_place(layout: _Layout, trait: str, number: int, *, over: bool) -> PyramidPlace:
    bench = layout.bench
    rating = bench.build.rank(trait)
    name = traits.short_name(bench.build, trait)
    state: PlaceState
    if bench.advancing:
        may_clear = rating != bench.owned(trait)
        state = "changed" if may_clear else "filled"
        prompt = f"Swap {name} with"
        has_change = may_change(bench)
        swaps = [has_change and _may_trade(now, rating) for now in layout.listed.values()]
    else:
        may_clear = True
        state = "over" if over else "filled"
        prompt = f"Swap {name} for"
        swaps = [now != rating for now in layout.listed.values()]
    return PyramidPlace(
        id=layout.place_id(rating, number),
        state=state,
        value=f"{rating} {skill_key(trait)}",
        name=name,
        prompt=prompt,
        takes=_flags([*swaps, may_clear]),
    )


def _may_trade(now: int, rating: int) -> bool:
    """In an advance, only an Average skill trades with an unrated one."""
    return now != rating and (now > 0 or rating == 1)


def _flags(taken: Iterable[bool]) -> str:
    return "".join("1" if flag else "0" for flag in taken)

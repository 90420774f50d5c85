"""A group's skills drawn as a pyramid or columns. Each place lists what can be put in it."""

from dataclasses import dataclass
from typing import Literal

from rulesets.core.choices import Bench, Section, offer
from rulesets.core.problems import Offer
from rulesets.fate import ladder, shape, traits, values
from rulesets.fate.builder.allowance import may_change
from rulesets.fate.milestones import POINTS
from rulesets.fate.traits import OWN

TOP_DRAWN = 12


@dataclass(frozen=True, slots=True)
class Candidate:
    """`rating` is what the skill has now, so that moving one is no surprise."""

    offer: Offer
    rating: int = 0


@dataclass(frozen=True, slots=True)
class Place:
    """A `gap` must be filled, a `spare` may be, and a skill that is `over` has no room."""

    id: str
    state: Literal["filled", "changed", "over", "gap", "spare"]
    name: str
    prompt: str
    candidates: tuple[Candidate, ...]
    clear: Offer | None = None


@dataclass(frozen=True, slots=True)
class Tier:
    rating: int
    word: str
    places: tuple[Place, ...]


def section(bench: Bench, group: str) -> Section:
    build = bench.build
    exact = group == OWN and not (bench.advancing or build.as_is)
    held = traits.ratings(build, group)
    highest = max(held.values(), default=0)
    top = max(highest, max(shape.PYRAMID) if exact else min(highest + 1, _ceiling(bench, group)))
    tiers = [_tier(bench, group, rating, exact) for rating in range(min(top, TOP_DRAWN), 0, -1)]
    owner = traits.name(build, f"extra:{group}") if group else "Skills"
    return Section(
        f"pyramid-{group or 'own'}",
        "The pyramid" if exact else f"{owner}: columns",
        wide=True,
        template="rulesets/fate/pyramid.html",
        data={
            "tiers": [t for t in tiers if t.places],
            "subject": shape.subject(group),
            "exact": exact,
            "rule": _rule(bench, group, exact),
        },
    )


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


def _tier(bench: Bench, group: str, rating: int, exact: bool) -> Tier:
    build = bench.build
    held = [trait for trait, rank in traits.ratings(build, group).items() if rank == rating]
    room = shape.PYRAMID.get(rating, 0) if exact else len(held)
    gaps = room - len(held) if exact else shape.gaps(build, group).get(rating, 0)
    ids = (f"place-{group or 'own'}-{rating}-{n}" for n in range(len(held) + max(gaps, 0) + 1))
    places = [_filled(bench, group, next(ids), t, over=n >= room) for n, t in enumerate(held)]
    candidates = _to_fill(bench, group, rating)
    prompt = f"Which skill is {ladder.rated(rating)}?"
    places += [Place(next(ids), "gap", "", prompt, candidates) for _ in range(gaps)]
    if not exact and gaps <= 0 and candidates:
        places.append(Place(next(ids), "spare", "", prompt, candidates))
    return Tier(rating, ladder.word(rating), tuple(places))


def _to_fill(bench: Bench, group: str, rating: int) -> tuple[Candidate, ...]:
    build = bench.build
    skills = [t for t in traits.skills_on_offer(build, group) if build.rank(t) != rating]
    if bench.base:
        points = bench.base.balances.get(POINTS, 0)
        skills = [t for t in skills if 0 < rating - build.rank(t) <= points]
    return tuple(_candidate(bench, trait, {trait: rating}) for trait in skills)


def _filled(bench: Bench, group: str, id: str, trait: str, over: bool) -> Place:
    build = bench.build
    rating, name = build.rank(trait), traits.short_name(build, trait)
    others = [t for t in traits.skills_on_offer(build, group) if build.rank(t) != rating]
    if bench.advancing:
        others = [t for t in others if may_change(bench) and (build.rank(t) or rating == 1)]
    swaps = tuple(_candidate(bench, t, {t: rating, trait: build.rank(t)}) for t in others)
    if not bench.advancing:
        clear = offer(f"Take {name} out", {trait: 0})
        return Place(id, "over" if over else "filled", name, f"Swap {name} for", swaps, clear)
    if rating == bench.owned(trait):
        return Place(id, "filled", name, f"Swap {name} with", swaps)
    owned = {t: bench.owned(t) for t in traits.skills_on_offer(build, group)}
    back = offer("Put these skills back", {t: r for t, r in owned.items() if r != build.rank(t)})
    return Place(id, "changed", name, f"Swap {name} with", swaps, back)


def _candidate(bench: Bench, trait: str, changes: dict[str, int]) -> Candidate:
    return Candidate(offer(traits.short_name(bench.build, trait), changes), bench.build.rank(trait))

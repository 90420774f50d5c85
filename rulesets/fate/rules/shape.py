"""The shapes that ratings must keep: the starting pyramid, and columns ever after."""

from collections import Counter
from collections.abc import Iterator

from rulesets.core import Build, Code, Problem
from rulesets.core.text import counted, listed
from rulesets.fate.models import FateOptions
from rulesets.fate.rules import traits
from rulesets.fate.rules.ladder import rated
from rulesets.fate.rules.traits import OWN

PYRAMID = {4: 1, 3: 2, 2: 3, 1: 4}


def counts(build: Build, group: str) -> Counter[int]:
    return Counter(rating for rating in traits.ratings(build, group).values() if rating > 0)


def subject(group: str) -> str:
    """What a problem with a group's shape names, in place of any one trait."""
    return f"extra-skill:{group}" if group else "skill"


def is_strict(build: Build, group: str) -> bool:
    return group != OWN and build.rules.options_as(FateOptions).extra_shape == "strict"


def gaps(build: Build, group: str) -> dict[int, int]:
    """How many more skills each rating needs to bear the one above it."""
    held, spare = counts(build, group), is_strict(build, group)
    short = {r - 1: held[r] + spare - held[r - 1] for r in sorted(held, reverse=True) if r > 1}
    return {rating: missing for rating, missing in short.items() if missing > 0}


def column_problems(build: Build, group: str) -> Iterator[Problem]:
    held = counts(build, group)
    faults = [
        f"{counted(held[rating + 1], 'skill')} at {rated(rating + 1)} must stand on "
        f"{held[rating] + missing} at {rated(rating)}; you have {held[rating]}."
        for rating, missing in gaps(build, group).items()
    ]
    if faults:
        owner = traits.name(build, f"extra:{group}") + ": " if group else ""
        way_out = "Fill the gap, or lower the skill above it."
        yield Problem(Code.PYRAMID, subject(group), f"{owner}{' '.join(faults)} {way_out}")


def pyramid_problems(build: Build) -> Iterator[Problem]:
    held = counts(build, OWN)
    spare = {r: held[r] - PYRAMID.get(r, 0) for r in sorted({*held, *PYRAMID}, reverse=True)}
    over = [f"{n} from {rated(rating)}" for rating, n in spare.items() if n > 0]
    under = [f"{-n} at {rated(rating)}" for rating, n in spare.items() if n < 0]
    steps = [
        f"{verb} {listed(parts)}." for verb, parts in (("Move", over), ("Add", under)) if parts
    ]
    if steps:
        rule = "The pyramid is one Great skill, two Good, three Fair and four Average."
        yield Problem(Code.PYRAMID, "skill", " ".join([rule, *steps]))

"""What milestones give, and the price of an advance, which is judged as a whole."""

from collections.abc import Iterator
from itertools import repeat, zip_longest

from rulesets.core import Build, Code, PriceLine, Problem, Quote
from rulesets.core.build import Amounts, Changes
from rulesets.core.choices import offer
from rulesets.core.traits import split
from rulesets.fate.rules import legality, shape, traits, values
from rulesets.fate.rules.ladder import rated

CHANGES = "changes"
POINTS = "skill-points"
CHANGES_GIVEN = 1
MAX_REPEATS = 20
MILESTONES = (
    ("minor", "Minor milestone"),
    ("significant", "Significant milestone"),
    ("major", "Major milestone"),
)

Findings = Iterator[PriceLine | Problem]  # what one part of an advance costs, and what is wrong


def award(build: Build, milestone: str) -> Amounts:
    """Changes do not pile up: every milestone leaves exactly one."""
    changes = CHANGES_GIVEN - build.balances.get(CHANGES, 0)
    points = 0 if milestone == "minor" else 1
    return {CHANGES: changes, POINTS: points}


def may_rename_high_concept(build: Build) -> bool:
    return build.past.last_award == "major"


def direction_problems(build: Build, changes: Changes) -> Iterator[Problem]:
    for trait, rank in changes.items():
        if rank == build.rank(trait):
            yield _barred(trait, f"This advance leaves {traits.name(build, trait)} as it is.")
        elif split(trait).kind == "stunt" and abs(rank - build.rank(trait)) > MAX_REPEATS:
            message = f"One advance can change a stunt by at most {MAX_REPEATS} ranks."
            yield Problem(Code.OUT_OF_RANGE, trait, message)


def price(build: Build, changes: Changes) -> Quote:
    after = build.with_ranks(changes)
    groups = dict.fromkeys(traits.extra_of(build, t) for t in changes if traits.is_skill(t))
    slots = dict.fromkeys(traits.stem(t) for t in changes if split(t).kind.endswith("aspect"))
    found = list(_extras(build, after, changes))
    for group in groups:
        found += _skills(build, after, changes, group)
    found += _stunts(build, after, changes)
    for slot in slots:
        found += _aspects(build, after, slot)
    for trait in changes:
        if split(trait).kind == "stat":
            name = traits.name(build, trait)
            found.append(_barred(trait, f"{name} is not for a milestone to change. Ask the GM."))
    return Quote(
        lines=tuple(item for item in found if isinstance(item, PriceLine)),
        problems=tuple(item for item in found if isinstance(item, Problem)),
    )


def _extras(build: Build, after: Build, changes: Changes) -> Findings:
    """A new extra is free, but only with a point spent on one of its skills."""
    for trait in changes:
        kind, key, _ = split(trait)
        if kind != "extra":
            continue
        name = traits.name(build, trait)
        if not after.rank(trait):
            yield _barred(trait, f"A milestone cannot give up {name}. Ask the GM.")
            continue
        rule = "It comes with its first point."
        yield PriceLine(trait, f"New extra: {name}", POINTS, 0, rule=rule)
        if sum(traits.ratings(after, key).values()) <= sum(traits.ratings(build, key).values()):
            message = f"{name} comes only with a point spent on it. Raise one of its skills."
            yield _barred(trait, message)


def _skills(build: Build, after: Build, changes: Changes, group: str) -> Findings:
    """A skill that falls swaps with one that rises, for a change. Any further rise costs points."""
    touched = [t for t in changes if traits.is_skill(t) and traits.extra_of(build, t) == group]
    reached = {trait: build.rank(trait) for trait in touched}
    risers = [trait for trait in touched if after.rank(trait) > build.rank(trait)]
    # The lowest faller takes the lowest riser that will do, which finds a pairing if there is one.
    for faller in sorted((t for t in touched if t not in risers), key=after.rank):
        partners = [riser for riser in risers if _can_trade(build, after, faller, riser)]
        if not partners:
            yield _lone_fall(build, faller)
            continue
        partner = min(partners, key=lambda riser: (after.rank(riser), -build.rank(riser)))
        risers.remove(partner)
        reached[faller], reached[partner] = reached[partner], reached[faller]
        yield _trade_line(build, faller, partner, replaced=not after.rank(faller))
    for trait, rating in reached.items():
        steps = after.rank(trait) - rating
        if steps > 0:
            label = f"{traits.name(build, trait)} to {rated(after.rank(trait))}"
            yield PriceLine(trait, label, POINTS, steps, rule="A skill point for each step.")
    # Columns that a grant has already broken may not be broken further.
    if sum(shape.gaps(after, group).values()) > sum(shape.gaps(build, group).values()):
        yield from shape.column_problems(after, group)


def _can_trade(build: Build, after: Build, faller: str, riser: str) -> bool:
    """Whether two skills can have swapped ratings, perhaps with points then spent on either.

    Only an Average skill trades with an unrated one.
    """
    high = build.rank(faller)
    low = after.rank(faller)
    return build.rank(riser) <= low and after.rank(riser) >= high and (low > 0 or high == 1)


def _trade_line(build: Build, faller: str, riser: str, replaced: bool) -> PriceLine:
    old = traits.name(build, faller)
    new = traits.name(build, riser)
    if replaced:
        return _change(riser, f"Replace {old} with {new}", "Replacing an Average skill")
    return _change(riser, f"Swap {old} and {new}", "Swapping two ratings")


def _lone_fall(build: Build, trait: str) -> Problem:
    message = (
        f"{traits.name(build, trait)} can fall only by swapping ratings with another rated skill, "
        "or by being replaced at Average."
    )
    fix = offer("Put it back", {trait: build.rank(trait)})
    return Problem(Code.NOT_ALLOWED, trait, message, fix=fix)


def _stunts(build: Build, after: Build, changes: Changes) -> Findings:
    """Adding a stunt, exchanging one, or moving a custom stunt's +2 each takes a change."""
    steps = {t: after.rank(t) - build.rank(t) for t in changes if split(t).kind == "stunt"}
    gained: list[str] = []
    lost: list[str] = []
    for trait, step in steps.items():
        if step > 0:
            gained += repeat(trait, step)
        else:
            lost += repeat(trait, -step)
    for old, new in zip_longest(lost, gained, fillvalue=""):
        was = traits.name(build, old)
        now = traits.name(build, new)
        if not new:
            yield _barred(old, f"{was} can go only in exchange for another stunt. Choose one.")
        elif old:
            yield _change(new, f"Exchange {was} for {now}", "Exchanging a stunt")
        else:
            yield _change(new, f"New stunt: {now}", "Adding a stunt")
    for name in dict.fromkeys(split(t).detail for t in changes if split(t).kind == "stunt-bonus"):
        stunt = f"{traits.CUSTOM}:{name}"
        if stunt not in steps:
            yield _change(stunt, f"Change the +2 of {name}", "Exchanging a stunt")
    if values.stunt_count(after) > values.stunt_count(build):
        yield from legality.refresh_problems(after)


def _aspects(build: Build, after: Build, slot: str) -> Findings:
    """Renaming or adding an aspect takes a change, unless it comes with a new extra."""
    before = traits.aspects(build, slot)
    now = traits.aspects(after, slot)
    kept = set(before) & set(now)
    lost = [text for text in before if text not in kept]
    gained = [text for text in now if text not in kept]
    extra = traits.extra_of(build, slot)
    for old, new in zip_longest(lost, gained, fillvalue=""):
        trait = f"{slot}:{new or old}"
        if not new:
            yield _barred(trait, f"“{old}” can be renamed, but not dropped.")
        elif old:
            yield _change(trait, f"Rename “{old}” to “{new}”", "Renaming an aspect")
        elif extra and not traits.has_extra(build, extra):
            rule = "It comes with the extra."
            yield PriceLine(trait, f"New aspect: {new}", CHANGES, 0, rule=rule)
        else:
            yield _change(trait, f"New aspect: {new}", "Filling an empty aspect")
        if new and not old and len(now) > traits.aspect_room(slot):
            yield _barred(trait, f"There is no room for “{new}”. Rename an aspect instead.")
        if new and old and slot == traits.HIGH_CONCEPT and not may_rename_high_concept(build):
            yield _barred(trait, "The high concept is renamed only at a major milestone.")


def _change(trait: str, label: str, what: str) -> PriceLine:
    return PriceLine(trait, label, CHANGES, 1, rule=f"{what} takes a milestone's one change.")


def _barred(trait: str, message: str) -> Problem:
    return Problem(Code.NOT_ALLOWED, trait, message)

"""The rules that bind a new character, and those that bind at all times."""

from collections.abc import Iterator

from rulesets.core import Build, Code, Problem
from rulesets.core.choices import Budget, offer, removal
from rulesets.core.text import counted, listed
from rulesets.core.traits import split
from rulesets.fate.models import Stunt
from rulesets.fate.rules import shape, traits, values
from rulesets.fate.rules.ladder import rated
from rulesets.fate.rules.traits import EARLIER_MAJORS, EXTRA_GUNS, HIGH_CONCEPT, OTHER, OWN, TROUBLE

EXTRA_POINTS = 6
_ASPECTS = {HIGH_CONCEPT: "one high concept", TROUBLE: "one trouble", OTHER: "three other aspects"}


def budgets(build: Build) -> list[Budget]:
    stunts = values.stunt_count(build)
    # A stunt bought with refresh lengthens the meter, as far as refresh can pay.
    most = values.FREE_STUNTS + values.STARTING_REFRESH - 1
    return [
        Budget("Aspects", len(list(build.of_kind("aspect"))), 5, kind="aspect"),
        Budget(
            "Skills", len(traits.ratings(build, OWN)), sum(shape.PYRAMID.values()), kind="skill"
        ),
        Budget("Extra's points", extra_points(build), EXTRA_POINTS, kind="extra-skill"),
        Budget("Stunts", stunts, min(max(stunts, values.FREE_STUNTS), most), kind="stunt"),
    ]


def extra_points(build: Build) -> int:
    """A skill whose extra is missing has that problem alone."""
    return sum(sum(traits.ratings(build, key).values()) for key in build.keys("extra"))


def creation_problems(build: Build) -> Iterator[Problem]:
    if build.kind == "npc":
        return
    yield from _aspect_counts(build)
    yield from shape.pyramid_problems(build)
    yield from _one_extra(build)
    if (left := values.FREE_STUNTS - values.stunt_count(build)) > 0:
        message = f"You have {counted(left, 'free stunt')} left. Later, each takes a milestone."
        yield Problem(Code.UNSPENT, "stunt", message)
    if build.rank(EARLIER_MAJORS) and not build.as_is:
        message = "A new character has reached no major milestones. Remove them."
        yield _removable(Code.NOT_ALLOWED, EARLIER_MAJORS, message)


def _aspect_counts(build: Build) -> Iterator[Problem]:
    missing = {}
    for slot, rule in _ASPECTS.items():
        held, room = len(traits.aspects(build, slot)), traits.aspect_room(slot)
        if held < room:
            missing[slot] = counted(room - held, "other aspect") if slot == OTHER else rule
        elif held > room:
            yield Problem(Code.OVER_BUDGET, slot, f"A character has {rule}. Clear {held - room}.")
    if missing:
        message = f"A character has five aspects. Write {listed(list(missing.values()))}."
        yield Problem(Code.INCOMPLETE, "aspect", message, next(iter(missing)))
    for extra in traits.extras(build):
        slot = f"extra-aspect:{extra.key}"
        if (over := len(traits.aspects(build, slot)) - traits.aspect_room(slot)) > 0:
            message = f"An extra has at most three aspects. Clear {over}."
            yield Problem(Code.OVER_BUDGET, slot, message)


def _one_extra(build: Build) -> Iterator[Problem]:
    held, spent = len(build.keys("extra")), extra_points(build)
    if not held:
        yield Problem(Code.INCOMPLETE, "extra", "Every character starts with an extra. Choose one.")
    elif held > 1:
        message = f"A character starts with one extra; you have {held}. Choose between them."
        yield Problem(Code.OVER_BUDGET, "extra", message)
    if spent > EXTRA_POINTS:
        message = (
            f"An extra starts with {EXTRA_POINTS} points; you have spent {spent}. Lower a skill."
        )
        yield Problem(Code.OVER_BUDGET, "extra-skill", message)
    elif held and spent < EXTRA_POINTS:
        message = f"Your extra has {counted(EXTRA_POINTS - spent, 'point')} left to spend."
        yield Problem(Code.UNSPENT, "extra-skill", message)


def standing_problems(build: Build) -> Iterator[Problem]:
    for trait, rank in build.traits.items():
        yield from _prerequisites(build, trait)
        yield from _range(build, trait, rank)
    yield from _stunt_texts(build)
    # The GM's characters have whatever ratings the story needs.
    if build.kind != "npc":
        yield from refresh_problems(build)
        for group in ([OWN] if build.in_play else []) + build.keys("extra"):
            yield from shape.column_problems(build, group)


def refresh_problems(build: Build) -> Iterator[Problem]:
    if (refresh := int(values.refresh(build).shown)) < 1:
        message = (
            f"Each stunt past the third costs 1 refresh, which must stay at 1 or more. "
            f"Drop {counted(1 - refresh, 'stunt')}."
        )
        yield Problem(Code.OVER_BUDGET, "stunt", message)


def _prerequisites(build: Build, trait: str) -> Iterator[Problem]:
    name, (kind, _, detail) = traits.name(build, trait), split(trait)
    if (extra := traits.extra_of(build, trait)) and not traits.has_extra(build, extra):
        needed = traits.name(build, f"extra:{extra}")
        message = f"{name} needs the extra {needed}. Take that extra, or remove this."
        yield _removable(Code.PREREQUISITE, trait, message)
    if (needs := traits.gun_number(trait) - 1) > build.rank(EXTRA_GUNS):
        times = "" if needs == 1 else f" {needs} times; you have {build.rank(EXTRA_GUNS)}"
        message = f"{name} needs the stunt Extra Guns{times}."
        fix = offer("Take Extra Guns", {EXTRA_GUNS: needs})
        yield Problem(Code.PREREQUISITE, trait, message, EXTRA_GUNS, fix)
    if kind == "stunt-bonus" and not build.rank(f"{traits.CUSTOM}:{detail}"):
        message = f"This +2 belongs to a stunt called {detail}, which you do not have."
        yield _removable(Code.PREREQUISITE, trait, message)
    elif kind == "stunt-bonus" and traits.bonuses_of(build, detail)[0] != trait:
        yield _removable(Code.CONFLICT, trait, f"{detail} can give its +2 to one skill only.")


def _range(build: Build, trait: str, rank: int) -> Iterator[Problem]:
    if rank <= 1 or trait == EARLIER_MAJORS:
        return
    name, (kind, key, _) = traits.name(build, trait), split(trait)
    entry = build.content.find(kind, key)
    if traits.is_skill(trait):
        if rank > (cap := values.cap(build)) and build.kind != "npc":
            message = f"{name} cannot pass {rated(cap)} until a major milestone lifts the cap."
            fix = offer(f"Make it +{cap}", {trait: cap})
            yield Problem(Code.OUT_OF_RANGE, trait, message, fix=fix)
    elif not (isinstance(entry, Stunt) and entry.repeatable):
        fix = offer("Take it once", {trait: 1})
        yield Problem(Code.OUT_OF_RANGE, trait, f"{name} can be taken only once.", fix=fix)


def _stunt_texts(build: Build) -> Iterator[Problem]:
    for trait, _ in build.of_kind("stunt"):
        stunt = build.content.of(Stunt).get(trait.key)
        if stunt and stunt.asks and not trait.detail:
            message = f"{stunt.name} must name {stunt.asks.lower()}. Remove it and add it again."
            yield _removable(Code.INCOMPLETE, str(trait), message)


def _removable(code: Code, trait: str, message: str) -> Problem:
    return Problem(code, trait, message, fix=removal(trait))

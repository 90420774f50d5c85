"""The rules that bind a new character: five aspects, the pyramid, one extra and three stunts."""

from collections.abc import Iterator

from rulesets.core import Build, Code, Problem
from rulesets.core.choices import Budget
from rulesets.core.text import counted, listed
from rulesets.fate.rules import legality, shape, traits, values
from rulesets.fate.rules.traits import EARLIER_MAJORS, HIGH_CONCEPT, OTHER, OWN, TROUBLE

ASPECTS = 5
EXTRA_POINTS = 6
_ASPECT_RULES = {
    HIGH_CONCEPT: "one high concept",
    TROUBLE: "one trouble",
    OTHER: "three other aspects",
}


def budgets(build: Build) -> list[Budget]:
    skills = len(traits.ratings(build, OWN))
    stunts = values.stunt_count(build)
    # A stunt bought with refresh lengthens the meter, as far as refresh can pay.
    most_stunts = values.FREE_STUNTS + values.STARTING_REFRESH - 1
    stunt_room = min(max(stunts, values.FREE_STUNTS), most_stunts)
    return [
        Budget("Aspects", aspect_count(build), ASPECTS, kind="aspect"),
        Budget("Skills", skills, sum(shape.PYRAMID.values()), kind="skill"),
        Budget("Extra's points", extra_points(build), EXTRA_POINTS, kind="extra-skill"),
        Budget("Stunts", stunts, stunt_room, kind="stunt"),
    ]


def aspect_count(build: Build) -> int:
    return len(list(build.of_kind("aspect")))


def extra_points(build: Build) -> int:
    """The points spent on the extras held. A skill of any other extra is a problem of its own."""
    return sum(sum(traits.ratings(build, key).values()) for key in build.keys("extra"))


def problems(build: Build) -> Iterator[Problem]:
    if build.kind == "npc":
        return
    yield from _own_aspects(build)
    yield from _extra_aspects(build)
    yield from shape.pyramid_problems(build)
    yield from _one_extra(build)
    stunts_left = values.FREE_STUNTS - values.stunt_count(build)
    if stunts_left > 0:
        left = counted(stunts_left, "free stunt")
        message = f"You have {left} left. Later, each takes a milestone."
        yield Problem(Code.UNSPENT, "stunt", message)
    if build.rank(EARLIER_MAJORS) and not build.as_is:
        message = "A new character has reached no major milestones. Remove them."
        yield legality.removable(Code.NOT_ALLOWED, EARLIER_MAJORS, message)


def _own_aspects(build: Build) -> Iterator[Problem]:
    missing = {}
    for slot, rule in _ASPECT_RULES.items():
        held = len(traits.aspects(build, slot))
        room = traits.aspect_room(slot)
        if held < room:
            if slot == OTHER:
                missing[slot] = counted(room - held, "other aspect")
            else:
                missing[slot] = rule
        elif held > room:
            yield Problem(Code.OVER_BUDGET, slot, f"A character has {rule}. Clear {held - room}.")
    if missing:
        message = f"A character has five aspects. Write {listed(list(missing.values()))}."
        yield Problem(Code.INCOMPLETE, "aspect", message, field=next(iter(missing)))


def _extra_aspects(build: Build) -> Iterator[Problem]:
    for extra in traits.extras(build):
        slot = f"extra-aspect:{extra.key}"
        over = len(traits.aspects(build, slot)) - traits.aspect_room(slot)
        if over > 0:
            message = f"An extra has at most three aspects. Clear {over}."
            yield Problem(Code.OVER_BUDGET, slot, message)


def _one_extra(build: Build) -> Iterator[Problem]:
    held = len(build.keys("extra"))
    if not held:
        yield Problem(Code.INCOMPLETE, "extra", "Every character starts with an extra. Choose one.")
    elif held > 1:
        message = f"A character starts with one extra; you have {held}. Choose between them."
        yield Problem(Code.OVER_BUDGET, "extra", message)
    spent = extra_points(build)
    if spent > EXTRA_POINTS:
        message = (
            f"An extra starts with {EXTRA_POINTS} points; you have spent {spent}. Lower a skill."
        )
        yield Problem(Code.OVER_BUDGET, "extra-skill", message)
    elif held and spent < EXTRA_POINTS:
        message = f"Your extra has {counted(EXTRA_POINTS - spent, 'point')} left to spend."
        yield Problem(Code.UNSPENT, "extra-skill", message)

"""The rules that bind a character at all times: prerequisites, caps, refresh and columns."""

from collections.abc import Iterator

from rulesets.core import Build, Code, Problem
from rulesets.core.choices import offer, removal
from rulesets.core.text import counted
from rulesets.core.traits import split
from rulesets.fate.models import Stunt
from rulesets.fate.rules import shape, traits, values
from rulesets.fate.rules.ladder import rated
from rulesets.fate.rules.traits import EARLIER_MAJORS, EXTRA_GUNS, OWN


def standing_problems(build: Build) -> Iterator[Problem]:
    for trait, rank in build.traits.items():
        yield from _prerequisites(build, trait)
        yield from _range(build, trait, rank)
    yield from _stunt_texts(build)
    # The GM's characters have whatever ratings the story needs.
    if build.kind == "npc":
        return
    yield from refresh_problems(build)
    # A draft's own skills are held to the pyramid instead.
    if build.in_play:
        yield from shape.column_problems(build, OWN)
    for extra in build.keys("extra"):
        yield from shape.column_problems(build, extra)


def refresh_problems(build: Build) -> Iterator[Problem]:
    refresh = int(values.refresh(build).shown)
    if refresh < 1:
        message = (
            f"Each stunt past the third costs 1 refresh, which must stay at 1 or more. "
            f"Drop {counted(1 - refresh, 'stunt')}."
        )
        yield Problem(Code.OVER_BUDGET, "stunt", message)


def _prerequisites(build: Build, trait: str) -> Iterator[Problem]:
    name = traits.name(build, trait)
    extra = traits.extra_of(build, trait)
    if extra and not traits.has_extra(build, extra):
        needed = traits.name(build, f"extra:{extra}")
        message = f"{name} needs the extra {needed}. Take that extra, or remove this."
        yield removable(Code.PREREQUISITE, trait, message)
    ranks_needed = traits.gun_number(trait) - 1
    ranks_held = build.rank(EXTRA_GUNS)
    if ranks_needed > ranks_held:
        times = "" if ranks_needed == 1 else f" {ranks_needed} times; you have {ranks_held}"
        message = f"{name} needs the stunt Extra Guns{times}."
        fix = offer("Take Extra Guns", {EXTRA_GUNS: ranks_needed})
        yield Problem(Code.PREREQUISITE, trait, message, field=EXTRA_GUNS, fix=fix)
    if split(trait).kind == "stunt-bonus":
        yield from _bonus_problems(build, trait)


def _bonus_problems(build: Build, bonus: str) -> Iterator[Problem]:
    """A +2 belongs to a custom stunt, which may have only one."""
    stunt = split(bonus).detail
    if not build.rank(f"{traits.CUSTOM}:{stunt}"):
        message = f"This +2 belongs to a stunt called {stunt}, which you do not have."
        yield removable(Code.PREREQUISITE, bonus, message)
    elif traits.bonuses_of(build, stunt)[0] != bonus:
        yield removable(Code.CONFLICT, bonus, f"{stunt} can give its +2 to one skill only.")


def _range(build: Build, trait: str, rank: int) -> Iterator[Problem]:
    """A skill may not pass the cap, and only a repeatable stunt is held more than once."""
    if rank <= 1 or trait == EARLIER_MAJORS:
        return
    name = traits.name(build, trait)
    kind, key, _ = split(trait)
    entry = build.content.find(kind, key)
    if traits.is_skill(trait):
        cap = values.cap(build)
        if rank > cap and build.kind != "npc":
            message = f"{name} cannot pass {rated(cap)} until a major milestone lifts the cap."
            fix = offer(f"Make it +{cap}", {trait: cap})
            yield Problem(Code.OUT_OF_RANGE, trait, message, fix=fix)
    elif not (isinstance(entry, Stunt) and entry.repeatable):
        fix = offer("Take it once", {trait: 1})
        yield Problem(Code.OUT_OF_RANGE, trait, f"{name} can be taken only once.", fix=fix)


def _stunt_texts(build: Build) -> Iterator[Problem]:
    """A stunt that asks the player to name something must have its answer."""
    for trait, _ in build.of_kind("stunt"):
        stunt = build.content.of(Stunt).get(trait.key)
        if stunt and stunt.asks and not trait.detail:
            message = f"{stunt.name} must name {stunt.asks.lower()}. Remove it and add it again."
            yield removable(Code.INCOMPLETE, str(trait), message)


def removable(code: Code, trait: str, message: str) -> Problem:
    """A problem with a button that removes its trait."""
    return Problem(code, trait, message, fix=removal(trait))

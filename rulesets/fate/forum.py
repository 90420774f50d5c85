"""A Fate sheet as text: aspects, the ladder, stunts, then each extra."""

from collections.abc import Iterator

from rulesets.core import Build
from rulesets.core.forum import Block, Forum, Line, balance_lines, gear_lines, joined, quoted, times
from rulesets.core.traits import slug, split
from rulesets.fate.models import Extra, Stunt
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import traits, values
from rulesets.fate.rules.ladder import rated


def title(build: Build, name: str) -> str:
    return name


def blocks(build: Build) -> Iterator[Block]:
    yield Block("ASPECTS", list(_aspects(build)))
    yield Block("SKILLS", _ladder(build, traits.OWN))
    yield Block("STUNTS", [_stunt(build, str(trait)) for trait, _ in build.of_kind("stunt")])
    for extra in traits.extras(build):
        yield Block(f"EXTRA: {extra.name}", _extra(build, extra), always=True)
    yield Block("IN PLAY", [*_in_play(build), *balance_lines(build), *gear_lines(build)])


def _aspects(build: Build) -> Iterator[Line]:
    for slot, name in traits.ASPECT_NAMES.items():
        for text in traits.aspects(build, slot):
            yield Line(name, text)


def _ladder(build: Build, group: str) -> Iterator[Line]:
    """A group's skills by rating, best first."""
    ratings = traits.ratings(build, group)
    for step in sorted(set(ratings.values()), reverse=True):
        names = (traits.short_name(build, trait) for trait, n in ratings.items() if n == step)
        yield from joined(rated(step), map(quoted, sorted(names)))


def _stunt(build: Build, trait: str) -> Line:
    _, key, detail = split(trait)
    stock = build.content.of(Stunt)
    if key in stock:
        name = times(quoted(stock[key].name), build.rank(trait))
        return Line("Stunt", f"{name} ({quoted(detail)})" if detail else name)
    # Quotes keep a custom stunt from being read back as the stock one of the same name.
    borrows_a_name = any(slug(detail) == slug(stunt.name) for stunt in stock.values())
    name = quoted(detail, always=borrows_a_name)
    if skills := traits.bonus_skills(build, detail):
        name += f" (+2 to {quoted(traits.name(build, skills[0].id))})"
    note = build.notes.get(trait)
    return Line("Stunt", f"{name}: {note}" if note else name)


def _extra(build: Build, extra: Extra) -> Iterator[Line]:
    if build.notes.get(extra.id):
        yield Line("Name", traits.extra_name(build, extra))
    yield from (Line("Aspect", text) for text in traits.aspects(build, f"extra-aspect:{extra.key}"))
    yield from _ladder(build, extra.key)


def _in_play(build: Build) -> Iterator[Line]:
    if build.rank(traits.SENSITIVE):
        yield Line("Force-sensitive", "Yes")
    if majors := values.majors(build):
        yield Line("Major milestones", majors)
    yield from (Line(value.label, value.shown) for value in values.derived(build))
    points = state_of(build).fate_points
    if points is not None:
        yield Line("Fate points", points)


FORUM = Forum(title=title, blocks=blocks)

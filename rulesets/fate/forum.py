"""A Fate sheet as text: aspects, the ladder, stunts, then each extra."""

from collections.abc import Iterator

from rulesets.core import Build
from rulesets.core.forum import Block, Forum, Line, balance_lines, joined, quoted, times
from rulesets.core.traits import slug, split
from rulesets.fate.models import Extra, Stunt
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import traits, values
from rulesets.fate.rules.ladder import rated


def title(build: Build, name: str) -> str:
    return name


def blocks(build: Build) -> Iterator[Block]:
    slots = traits.ASPECT_NAMES.items()
    yield Block("ASPECTS", [Line(n, text) for s, n in slots for text in traits.aspects(build, s)])
    yield Block("SKILLS", _ladder(build, traits.OWN))
    yield Block("STUNTS", [_stunt(build, str(trait)) for trait, _ in build.of_kind("stunt")])
    for extra in traits.extras(build):
        yield Block(f"EXTRA: {extra.name}", _extra(build, extra), always=True)
    yield Block("IN PLAY", [*_in_play(build), *balance_lines(build)])


def _ladder(build: Build, group: str) -> Iterator[Line]:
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
    name = quoted(detail, always=any(slug(detail) == slug(s.name) for s in stock.values()))
    for bonus in traits.bonuses_of(build, detail)[:1]:
        if skill := traits.bonus_skill(build.rules, bonus):
            name += f" (+2 to {quoted(traits.name(build, skill.id))})"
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
    if (points := state_of(build).fate_points) is not None:
        yield Line("Fate points", points)


FORUM = Forum(title=title, blocks=blocks)

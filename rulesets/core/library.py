"""The stat lines of a GM's library: a game's stock, and the checks that any of them must pass."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Literal, NamedTuple

from rulesets.core.build import Rules
from rulesets.core.encounter import Foe, Rated
from rulesets.core.enemies import MAX_RATED, NAME_LENGTH, NOTE_LENGTH
from rulesets.core.errors import BadInput
from rulesets.core.stat_lines import Field, Kind
from rulesets.core.text import line


def kinds_by_key(rules: Rules) -> dict[str, Kind]:
    return {kind.key: kind for kind in rules.ruleset.encounter.kinds(rules)}


def stock(rules: Rules) -> list[Foe]:
    """The game's adversaries, and then its stock ships, homebrew included."""
    found = list(rules.ruleset.encounter.adversaries(rules))
    listed = {(foe.kind, foe.name) for foe in found}
    for kind in kinds_by_key(rules).values():
        usual = {one.name: one.value or 0 for one in kind.stats}
        for whole_name, stats in kind.stock.items():
            name = whole_name[:NAME_LENGTH].strip()
            if (kind.key, name) not in listed:
                listed.add((kind.key, name))
                key = f"{kind.key}:{name}"
                numbers = {stat: stats.get(stat, number) for stat, number in usual.items()}
                found.append(Foe(id=key, name=name, model=name, kind=kind.key, stats=numbers))
    return found


def checked(kinds: Mapping[str, Kind], foe: Foe) -> Foe:
    """A stat line as a library keeps it: tidied, unhurt, and with every number possible."""
    name = line(foe.name, NAME_LENGTH, "An adversary’s name")
    if not name:
        raise BadInput("Give the adversary a name.")
    kind = kinds.get(foe.kind)
    if kind is None:
        raise BadInput(f"{name} is of a kind that this game does not have.")
    return Foe(
        id=foe.id,
        name=name,
        model=name,
        kind=kind.key,
        note=line(foe.note, NOTE_LENGTH, f"The note on {name}"),
        stats=_numbers(kind.stats, foe.stats, name),
        weapons=_rated(kind.weapon, foe.weapons, name, "weapon"),
        skills=_rated(kind.skill, foe.skills, name, "skill"),
    )


def _rated(fields: Sequence[Field], rows: Sequence[Rated], owner: str, part: str) -> list[Rated]:
    most = MAX_RATED if fields else 0
    if len(rows) > most:
        raise BadInput(f"{owner} may have at most {most} {part}s.")
    found = []
    for row in rows:
        name = line(row.name, NAME_LENGTH, f"The name of a {part}")
        if not name:
            raise BadInput(f"{owner} has a {part} with no name.")
        found.append(Rated(name=name, stats=_numbers(fields, row.stats, owner)))
    return found


def _numbers(fields: Sequence[Field], stats: Mapping[str, int], owner: str) -> dict[str, int]:
    """One that is missing has the field's own value."""
    numbers = {}
    for one in fields:
        number = stats.get(one.name, one.value or 0)
        if not one.allows(number):
            raise BadInput(f"{owner} has an impossible “{one.label}”.")
        numbers[one.name] = number
    return numbers


def model_name(foe: Foe) -> str:
    """What an enemy at the table is one of: Guard 3 is a Guard, unless it was renamed."""
    if foe.name == foe.model:
        return foe.name
    return re.sub(r" \d{1,4}$", "", foe.name)


def likeness(kind: Kind, foe: Foe) -> str:
    """The same for stat lines with the same numbers, however they are named or hurt."""
    return repr((foe.kind, [foe[one.name] for one in kind.stats], foe.weapons, foe.skills))


class Shelved(NamedTuple):
    """What becomes of a stat line that is offered to a library. `foe` has the name that it gets."""

    foe: Foe
    fate: Literal["new", "held", "no room"]


def shelved(held: Iterable[Foe], offered: Iterable[Foe], most: int) -> list[Shelved]:
    """The fate of each checked stat line, in a library that has room for `most` in all.

    One whose name is taken by another is numbered: Guard (2).
    """
    by_name = {foe.name.casefold(): foe for foe in held}
    found = []
    for foe in offered:
        named = _named_among(by_name, foe)
        if named.name.casefold() in by_name:
            found.append(Shelved(named, "held"))
        elif len(by_name) >= most:
            found.append(Shelved(foe, "no room"))
        else:
            by_name[named.name.casefold()] = named
            found.append(Shelved(named, "new"))
    return found


def _named_among(by_name: Mapping[str, Foe], foe: Foe) -> Foe:
    """Under the first of its names that is free, or that is held by exactly this stat line."""
    names = _names(foe.name)
    while True:
        name = next(names)
        namesake = by_name.get(name.casefold())
        named = foe.model_copy(update={"name": name, "model": name})
        if namesake is None or namesake.model_copy(update={"id": foe.id}) == named:
            return named


def _names(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name[: NAME_LENGTH - 6].strip()} ({number})"

"""The builder's own fields, beside the standard ones.

| Field | Value |
|---|---|
| `write:<slot>:<n>` | the text of the nth aspect of a slot, such as `aspect:other` |
| `bonus:<stunt's name>` | the key of the skill that a custom stunt adds +2 to, or nothing |
| `sample-ship` | the key of a sample ship to copy |
"""

from rulesets.core import BadInput, Build
from rulesets.core.choices import Bench
from rulesets.core.editing import set_ranks, standard_edit
from rulesets.core.text import integer, line
from rulesets.core.traits import DETAIL_LENGTH, split
from rulesets.fate import traits
from rulesets.fate.models import SampleShip


def edit(bench: Bench, field: str, value: str) -> Build:
    verb, _, subject = field.partition(":")
    match verb:
        case "write":
            slot, _, number = subject.rpartition(":")
            return _write(bench, slot, number, line(value, DETAIL_LENGTH, "An aspect"))
        case "bonus":
            return _bonus(bench.build, subject, value)
        case "sample-ship":
            return _sample_ship(bench.build, value)
    return _with_dependants(bench, standard_edit(bench, field, value))


def written(bench: Bench, slot: str) -> list[str]:
    """What each of a slot's text fields holds. An aspect stays in the field it was typed in."""
    held = traits.aspects(bench.build, slot)
    if bench.base and (owned := traits.aspects(bench.base, slot)):
        new = iter([text for text in held if text not in owned])
        fields = [text if text in held else next(new, "") for text in owned] + list(new)
    else:
        fields = held
        # A note on the slot marks any empty fields that come before a filled one.
        for place, mark in enumerate(bench.build.notes.get(slot, "")[: traits.aspect_room(slot)]):
            if mark == "-":
                fields.insert(place, "")
    return fields + [""] * (traits.aspect_room(slot) - len(fields))


def _write(bench: Bench, slot: str, number: str, text: str) -> Build:
    if not split(slot).kind.endswith("aspect") or slot != traits.stem(slot):
        raise BadInput("That is not an aspect.")
    fields = written(bench, slot)
    place = integer(number, 0, len(fields) - 1, "An aspect's place")
    owned = traits.aspects(bench.base, slot) if bench.base else []
    # An aspect that is owned cannot be dropped, so emptying its field keeps it.
    fields[place] = text or (owned[place] if place < len(owned) else "")
    if fields[place] and fields.count(fields[place]) > 1:
        raise BadInput("You have that aspect already. Write a different one.")
    cleared = bench.build.with_ranks({t: 0 for t in bench.build.traits if traits.stem(t) == slot})
    build = set_ranks(cleared, {f"{slot}:{text}": 1 for text in fields if text})
    marks = "".join("x" if text else "-" for text in fields).rstrip("-")
    return build.with_note(slot, marks if "-" in marks and not owned else "")


def _bonus(build: Build, stunt: str, skill: str) -> Build:
    if not build.rank(f"{traits.CUSTOM}:{stunt}"):
        raise BadInput("That stunt is gone. Reload to see the latest.")
    chosen = {f"stunt-bonus:{skill}:{stunt}": 1} if skill else {}
    return set_ranks(build, dict.fromkeys(traits.bonuses_of(build, stunt), 0) | chosen)


def _sample_ship(build: Build, key: str) -> Build:
    ship = build.content.of(SampleShip).get(key)
    if ship is None or not traits.has_extra(build, traits.STARSHIP):
        raise BadInput("Choose the Starship extra, and then one of its sample ships.")
    cleared = dict.fromkeys([*traits.ratings(build, traits.STARSHIP), traits.EXTRA_GUNS], 0)
    return set_ranks(build, cleared | ship.ranks)


def _with_dependants(bench: Bench, build: Build) -> Build:
    """An extra or a stunt takes its parts when it goes, and an owned stunt brings its +2 back."""
    changes: dict[str, int] = {}
    for trait in bench.build.traits.keys() - build.traits.keys():
        kind, key, detail = split(trait)
        if kind == "extra":
            changes |= {t: 0 for t in build.traits if traits.extra_of(build, t) == key}
        elif traits.stem(trait) == traits.CUSTOM:
            changes |= dict.fromkeys(traits.bonuses_of(build, detail), 0)
    for trait in build.traits.keys() - bench.build.traits.keys():
        if bench.base and traits.stem(trait) == traits.CUSTOM:
            changes |= dict.fromkeys(traits.bonuses_of(bench.base, split(trait).detail), 1)
    return build.with_ranks(changes)

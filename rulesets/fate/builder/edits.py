"""The builder's own fields, beside the standard ones.

| Field | Value |
|---|---|
| `write:<slot>:<n>` | the text of the nth aspect of a slot, such as `aspect:other` |
| `place:<group>` | a place in the pyramid and a skill for it, as `places.py` sets out |
| `bonus:<stunt's name>` | the key of the skill that a custom stunt adds +2 to, or nothing |
| `sample-ship` | the key of a sample ship to copy |
"""

from collections.abc import Iterable
from dataclasses import replace

from rulesets.core import BadInput, Build
from rulesets.core.aside import ranks_aside, set_aside, taken_back
from rulesets.core.choices import Bench
from rulesets.core.editing import set_ranks, standard_edit
from rulesets.core.text import integer, line
from rulesets.core.traits import DETAIL_LENGTH, split
from rulesets.fate.builder.allowance import owned_aspects
from rulesets.fate.builder.places import placed
from rulesets.fate.models import SampleShip
from rulesets.fate.rules import traits


def edit(bench: Bench, field: str, value: str) -> Build:
    verb, _, subject = field.partition(":")
    match verb:
        case "write":
            slot, _, number = subject.rpartition(":")
            return _write(bench, slot, number, line(value, DETAIL_LENGTH, "An aspect"))
        case "place":
            return placed(bench, subject, value)
        case "bonus":
            return _bonus(bench.build, subject, value)
        case "sample-ship":
            return _sample_ship(bench.build, value)
    return _with_dependants(bench, standard_edit(bench, field, value))


def written(bench: Bench, slot: str) -> list[str]:
    """What each of a slot's text fields holds. An aspect stays in the field it was typed in.

    Traits are kept in the order gained. Where the fields were filled in another order, a note on
    the slot has the place of each aspect that is not yet owned.
    """
    held = traits.aspects(bench.build, slot)
    owned = owned_aspects(bench, slot)
    new = [text for text in held if text not in owned]
    fields = [text if text in held else "" for text in owned]
    while len(fields) < max(traits.aspect_room(slot), len(held)):
        fields.append("")
    empty = [str(place) for place, text in enumerate(fields) if not text]
    noted = bench.build.notes.get(slot, "").split()
    note_fits = len(noted) == len(new) == len(set(noted) & set(empty))
    places = noted if note_fits else empty
    for place, text in zip(places, new, strict=False):
        fields[int(place)] = text
    return fields


def _is_aspect_slot(trait: str) -> bool:
    return split(trait).kind.endswith("aspect") and trait == traits.stem(trait)


def _write(bench: Bench, slot: str, number: str, text: str) -> Build:
    """The build with this text in one of a slot's fields."""
    if not _is_aspect_slot(slot):
        raise BadInput("That is not an aspect.")
    fields = written(bench, slot)
    owned = owned_aspects(bench, slot)
    place = integer(number, 0, len(fields) - 1, "An aspect's place")
    # An aspect that is owned cannot be dropped, so emptying its field keeps it.
    if not text and place < len(owned):
        text = owned[place]
    old = fields[place]
    fields[place] = text
    owned_elsewhere = text in owned and owned.index(text) != place
    if text and (fields.count(text) > 1 or owned_elsewhere):
        raise BadInput("You have that aspect already. Write a different one.")
    changes = {}
    if old:
        changes[f"{slot}:{old}"] = 0
    if text:
        changes[f"{slot}:{text}"] = 1
    build = set_ranks(bench.build, changes).with_note(slot, "")
    if written(replace(bench, build=build), slot) == fields:
        return build
    places = [fields.index(new) for new in traits.aspects(build, slot) if new not in owned]
    return build.with_note(slot, " ".join(map(str, places)))


def without_places(build: Build) -> Build:
    """Without the notes that `written` reads, which mean nothing once a draft is done."""
    notes = {trait: note for trait, note in build.notes.items() if not _is_aspect_slot(trait)}
    return replace(build, notes=notes)


def _bonus(build: Build, stunt: str, skill: str) -> Build:
    if not build.rank(f"{traits.CUSTOM}:{stunt}"):
        raise BadInput("That stunt is gone. Reload to see the latest.")
    changes = dict.fromkeys(traits.bonuses_of(build, stunt), 0)
    if skill:
        changes[f"stunt-bonus:{skill}:{stunt}"] = 1
    return set_ranks(build, changes)


def _sample_ship(build: Build, key: str) -> Build:
    ship = build.content.of(SampleShip).get(key)
    if ship is None or not traits.has_extra(build, traits.STARSHIP):
        raise BadInput("Choose the Starship extra, and then one of its sample ships.")
    cleared = dict.fromkeys([*traits.ratings(build, traits.STARSHIP), traits.EXTRA_GUNS], 0)
    return set_ranks(build, cleared | ship.ranks)


def _with_dependants(bench: Bench, build: Build) -> Build:
    """An extra's parts go and come back with it. So does an owned stunt's +2."""
    lost = bench.build.traits.keys() - build.traits.keys()
    gained = build.traits.keys() - bench.build.traits.keys()
    for trait in lost:
        kind, key, detail = split(trait)
        if kind == "extra":
            build = set_aside(build, _parts_of(build, key, build.traits))
        elif traits.stem(trait) == traits.CUSTOM:
            build = build.with_ranks(dict.fromkeys(traits.bonuses_of(build, detail), 0))
    for trait in gained:
        kind, key, detail = split(trait)
        if kind == "extra":
            build = taken_back(build, _parts_of(build, key, ranks_aside(build)))
        elif bench.base and traits.stem(trait) == traits.CUSTOM:
            build = build.with_ranks(dict.fromkeys(traits.bonuses_of(bench.base, detail), 1))
    return build


def _parts_of(build: Build, extra: str, among: Iterable[str]) -> list[str]:
    return [trait for trait in among if traits.extra_of(build, trait) == extra]

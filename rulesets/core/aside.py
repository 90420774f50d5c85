"""Traits set aside while the choice that they belong to is switched off, such as a ship's design.

Each waits as a note on the trait that holds its rank, so it counts for nothing meanwhile.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from rulesets.core.build import Build

_NOTE = "Set aside at rank {}"
_READ = re.compile(_NOTE.format("([1-9][0-9]{0,3})"))


def set_aside(build: Build, traits: Iterable[str]) -> Build:
    held = {trait: build.rank(trait) for trait in traits if build.rank(trait)}
    notes = {trait: _NOTE.format(rank) for trait, rank in held.items() if rank > 0}
    # The player's own words on a trait matter more than its rank.
    notes = {**notes, **build.notes}
    return replace(build, notes=notes).with_ranks(dict.fromkeys(held, 0))


def ranks_aside(build: Build) -> dict[str, int]:
    found = ((trait, _READ.fullmatch(note)) for trait, note in build.notes.items())
    return {trait: int(match[1]) for trait, match in found if match}


def taken_back(build: Build, traits: Iterable[str]) -> Build:
    """The build with any of these traits that were set aside restored."""
    aside = ranks_aside(build)
    wanted = [trait for trait in traits if trait in aside]
    known = [trait for trait in wanted if build.ruleset.label(build.rules, trait)]
    return _without_notes(build, wanted).with_ranks({trait: aside[trait] for trait in known})


def without_aside(build: Build) -> Build:
    return _without_notes(build, list(ranks_aside(build)))


def _without_notes(build: Build, traits: list[str]) -> Build:
    notes = {trait: note for trait, note in build.notes.items() if trait not in traits}
    return replace(build, notes=notes)

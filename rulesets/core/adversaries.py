"""Ready stat lines, read from numbers as people type them."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rulesets.core.encounter import Foe, Rated
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field, Kind


def read_stats(fields: Sequence[Field], typed: Mapping[str, object]) -> dict[str, int]:
    """A field that is not given keeps its own value."""
    params = Params({name: str(value) for name, value in typed.items()})
    return {one.name: one.read(params) for one in fields}


def stock_adversaries(path: Path, kinds: Sequence[Kind]) -> list[Foe]:
    """From a TOML file with a table for each. Its key becomes the id, so it is permanent."""
    by_key = {kind.key: kind for kind in kinds}
    entries = tomllib.loads(path.read_text(encoding="utf-8"))
    return [_adversary(key, by_key[entry["kind"]], entry) for key, entry in entries.items()]


def _adversary(key: str, kind: Kind, entry: Mapping[str, Any]) -> Foe:
    return Foe(
        id=key,
        name=entry["name"],
        model=entry["name"],
        kind=kind.key,
        note=entry.get("note", ""),
        stats=read_stats(kind.stats, entry["stats"]),
        weapons=[_rated(kind.weapon, one) for one in entry.get("weapons", ())],
        skills=[_rated(kind.skill, one) for one in entry.get("skills", ())],
    )


def _rated(fields: Sequence[Field], entry: Mapping[str, Any]) -> Rated:
    return Rated(name=entry["name"], stats=read_stats(fields, entry))

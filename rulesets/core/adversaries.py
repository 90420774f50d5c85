"""Ready stat lines: read from numbers as people type them, or made from a sheet."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rulesets.core.build import Build
from rulesets.core.encounter import Abridged, Foe, Rated
from rulesets.core.enemies import MAX_RATED, NAME_LENGTH, NOTE_LENGTH
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field, Kind

_MOST_NAMED = 12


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


class Abridgement:
    """A stat line being made from a sheet. Whatever its kind has no room for is reported."""

    def __init__(self, build: Build, kind: Kind) -> None:
        self.build = build
        self.kind = kind
        self.note = build.ruleset.subtitle(build)
        self._weapons: list[Rated] = []
        self._skills: list[Rated] = []
        self._lost: list[str] = []

    def weapon(self, name: str, **stats: int) -> None:
        """Add a weapon. The first is its main one."""
        self._weapons.append(Rated(name=name, stats=stats))

    def skill(self, name: str, **stats: int) -> None:
        """Add a skill. The last ones go if there are too many."""
        self._skills.append(Rated(name=name, stats=stats))

    def say(self, sentence: str) -> None:
        self._lost.append(sentence)

    def drop(self, what: str, names: Iterable[str]) -> None:
        """Report these as left out, if there are any."""
        found = list(dict.fromkeys(names))
        if len(found) > _MOST_NAMED + 1:
            found[_MOST_NAMED:] = [f"and {len(found) - _MOST_NAMED:,} more"]
        if found:
            self.say(f"{what}: {', '.join(found)}.")

    def finish(self, **stats: int) -> Abridged:
        """Its own attack is its main weapon's, where `stats` do not give it."""
        weapons = self._rows("Weapons", self.kind.weapon, self._weapons)
        skills = self._rows("Skills", self.kind.skill, self._skills)
        if weapons:
            stats = weapons[0].stats | stats
        if self.build.notes:
            self.say("The notes on its traits.")
        name = _cut(self.build.name or self.note or "Unnamed", NAME_LENGTH)
        foe = Foe(
            id="",
            name=name,
            model=name,
            kind=self.kind.key,
            note=_cut(self.note, NOTE_LENGTH),
            stats=self._within(self.kind.stats, stats, ""),
            weapons=weapons,
            skills=skills,
        )
        return Abridged(foe, list(dict.fromkeys(self._lost)))

    def _rows(self, what: str, fields: Sequence[Field], rows: Sequence[Rated]) -> list[Rated]:
        self.drop(f"{what} past the first {MAX_RATED}", [row.name for row in rows[MAX_RATED:]])
        kept = []
        for row in rows[:MAX_RATED]:
            stats = self._within(fields, row.stats, f"{row.name}: ")
            kept.append(Rated(name=_cut(row.name, NAME_LENGTH), stats=stats))
        return kept

    def _within(
        self, fields: Sequence[Field], stats: Mapping[str, int], whose: str
    ) -> dict[str, int]:
        """A number for each field, which is the nearest that it allows."""
        numbers = {}
        for one in fields:
            number = stats.get(one.name, one.value or 0)
            if not one.allows(number):
                nearest = min(max(number, one.low), one.high)
                self.say(
                    f"{whose}{one.label} is {one.show(number)} on the sheet, "
                    f"and {one.show(nearest)} here."
                )
                number = nearest
            numbers[one.name] = number
        return numbers


def _cut(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return text[: limit - 1].rstrip() + "…"

"""The elements of an OggDude data set, each turned into a homebrew entry."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element

from rulesets.core import BadInput, Rules
from rulesets.core.importing.data_sets import DataSet
from rulesets.core.importing.reading import NAME_LENGTH, NOTE_LENGTH, brief, match_key
from rulesets.core.importing.xml import each, flag_at, number_at, text_at, texts_at
from rulesets.eote.importers import keys
from rulesets.eote.importers.traits import MAX_POWER_ROWS, written_cell
from rulesets.eote.models.people import Attribute
from rulesets.eote.rules.trees import COLUMNS, ROWS, Cell

ABILITY = "force-ability"  # names the cells of powers, and is not an entry itself

Fields = dict[str, Any]

_HEADING = re.compile(r"\[H\d\][^\[]{0,200}\[h\d\]")
_STYLE = re.compile(r"\[/?(?:[BIUP]|BR|H\d)\]", re.IGNORECASE)
_SYMBOL = re.compile(r"\[([A-Za-z]{2,12})\]")
_SYMBOLS = {
    word[:2]: word.lower()
    for word in [
        "BOOST",
        "SETBACK",
        "DIFFICULTY",
        "CHALLENGE",
        "ABILITY",
        "PROFICIENCY",
        "SUCCESS",
        "FAILURE",
        "ADVANTAGE",
        "THREAT",
        "TRIUMPH",
        "DESPAIR",
        "FORCE",
        "LIGHT",
        "DARK",
    ]
} | {"FP": "Force point", "RS": "setback removed"}
_ACTIVATIONS = {
    "taaction": "action",
    "tamaneuver": "maneuver",
    "taincidental": "incidental",
    "taincidentaloot": "out-of-turn",
}
_BONUSES = {
    "wounds": "WoundThreshold",
    "strain": "StrainThreshold",
    "soak": "SoakValue",
    "melee_defense": "DefenseMelee",
    "ranged_defense": "DefenseRanged",
    "force_rating": "ForceRating",
}


def described(element: Element, limit: int = NOTE_LENGTH) -> str:
    """A description in plain words: `[B]Hard[b] [SETBACK]` is `Hard [setback]`."""

    def symbol(found: re.Match[str]) -> str:
        short = found[1].upper()
        return f"[{_SYMBOLS.get(short, short.lower())}]"

    text = _HEADING.sub(" ", text_at(element, "Description")[: limit * 4])
    text = _STYLE.sub(lambda tag: " " if tag[0].upper() in ("[P]", "[BR]") else "", text)
    return brief(_SYMBOL.sub(symbol, text), limit)


class DataSetReader:
    """Makes entries of `elements`, which holds each kind's XML by OggDude's key."""

    def __init__(self, rules: Rules) -> None:
        self.stock = rules.ruleset.stock
        self.content = rules.content
        self.elements: dict[str, dict[str, Element]] = defaultdict(dict)
        self.result = DataSet()
        self.ours: dict[tuple[str, str], str] = {}  # our key for each of theirs that was read
        self.subject = ""

    def read(self) -> DataSet:
        """Each kind comes after those that it refers to."""
        readers: dict[str, Callable[[Element], Fields]] = {
            "skill": self._skill,
            "talent": self._talent,
            "species": self._species,
            "specialization": self._specialization,
            "career": self._career,
            "power": self._power,
            "weapon": self._weapon,
            "armor": self._armor,
            "equipment": self._goods,
            "obligation": lambda element: {},
        }
        for kind, fields in readers.items():
            for key, element in self.elements[kind].items():
                self._read(kind, key, element, fields)
        return self.result

    def _read(self, kind: str, key: str, element: Element, of: Callable[[Element], Fields]) -> None:
        name = brief(text_at(element, "Name") or key, NAME_LENGTH)
        self.subject = f"{name} ({kind})"
        if entry := keys.known(self.stock, kind, key, name):
            self.result.stock.append(entry.name)
            if keys.known(self.stock, kind, key) is None:
                self.result.matches[match_key(kind, key)] = entry.id
        else:
            named = {"key": keys.homebrew_key(key), "name": name, "summary": described(element)}
            try:
                entry = self.stock.parse(kind, named | of(element))
            except BadInput as error:
                self._report(str(error).removeprefix(f"{kind}:{named['key']}").lstrip(".: "))
                return
            self.result.entries.append(entry)
        self.ours[kind, key] = entry.key

    def _report(self, what: str) -> None:
        self.result.skipped.append(f"{self.subject}: {what}")

    def _key(self, kind: str, key: str) -> str:
        """Our key for one of theirs, or nothing, which is reported."""
        entry = keys.known(self.content, kind, key) if key else None
        found = self.ours.get((kind, key.upper()), entry.key if entry else "")
        if key and not found:
            self._report(f"the {kind} {brief(key, 40)} is not in the data set, and is left out.")
        return found

    def _keys(self, kind: str, element: Element, path: str) -> list[str]:
        found = (self._key(kind, key) for key in texts_at(element, path)[:100])
        return list(dict.fromkeys(filter(None, found)))

    def _ranks(self, kind: str, element: Element, path: str, *counts: str) -> dict[str, int]:
        """Ranks by our key, each the sum of the tags in `counts`. Only a quality may have none."""
        ranks = {}
        for one in each(element, path)[:100]:
            key = self._key(kind, text_at(one, "Key"))
            rank = sum(number_at(one, tag) for tag in counts)
            if key and (rank or kind == "quality"):
                ranks[key] = rank
        return ranks

    def _skill(self, element: Element) -> Fields:
        group = text_at(element, "TypeValue").lower().removeprefix("st")
        return {
            "attribute": self._key(Attribute.kind, text_at(element, "CharKey")),
            "group": group if group in ("combat", "knowledge") else "general",
        }

    def _talent(self, element: Element) -> Fields:
        activation = text_at(element, "ActivationValue").lower()
        return {
            "ranked": flag_at(element, "Ranked"),
            "force": flag_at(element, "ForceTalent"),
            "activation": _ACTIVATIONS.get(activation, "passive"),
            **{field: number_at(element, f"Attributes/{tag}") for field, tag in _BONUSES.items()},
        }

    def _species(self, element: Element) -> Fields:
        if each(element, "OptionChoices/*") or each(element, "SubSpeciesList/*"):
            self._report("its options and subspecies are left out.")
        ratings = self.stock.of(Attribute)
        return {
            **{key: number_at(element, f"StartingChars/{key}") for key in ratings},
            "wounds": number_at(element, "StartingAttrs/WoundThreshold"),
            "strain": number_at(element, "StartingAttrs/StrainThreshold"),
            "xp": number_at(element, "StartingAttrs/Experience"),
            "skills": self._ranks("skill", element, "SkillModifiers/*", "RankStart", "RankAdd"),
            "talents": self._ranks("talent", element, "TalentModifiers/*", "RankAdd"),
        }

    def _specialization(self, element: Element) -> Fields:
        rows = each(element, "TalentRows/TalentRow")[:ROWS]
        if any(number_at(row, "Cost") not in (0, 5 * n) for n, row in enumerate(rows, 1)):
            self._report("its rows cost 5 XP more each, whatever the data set says.")
        cells = {
            f"r{row}c{column}": self._key("talent", key)
            for row, written in enumerate(rows, 1)
            for column, key in enumerate(texts_at(written, "Talents/Key")[:COLUMNS], 1)
        }
        return {
            **cells,
            "career": self._stock_careers.get(text_at(element, "Key").upper(), ""),
            "universal": flag_at(element, "Universal"),
            "force_rating": number_at(element, "Attributes/ForceRating"),
            "skills": self._keys("skill", element, "CareerSkills/Key"),
            "links": sorted({f"r{a}c{b}-r{c}c{d}" for (a, b), (c, d) in _links(rows)}),
        }

    @cached_property
    def _stock_careers(self) -> dict[str, str]:
        """By specialization. A stock career cannot list a new one, so that names the career."""
        found: dict[str, str] = {}
        for key, career in self.elements["career"].items():
            if entry := keys.known(self.stock, "career", key, text_at(career, "Name")):
                for specialization in texts_at(career, "Specializations/Key"):
                    found.setdefault(specialization.upper(), entry.key)
        return found

    def _career(self, element: Element) -> Fields:
        return {
            "skills": self._keys("skill", element, "CareerSkills/Key"),
            "specializations": self._keys("specialization", element, "Specializations/Key"),
            "force_rating": number_at(element, "Attributes/ForceRating"),
        }

    def _power(self, element: Element) -> Fields:
        rows = each(element, "AbilityRows/AbilityRow")[:MAX_POWER_ROWS]
        cells = [cell for row, written in enumerate(rows, 1) for cell in self._cells(row, written)]
        at = {(cell.row, column): cell.key for cell in cells for column in cell.columns}
        pairs = {(at[one], at[other]) for one, other in _links(rows) if {one, other} <= at.keys()}
        return {
            "force_rating": number_at(element, "MinForceRating") or 1,
            "cells": [written_cell(cell) for cell in cells],
            "links": sorted(f"{one}-{other}" for one, other in pairs if one != other),
        }

    def _cells(self, row: int, written: Element) -> Iterator[Cell]:
        spans = each(written, "AbilitySpan/Span")
        costs = each(written, "Costs/Cost")
        columns = zip(texts_at(written, "Abilities/Key")[:COLUMNS], spans, costs, strict=False)
        for column, (key, span, cost) in enumerate(columns, 1):
            cell = Cell(row, column, number_at(cost, "."), number_at(span, "."), name=key)
            if (ability := self.elements[ABILITY].get(key.upper())) is not None:
                cell = replace(cell, name=text_at(ability, "Name"), summary=described(ability, 500))
            if key and cell.span:
                yield cell

    def _goods(self, element: Element) -> Fields:
        return {
            "price": number_at(element, "Price"),
            "rarity": number_at(element, "Rarity"),
            "restricted": flag_at(element, "Restricted"),
            "encumbrance": number_at(element, "Encumbrance"),
        }

    def _weapon(self, element: Element) -> Fields:
        if text_at(element, "Type").lower() == "vehicle":
            raise BadInput("vehicles' weapons are not read.")
        reach = (text_at(element, "RangeValue") or text_at(element, "Range")).lower()
        skill = self._key("skill", text_at(element, "SkillKey"))
        damage = number_at(element, "Damage")
        added = number_at(element, "DamageAdd")
        return self._goods(element) | {
            "skill": skill,
            "damage": damage or added,
            "adds_brawn": not damage and (added > 0 or skill in ("brawl", "melee")),
            "critical": number_at(element, "Crit"),
            "range": reach.removeprefix("wr") or "engaged",
            "hard_points": number_at(element, "HP"),
            "qualities": self._ranks("quality", element, "Qualities/Quality", "Count"),
        }

    def _armor(self, element: Element) -> Fields:
        return self._goods(element) | {
            "soak": number_at(element, "Soak"),
            "defense": number_at(element, "Defense"),
            "hard_points": number_at(element, "HP"),
        }


def _links(rows: list[Element]) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Pairs of (row, column), the earlier first. A link counts if either end declares it."""
    ways = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}
    for row, written in enumerate(rows, 1):
        for column, direction in enumerate(each(written, "Directions/Direction")[:COLUMNS], 1):
            for way, (down, across) in ways.items():
                here = (row, column)
                there = (row + down, column + across)
                inside = 1 <= there[0] <= len(rows) and 1 <= there[1] <= COLUMNS
                if inside and flag_at(direction, way):
                    yield min(here, there), max(here, there)

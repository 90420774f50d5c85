"""Characters saved by OggDude's generator."""

import base64
from collections import Counter
from dataclasses import replace
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

from rulesets.core import BadInput, Entry
from rulesets.core.gear import CREDITS
from rulesets.core.importing import Reading, Source
from rulesets.core.importing.xml import each, flag_at, number_at, text_at, texts_at
from rulesets.core.text import listed
from rulesets.core.values import added
from rulesets.eote.importers import belongings, keys, traits
from rulesets.eote.importers.traits import TalentCell
from rulesets.eote.models.people import Attribute, Career, Motivation, Obligation, Skill, Species
from rulesets.eote.models.talents import Power, Specialization, Talent
from rulesets.eote.rules.prices import XP
from rulesets.eote.rules.stats import CharacterStats
from rulesets.eote.rules.trees import COLUMNS, ROWS, Cell

E = TypeVar("E", bound=Entry)

MAX_TREES = 40
_OWN_PARTS = ("StartingRanks", "SpeciesRanks", "CareerRanks", "PurchasedRanks", "TalentRanks")
_GIVEN_PARTS = ("ObligationRanks", "DutyRanks", "CharRanks")
_ITEM_PARTS = ("AttachRanks", "ItemRanks", "CyberRanks")
_TOTALS = {
    "wound-threshold": "WoundThreshold",
    "strain-threshold": "StrainThreshold",
    "soak": "SoakValue",
    "melee-defense": "DefenseMelee",
    "ranged-defense": "DefenseRanged",
    "force-rating": "ForceRating",
}


def likeness(source: Source) -> int:
    return int(source.root is not None and source.root.tag == "character")


def read(source: Source, reading: Reading) -> None:
    root = source.root
    assert root is not None
    rated = _characteristics(root, reading)
    reading.call(text_at(root, "Description/CharName"))
    _species(root, reading, rated)
    career_skills = _skills(root, reading)
    _career(root, reading)
    _trees(root, reading)
    _career_skills(reading, career_skills)
    for power in each(root, "ForcePowers/CharForcePower"):
        _power(power, reading)
    _obligations(root, reading)
    _motivations(root, reading)
    _points(root, reading)
    belongings.read(root, reading)
    reading.portrait = _portrait(root, reading)
    parts = {key: each(root, f"Attributes/{tag}") for key, tag in _TOTALS.items()}
    totals = {key: _own(found[0]) + _from_items(found[0]) for key, found in parts.items() if found}
    traits.settle(reading, _with_our_gear(reading, rated), totals)
    for key, rank in rated.items():
        _expect_with_items(reading, f"attribute:{key}", rank)


def _with_our_gear(reading: Reading, rated: dict[str, Element]) -> dict[str, int]:
    """The source's own ratings, with what its gear adds here, so that nothing counts twice."""
    stats = CharacterStats(reading.build())
    return {key: _own(rank) + added(stats.gear_ratings(key)) for key, rank in rated.items()}


def _own(rank: Element) -> int:
    """A rank without what items add. `NonCareerRanks` is already in `PurchasedRanks`."""
    return sum(number_at(rank, part) for part in (*_OWN_PARTS, *_GIVEN_PARTS))


def _from_items(rank: Element) -> int:
    return sum(number_at(rank, part) for part in _ITEM_PARTS)


def _expect_with_items(reading: Reading, value: str, rank: Element) -> None:
    items = _from_items(rank)
    injuries = number_at(rank, "InjuryRanks")
    causes = []
    if items:
        causes.append(f"{items:+} from items")
    if injuries:
        causes.append(f"-{injuries} from injuries")
    if causes:
        why = f"The source counts {listed(causes)}, which you can add in the builder."
        reading.expect(value, _own(rank) + items - injuries, why)


def _rank_of(element: Element) -> Element:
    return next(iter(each(element, "Rank")), Element("rank"))


def _entry(reading: Reading, model: type[E], key: str, name: str = "", **fields: Any) -> E:
    """The entry for a key, which is a custom one with these fields if nothing matches."""
    found = belongings.entry_for(reading, model.kind, key, name)
    if isinstance(found, model):
        return found
    return reading.brew(model, name or key.capitalize(), keys.homebrew_key(key), **fields)


def _characteristics(root: Element, reading: Reading) -> dict[str, Element]:
    rated = {}
    for element in each(root, "Characteristics/CharCharacteristic"):
        if entry := keys.known(reading.content, Attribute.kind, text_at(element, "Key")):
            rated[entry.key] = _rank_of(element)
    if missing := [a.name for key, a in reading.content.of(Attribute).items() if key not in rated]:
        raise BadInput(f"This is not a whole OggDude character: it has no {listed(missing)}.")
    return rated


def _species(root: Element, reading: Reading, rated: dict[str, Element]) -> None:
    if key := text_at(root, "Species/SpeciesKey"):
        given = {name: min(max(number_at(r, "SpeciesRanks"), 1), 6) for name, r in rated.items()}
        given["wounds"] = number_at(root, "Attributes/WoundThreshold/SpeciesRanks") or 10
        given["strain"] = number_at(root, "Attributes/StrainThreshold/SpeciesRanks") or 10
        given["xp"] = number_at(root, "Experience/ExperienceRanks/SpeciesRanks") or 100
        reading.hold(_entry(reading, Species, key, "", **given).id)
    reading.keep(text_at(root, "Species/SubSpeciesKey"), "Subspecies")


def _skill(reading: Reading, key: str) -> Skill:
    return _entry(reading, Skill, key, attribute="intellect")


def _skills(root: Element, reading: Reading) -> list[str]:
    """Hold every rank, and return the keys of the career skills."""
    career = []
    for element in each(root, "Skills/CharSkill"):
        key = text_at(element, "Key")
        rank = _rank_of(element)
        if key and (_own(rank) or _from_items(rank) or flag_at(element, "isCareer")):
            skill = _skill(reading, key)
            reading.hold(skill.id, _own(rank))
            _expect_with_items(reading, skill.id, rank)
            if flag_at(element, "isCareer"):
                career.append(skill.key)
            if skill.id in reading.brewed:
                reading.say("guessed", f"{skill.name} is rolled with Intellect.")
    return career


def _career(root: Element, reading: Reading) -> None:
    picks = {
        kind: [_skill(reading, key).key for key in texts_at(root, f"Career/{tag}/Key") if key]
        for kind, tag in (("career", "CareerSkills"), ("specialization", "CareerSpecSkills"))
    }
    if key := text_at(root, "Career/CareerKey"):
        reading.hold(_entry(reading, Career, key, skills=picks["career"]).id)
    for kind, skills in picks.items():
        for skill in skills:
            reading.hold(f"{kind}-rank:{skill}")


def _trees(root: Element, reading: Reading) -> None:
    trees = [t for t in each(root, "Specializations/CharSpecialization") if text_at(t, "Key")]
    if len(trees) > MAX_TREES:
        raise BadInput(f"A character is limited to {MAX_TREES} specializations.")
    copies = Counter(key for tree in trees for key in texts_at(tree, "Talents/CharTalent/Key"))
    starting = text_at(root, "Career/StartingSpecKey").upper()
    first = [t for t in trees if flag_at(t, "isStartingSpec") or _key(t) == starting][:1]
    career = next((t.partition(":")[2] for t in reading.traits if t.startswith("career:")), "")
    for tree in trees:
        cells = [cell for cell in each(tree, "Talents/CharTalent") if _key(cell)]
        if len(cells) > ROWS * COLUMNS:
            raise BadInput(f"A talent tree has {ROWS * COLUMNS} cells; one here has {len(cells)}.")
        picks = [_pick(reading, cell, ranked=copies[text_at(cell, "Key")] > 1) for cell in cells]
        fields = traits.tree_fields(picks)
        fields["career"] = career if tree in first or flag_at(tree, "isCareerSpec") else ""
        entry = _entry(reading, Specialization, _key(tree), text_at(tree, "Name"), **fields)
        traits.hold_tree(reading, entry, picks, first=tree in first)


def _key(element: Element) -> str:
    return text_at(element, "Key").upper()


def _pick(reading: Reading, cell: Element, *, ranked: bool) -> TalentCell:
    talent = _entry(reading, Talent, _key(cell), ranked=ranked)
    held = flag_at(cell, "Purchased") or flag_at(cell, "Free")
    named = [(Attribute.kind, key) for key in texts_at(cell, "BonusChars/BonusChar/CharKey")]
    for tag in ("SelectedSkills", "CareerSkills"):
        named += [(Skill.kind, key) for key in texts_at(cell, f"{tag}/Key")]
    chosen = (keys.known(reading.content, kind, key) for kind, key in named)
    choice = ",".join(dict.fromkeys(entry.key for entry in chosen if entry))
    row = number_at(cell, "Row") + 1
    column = number_at(cell, "Col") + 1
    return TalentCell(row, column, talent, held=held, choice=choice)


def _career_skills(reading: Reading, stated: list[str]) -> None:
    """The file says which skills are career skills, but not what made them so."""
    known = CharacterStats(reading.build()).career_skills
    unexplained = tuple(key for key in dict.fromkeys(stated) if key not in known)
    custom = [e for e in reading.brewed.values() if isinstance(e, Career | Specialization)]
    content = reading.build().content
    names = listed([content.of(Skill)[key].name for key in unexplained])
    if unexplained and custom:
        skills = (*custom[0].skills, *unexplained)
        reading.brewed[custom[0].id] = custom[0].model_copy(update={"skills": skills})
        reading.say("guessed", f"These career skills are put down to {custom[0].name}: {names}.")
    elif unexplained:
        reading.say("differs", f"Career skills in the source, but not here: {names}.")


def _power(element: Element, reading: Reading) -> None:
    abilities = each(element, "ForceAbilities/CharForceAbility")
    if not _key(element) or not any(flag_at(ability, "Purchased") for ability in abilities):
        return
    if len(abilities) > traits.MAX_POWER_ROWS * COLUMNS:
        raise BadInput(f"A Force power is limited to {traits.MAX_POWER_ROWS} rows.")
    cells: list[Cell] = []
    held = set()
    for ability in sorted(abilities, key=lambda a: (number_at(a, "Row"), number_at(a, "Col"))):
        row = number_at(ability, "Row") + 1
        column = number_at(ability, "Col") + 1
        cost = number_at(ability, "Cost")
        name = _key(ability).capitalize()
        # A wide cell is listed once for each column, and only the first has its cost.
        if cells and not cost and cells[-1].row == row:
            cells[-1] = replace(cells[-1], span=column - cells[-1].column + 1)
        elif cost or flag_at(ability, "Purchased"):
            cells.append(Cell(row, column, cost, name=name))
        if flag_at(ability, "Purchased"):
            held.add(cells[-1].key)
    fields = traits.power_fields(cells)
    power = _entry(reading, Power, _key(element), text_at(element, "Name"), **fields)
    traits.hold_power(reading, power, [cell for cell in cells if cell.key in held])


def _obligations(root: Element, reading: Reading) -> None:
    for element in each(root, "Obligations/CharObligation"):
        name = text_at(element, "Name")
        key = text_at(element, "ObKey") or name or "Unnamed"
        trait = _entry(reading, Obligation, key, name).id
        same = sum(held.split(":")[:2] == trait.split(":") for held in reading.traits)
        detail = str(same + 1) if same else ""  # a second entry of one type is numbered
        reading.hold(trait, number_at(element, "Size"), detail, text_at(element, "Notes"))


def _motivations(root: Element, reading: Reading) -> None:
    for element in each(root, "Motivations/CharMotivation"):
        name = text_at(element, "Name")
        if key := text_at(element, "MotiveKey") or name:
            trait = _entry(reading, Motivation, key, name).id
            reading.hold(trait, 1, text_at(element, "SpecMotiveKey").capitalize())
            reading.keep(text_at(element, "Notes"), "Motivation")


def _points(root: Element, reading: Reading) -> None:
    earned = sum(_own(ranks) for ranks in each(root, "Experience/ExperienceRanks"))
    used = number_at(root, "Experience/UsedExperience")
    reading.credit(XP, earned - used)
    if used:
        reading.keep(f"{used:,} of {earned:,}", "XP spent before the import")
    reading.credit(CREDITS, number_at(root, "Credits"))


def _portrait(root: Element, reading: Reading) -> str:
    written = "".join(text_at(root, "Portrait").split())
    try:
        base64.b64decode(written, validate=True)
    except ValueError:
        reading.say("differs", "The portrait is damaged, and is left out.")
        return ""
    return written

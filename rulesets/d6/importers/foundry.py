"""Actors exported from Foundry's OpenD6 Space system."""

from typing import Any

from rulesets.core import BadInput
from rulesets.core.build import MAX_AMOUNT
from rulesets.core.gear import CREDITS, Ware
from rulesets.core.importing import Reading, Source, gear
from rulesets.core.importing.documents import at, objects_at, whole_at, words_at
from rulesets.core.importing.names import squashed
from rulesets.core.importing.reading import MAX_RATING, brief
from rulesets.core.traits import MAX_TRAITS
from rulesets.d6.importers import foundry_gear, foundry_ships
from rulesets.d6.importers.character import SourceStats, settle
from rulesets.d6.importers.foundry_numbers import ask_about, ask_about_effects, body_of
from rulesets.d6.importers.meanings import Rated
from rulesets.d6.rules.codes import format_code

_ATTRIBUTES = {
    "agi": "attribute:dexterity",
    "kno": "attribute:knowledge",
    "mec": "attribute:mechanical",
    "per": "attribute:perception",
    "str": "attribute:strength",
    "tec": "attribute:technical",
}
# OpenD6's own names for the three Force skills.
_FORCE_SKILLS = {"channel": "Control", "transform": "Alter"}
_LOOKS = ("appearance", "gender", "age", "height", "weight")
_TOLD = ("description", "background", "personality", *_LOOKS)
_CRAFT = ("starship", "vehicle")
_USED = (
    *(f"attributes.{short}" for short in _ATTRIBUTES),
    *(f"custom{number}" for number in range(1, 5)),
    *_TOLD,
    *(f"{name}.value" for name in ("move", "fatepoints", "characterpoints", "credits", "wounds")),
)
# What Foundry works out from the rest, sets for every actor, or copies from the ship it crews.
_WORKED_OUT = (
    *(f"attributes.*.{name}" for name in ("min", "max", "score")),
    *(f"{name}.score" for name in ("strengthdamage", "pr", "er", "initiative")),
    "vehicle",
)


def likeness(source: Source) -> int:
    body = body_of(source.document)
    kind = source.document.get("type")
    if kind in _CRAFT:
        return int(isinstance(at(body, "toughness"), dict))
    return int(isinstance(at(body, "attributes.agi"), dict) and kind != "species-template")


def read(source: Source, reading: Reading) -> None:
    actor = source.document
    if actor.get("type") == "container":
        raise BadInput("This Foundry actor is a container, not a character or a ship.")
    if len(objects_at(actor, "items")) > MAX_TRAITS:
        raise BadInput(f"An actor is limited to {MAX_TRAITS:,} items.")
    reading.call(words_at(actor, "name", rich=False))
    if actor.get("type") in _CRAFT:
        foundry_ships.read(actor, reading)
    else:
        _person(actor, reading)
    ask_about_effects(reading, actor)


def _person(actor: dict[str, Any], reading: Reading) -> None:
    body = body_of(actor)
    stats = SourceStats(
        species=words_at(body, "species.content"),
        template=words_at(body, "chartype.content"),
        sensitive=at(body, "metaphysicsextranormal.value") is True,
        move=whole_at(body, "move.value", MAX_RATING),
        force_points=whole_at(body, "fatepoints.value", MAX_RATING),
    )
    for short, trait in _ATTRIBUTES.items():
        pips = whole_at(body, f"attributes.{short}.base", MAX_RATING)
        if pips is None or pips < 0:
            raise BadInput(f"This actor has no usable attributes.{short}.base.")
        stats.attributes[trait] = pips
        if modifier := whole_at(body, f"attributes.{short}.mod", MAX_RATING):
            why = "The source adds a modifier, which is left out."
            reading.expect(trait, format_code(pips + modifier), why)
    reading.credit("cp", whole_at(body, "characterpoints.value", MAX_AMOUNT))
    reading.credit(CREDITS, whole_at(body, "credits.value", MAX_AMOUNT))
    _describe(body, reading)
    ask_about(reading, body, (*_USED, *_WORKED_OUT))
    wares = gear.catalogue(reading)
    for item in objects_at(actor, "items"):
        _item(item, stats, reading, wares)
    settle(stats, reading)


def _describe(body: Any, reading: Reading) -> None:
    for name in _TOLD:
        reading.keep(words_at(body, f"{name}.content"), name.capitalize())
    for number in range(1, 5):
        told = words_at(body, f"custom{number}.value") or words_at(body, f"custom{number}")
        reading.keep(told, f"Custom field {number}")
    if (wounds := words_at(body, "wounds.value")) not in ("", "0"):
        reading.keep(wounds, "Wound level")
    reading.keep(words_at(body, "vehicle.name"), "Aboard")


def _item(
    item: dict[str, Any], stats: SourceStats, reading: Reading, wares: dict[str, Ware]
) -> None:
    kind = words_at(item, "type").lower()
    body = body_of(item)
    name = brief(words_at(item, "name", rich=False), 200) or "Unnamed"
    if kind in ("skill", "specialization"):
        stats.rated.append(_rated(name, body, specialized=kind == "specialization"))
        if at(body, "base") in (None, ""):
            reading.default(f"Dice in {brief(name)}", "none")
        ask_about(reading, body, ("base", "score", "total", "die", "description"), name)
    elif kind == "manifestation":
        stats.powers.append((name, ()))
        ask_about(reading, body, ("description",), name)
    elif kind in foundry_gear.KINDS:
        foundry_gear.read_item(reading, wares, kind, name, body)
    else:
        told = words_at(body, "description")
        reading.keep(f"{name}. {told}" if told else name, brief(kind).capitalize())
        ask_about(reading, body, ("description",), name)


def _rated(name: str, body: Any, *, specialized: bool) -> Rated:
    """Foundry holds the pips above an attribute. Force skills and advanced ones stand alone."""
    under = _ATTRIBUTES.get(words_at(body, "attribute").lower(), "")
    pips = whole_at(body, "base", MAX_RATING, f"The base of {name}") or 0
    if specialized and ":" not in name:
        name = f"{words_at(body, 'skill')}: {name}"
    if not under:
        return Rated(_FORCE_SKILLS.get(squashed(name), name), pips, under)
    if at(body, "isAdvancedSkill") is True or "(a)" in name.lower():
        return Rated(f"(A) {name}", pips, under)
    return Rated(name, pips, under, bonus=True)

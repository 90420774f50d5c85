"""What a person can say that a part of a forum sheet is."""

import re
from collections.abc import Callable
from dataclasses import replace

from rulesets.core import BadInput, Entry
from rulesets.core.importing import Choice, assignments, markup
from rulesets.core.importing.amounts import has_number
from rulesets.core.importing.assignments import number_in, value_in
from rulesets.core.importing.meanings import Meaning
from rulesets.core.importing.reading import MAX_RATING
from rulesets.ush.importers.holdings import PRICE
from rulesets.ush.importers.meanings import Held, Rated, SideName, TemplateName
from rulesets.ush.importers.ratings import rating_in
from rulesets.ush.importers.vocabulary import RATED_KINDS, template_and_side
from rulesets.ush.rules.advancement import XP

_ASIDE = re.compile(r":\s?|\s?[–—]\s?|\s?-\s")


def _rating(words: str, entry: Entry | None) -> Meaning:
    rated = rating_in(words)
    if rated is None:
        rank, _ = number_in(words, "a rank", MAX_RATING)
        name = markup.unmasked(re.split(r"[\d:(]", words)[0]).strip(" =–—-")
        rated = Rated(name, rank, partial=not words.isdecimal())
    if entry:
        return replace(rated, trait=entry.id, guess="")
    if not rated.name:
        raise BadInput("It has no name. Pick the skill or attribute.")
    return replace(rated, guess="")


def _held(kind: str, *, mastered: bool = False) -> Callable[[str, Entry | None], Meaning]:
    def meaning(words: str, entry: Entry | None) -> Meaning:
        name, aside = markup.bracketed(PRICE.sub("", words))
        if not aside:
            name, aside, *_ = *_ASIDE.split(name, maxsplit=1), ""
        name = markup.unmasked(name)
        if not (name or entry):
            raise BadInput("It has no name. Pick one.")
        picked = entry.id if entry else ""
        return Held(name, kind, aside, mastered=mastered, entry=picked, partial=has_number(name))

    return meaning


def _template(words: str, entry: Entry | None) -> Meaning:
    return TemplateName(entry.name if entry else value_in(words), partial=has_number(words))


def _side(words: str, entry: Entry | None) -> Meaning:
    trait = entry.id if entry else template_and_side(value_in(words))[1]
    if not trait:
        raise BadInput("It names no side. Pick one.")
    return SideName(trait, partial=has_number(words))


CHOICES = (
    Choice("skill", "A skill or attribute", _rating, RATED_KINDS),
    assignments.balance(XP, "Experience"),
    Choice("merit", "A merit", _held("merit"), ("merit",)),
    Choice("schtick", "A schtick", _held("schtick"), ("schtick",)),
    Choice("power", "A power", _held("power"), ("power",)),
    Choice("mastered", "A mastered power", _held("power", mastered=True), ("power",)),
    assignments.GEAR,
    Choice("template", "The template", _template, ("template",)),
    Choice("side", "The side", _side, ("side",)),
    assignments.NAME,
    assignments.NOTE,
    assignments.NOTHING,
)

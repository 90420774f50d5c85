"""What a person can say that a part of a Fate sheet is."""

import re
from collections.abc import Callable

from rulesets.core import BadInput, Entry
from rulesets.core.importing import Choice, assignments, markup
from rulesets.core.importing.amounts import amounts_in
from rulesets.core.importing.assignments import number_in, value_in
from rulesets.core.importing.meanings import Meaning
from rulesets.fate.importers.character import rating_in
from rulesets.fate.importers.meanings import Aspect, FatePoints, Rated, WrittenStunt
from rulesets.fate.models import ExtraSkill, Skill
from rulesets.fate.play.state import MOST
from rulesets.fate.rules import advancement, ladder, traits

_WORDS = "|".join(ladder.word(n) for n in range(ladder.LOWEST, ladder.HIGHEST + 1))
_RATING = re.compile(rf"[+−-]?\d+|\b(?:{_WORDS})\b", re.IGNORECASE)
_OUR_LABEL = re.compile(r"^(?:high concept|trouble|aspect|stunt):\s?", re.IGNORECASE)


def _skill(words: str, entry: Entry | None) -> Meaning:
    text = markup.unmasked(words)
    found = _RATING.search(text)
    rating = rating_in(text if amounts_in(text) or not found else found[0])
    if rating is None or not ladder.LOWEST <= rating <= 2 * ladder.HIGHEST:
        raise BadInput("It has no rating, such as +3 or Good.")
    name = entry.name if entry else _RATING.sub("", text).strip(" :()=–—-")
    if not name:
        raise BadInput("It has no name. Pick the skill.")
    has_others = len(amounts_in(text)) > 1
    return Rated(name, rating, entry=entry.id if entry else "", partial=has_others)


def _without_label(words: str) -> str:
    text = _OUR_LABEL.sub("", markup.requoted(words))
    if not text:
        raise BadInput("It has no words besides its label.")
    return text


def _aspect(slot: str) -> Callable[[str, Entry | None], Meaning]:
    def meaning(words: str, entry: Entry | None) -> Meaning:
        return Aspect(slot, _without_label(words))

    return meaning


def _stunt(words: str, entry: Entry | None) -> Meaning:
    if entry:
        return WrittenStunt(entry.name, partial=":" in value_in(words) or bool(amounts_in(words)))
    return WrittenStunt(_without_label(words))


def _fate_points(words: str, entry: Entry | None) -> Meaning:
    points, has_others = number_in(words, "Fate points", MOST)
    return FatePoints(points, partial=has_others)


CHOICES = (
    Choice("skill", "A skill", _skill, (Skill.kind, ExtraSkill.kind)),
    Choice("high-concept", "The high concept", _aspect(traits.HIGH_CONCEPT)),
    Choice("trouble", "The trouble", _aspect(traits.TROUBLE)),
    Choice("aspect", "An aspect", _aspect(traits.OTHER)),
    Choice("stunt", "A stunt", _stunt, ("stunt",)),
    Choice("fate-points", "Fate points", _fate_points),
    assignments.balance(advancement.POINTS, "Skill points"),
    assignments.GEAR,
    assignments.NAME,
    assignments.NOTE,
    assignments.NOTHING,
)

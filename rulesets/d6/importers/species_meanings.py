"""What a span of a species' block can mean, and what a person can say that it is."""

import re
from dataclasses import dataclass, replace

from rulesets.core import BadInput, Entry
from rulesets.core.importing import Choice, assignments, markup
from rulesets.core.importing.amounts import has_number
from rulesets.core.importing.meanings import Meaning
from rulesets.d6.importers.vocabulary import CODE, SIX, pips_in
from rulesets.d6.rules.codes import DIE

RANGE = (
    rf"(?:min\w*\W{{1,2}})?(?P<low>{CODE}|0(?:\+[12])?|\+[12])"
    rf"(?:\s?[/⁄–—-]\s?|\sto\s|,?\smax\w*\W{{1,2}}|\s)(?P<high>{CODE})"
)
MAX_DICE = 40
MAX_MOVE = 100

_RANGE = re.compile(RANGE, re.IGNORECASE)
_DICE = re.compile(rf"{CODE}|\d{{1,2}}\b", re.IGNORECASE)
_MOVE = re.compile(r"(?P<low>\d{1,3})(?:\s?(?:[/⁄–—-]|to)\s?(?P<high>\d{1,3}))?(?!\d|\.\d|d)", re.I)
_WORDS_OF_A_NAME = 3


@dataclass(frozen=True)
class AttributeDice(Meaning):
    dice: int


@dataclass(frozen=True)
class AttributeRange(Meaning):
    """In pips."""

    trait: str
    low: int
    high: int


@dataclass(frozen=True)
class MoveRange(Meaning):
    low: int
    high: int


@dataclass(frozen=True)
class Size(Meaning):
    words: str


@dataclass(frozen=True)
class Ability(Meaning):
    """A special ability, a special skill or a story factor."""

    name: str
    text: str

    @classmethod
    def unnamed(cls, text: str) -> "Ability":
        name = " ".join(text.split()[:_WORDS_OF_A_NAME]).strip(" .,:")
        return cls(name, text, guess=f"This has no name, so it is called “{name}”.")


def _says_more(text: str, found: re.Match[str]) -> bool:
    return has_number(text[: found.start()]) or bool(re.search(r"\w", text[found.end() :]))


def dice_in(value: str) -> AttributeDice | None:
    found = _DICE.match(value)
    if found is None:
        return None
    dice, pips = divmod(pips_in(found[0]), DIE)
    if not 1 <= dice <= MAX_DICE:
        return None
    guess = f"Attribute dice are whole dice, so {found[0]} is {dice}D." if pips else ""
    return AttributeDice(dice, guess=guess, partial=bool(pips) or _says_more(value, found))


def range_in(trait: str, text: str) -> AttributeRange | None:
    found = _RANGE.search(text)
    if found is None:
        return None
    low = pips_in(re.sub(r"^\+", "0+", found["low"]))
    high = pips_in(found["high"])
    if not low <= high <= MAX_DICE * DIE or not high:
        return None
    guess = "" if low else "No attribute can start at 0D, so its lowest is 1 pip."
    return AttributeRange(trait, max(low, 1), high, guess=guess, partial=_says_more(text, found))


def move_in(value: str) -> MoveRange | None:
    found = _MOVE.match(value)
    if found is None:
        return None
    low = int(found["low"])
    high = int(found["high"] or low)
    if not low <= high <= MAX_MOVE:
        return None
    guess = "" if found["high"] else f"Only one Move is given, so {low} is also the highest."
    if not low:
        guess = "Move cannot start at 0, so its lowest is 1."
    return MoveRange(max(low, 1), max(high, 1), guess=guess, partial=_says_more(value, found))


def _from_its_number(words: str) -> str:
    return re.sub(r"^\D+", "", markup.unmasked(words))


def _required(meaning: Meaning | None, what: str) -> Meaning:
    if meaning is None:
        raise BadInput(f"It does not have {what}.")
    return meaning


def _range_choice(trait: str) -> Choice:
    key = trait.partition(":")[2]
    what = "a range from low to high, such as 2D/4D"
    return Choice(
        key, f"{key.capitalize()} range", lambda words, _: _required(range_in(trait, words), what)
    )


def _dice(words: str, entry: Entry | None) -> Meaning:
    return _required(dice_in(_from_its_number(words)), f"a number of dice from 1D to {MAX_DICE}D")


def _move(words: str, entry: Entry | None) -> Meaning:
    return _required(move_in(_from_its_number(words)), "a Move from low to high, such as 10/12")


def _ability(words: str, entry: Entry | None) -> Meaning:
    name, text = map(markup.unmasked, markup.labelled(words))
    return Ability(name, text) if name and text else Ability.unnamed(markup.unmasked(words))


CHOICES = (
    Choice("dice", "Attribute dice", _dice),
    *map(_range_choice, SIX),
    Choice("move", "Move", _move),
    Choice("ability", "An ability or a story factor", _ability),
    replace(assignments.NAME, label="The species' name"),
    replace(assignments.NOTE, label="Its description"),
    assignments.NOTHING,
)

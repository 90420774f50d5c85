"""What may divide a row of a stat block, and whether it does so where it stands.

`Move 3` is a label among ratings, but only words in “they move 3 times”.
"""

import re
from dataclasses import dataclass

from rulesets.d6.importers.labels import (
    ANSWER,
    HEADINGS,
    LABEL,
    NUMBER,
    NUMBER_FIRST,
    NUMBERS,
    Label,
)
from rulesets.d6.importers.meanings import Sensitivity
from rulesets.d6.importers.vocabulary import ANY_OF_SIX, CODE, EVERY_ATTRIBUTE, GAP, is_sentence

_SAID = (
    r"(?P<said>(?:(?:this\scharacter|s?he)\sis\s|is\s)(?P<not>not\s)?"
    r"|(?P<non>not\s|non-?|☐\s?|\[ ?\]\s?)|[☒☑✓✔]\s?|\[x\]\s?)"
    r"force[\s-]{1,2}sensitive(?=\s?[.,;•·]|\t|$|\s(?:force|dark|char|move))"
)
_ATTRIBUTE = (
    rf"(?<![^\W_])(?P<attribute>{ANY_OF_SIX})"
    rf"(?={GAP}\(?{CODE}|:?\s?[1-9](?:\+[12])?(?![\w/.])|(?P<alone>[\s:_]{{0,80}}$))"
)
MARK = re.compile(
    "|".join([_SAID, NUMBER_FIRST, LABEL, _ATTRIBUTE, EVERY_ATTRIBUTE]), re.IGNORECASE
)

_BREAK = re.compile(r"(?:^|[,;.!•·\t\n(_–—]|\s-) ?$")
_AFTER_NUMBER = re.compile(r"(?:\dd?|\)) $", re.IGNORECASE)
_AFTER_POINTS = re.compile(r"(?<![a-z])(?:[cfx]p|dsp|points?|pts?|credits) $", re.IGNORECASE)
_CLEAN_END = re.compile(rf" ?(?:[.,;•·\t\n)_]|$|{LABEL})", re.IGNORECASE)
_NOTHING_MORE = re.compile(r"[ _.…,]*(?:$|\t)| ?_{2}")
_CODE_NEXT = re.compile(rf"{GAP}(?:\+ ?)?{CODE}", re.IGNORECASE)
_DASH = re.compile(r"\s[–—-]\s|\t")
_PROSE_SECTIONS = ("notes", "equipment", "other")


@dataclass(frozen=True)
class Place:
    """Where a mark stands. `after_label` is where the value of the label before it starts."""

    section: str
    after_label: int | None
    in_brackets: bool
    is_title: bool
    own: bool


def sensitivity_said(found: re.Match[str]) -> Sensitivity:
    """From a mark such as `This character is Force-sensitive`."""
    return Sensitivity(not (found["not"] or found["non"]))


def counts(found: re.Match[str], place: Place) -> bool:
    """Whether a match of `MARK` is a mark. In our own text, one always starts its row."""
    if place.own and (found.start() or not (found["colon"] or found["attribute"])):
        return False
    if place.in_brackets and place.section != "head":
        return False
    if found["attribute"] or found["every"]:
        return _starts_ratings(found, place)
    if found["said"]:
        return _follows_a_break(found)
    if found["first"]:
        return _is_number_first(found, place)
    label = Label.of(found)
    if label.kind in HEADINGS:
        return _is_heading(found, label, place)
    if not (_follows_a_break(found) or _follows_a_value(found, place)):
        return False
    return label.has_colon or _needs_no_colon(found, label, place)


def _before(found: re.Match[str]) -> str:
    return found.string[max(found.start() - 4, 0) : found.start()]


def _after(found: re.Match[str]) -> str:
    return found.string[found.end() : found.end() + 300]


def _follows_a_break(found: re.Match[str]) -> bool:
    return bool(_BREAK.search(_before(found)))


def _follows_a_value(found: re.Match[str], place: Place) -> bool:
    """As in `Sex: Male Species: Human`, but not `Owner's name: Vel`."""
    if place.after_label is not None:
        return True
    return place.section not in _PROSE_SECTIONS and bool(_AFTER_NUMBER.search(_before(found)))


def _starts_ratings(found: re.Match[str], place: Place) -> bool:
    if found["alone"] is not None:
        return not found.start() and place.section != "stats" and not found[0].islower()
    if place.after_label is not None or place.section == "head":
        return True
    if place.section == "stats":
        return False
    return _follows_a_break(found) and not is_sentence(re.sub(CODE, "", _after(found), flags=re.I))


def _is_number_first(found: re.Match[str], place: Place) -> bool:
    """A list of gear reads its own money."""
    if place.after_label is not None and found.start() - place.after_label < 3:
        return False
    if place.section in _PROSE_SECTIONS:
        is_money = "cr" in found["then"].lower()
        is_alone = not found.start() and len(_after(found)) < 2
        return is_alone and not (is_money and place.section != "notes")
    before = found.string[max(found.start() - 12, 0) : found.start()]
    return _follows_a_break(found) or bool(_AFTER_POINTS.search(before))


def _needs_no_colon(found: re.Match[str], label: Label, place: Place) -> bool:
    """A label has its value after it, or stands blank in a cell of its own."""
    after = _after(found)
    is_blank = bool(_NOTHING_MORE.match(after)) and not found[0].islower()
    if label.kind in NUMBERS:
        number = NUMBER.match(after)
        if number and place.section in _PROSE_SECTIONS:
            return bool(_CLEAN_END.match(after, number.end()))
        return bool(number) or (is_blank and _starts_a_cell(found))
    if label.kind == "sensitive":
        if place.section in _PROSE_SECTIONS and found.start() and place.after_label is None:
            return False
        return bool(ANSWER.match(after) or _CLEAN_END.match(after))
    if not _starts_a_cell(found) or place.section in ("equipment", "other"):
        return False
    if is_blank or _DASH.match(after):
        return True
    is_short = len(after.split("\t")[0].split()) < 6 and not _CODE_NEXT.match(after)
    is_a_value = bool(re.match(r" [A-Z\d]", after)) and is_short and place.section != "notes"
    return is_a_value and not place.is_title and found["names"].lower() != "character"


def _starts_a_cell(found: re.Match[str]) -> bool:
    return bool(re.search(r"(?:^|[\t•·_]) ?$", _before(found)))


def _is_heading(found: re.Match[str], label: Label, place: Place) -> bool:
    after = _after(found)
    if _CODE_NEXT.match(after) and label.kind not in ("equipment", "notes"):
        return False
    if not label.has_colon:
        is_dashed = bool(_DASH.match(after)) and not _CODE_NEXT.match(after)
        return not found.start() and (is_dashed or bool(re.fullmatch(r"[\s_.…]*", after)))
    if label.kind in ("equipment", "other", "stats") and place.section == "notes":
        # A creature's `Armor:` is one of its special abilities.
        return (not found.start() and not is_sentence(after)) or _is_a_list(found)
    if label.kind == "other" and place.section == "stats" and re.search(CODE, after, re.I):
        return False
    return _follows_a_break(found) or _follows_a_value(found, place)


def _is_a_list(found: re.Match[str]) -> bool:
    """These two headings are sure enough to count in the middle of a paragraph."""
    return _follows_a_break(found) and found["names"].lower() in ("equipment", "force skills")

"""The ways in which a stat block writes an item's numbers."""

import re
import unicodedata
from typing import Any

from rulesets.d6.rules.codes import format_code, parse_bonus

Numbers = dict[str, Any]  # by the name of the field, as an item's own numbers are

_DICE = r"\d{1,2} ?d6?(?: ?\+ ?\d(?! ?d\b))?(?![\w-])"
_CODE = rf"(?<![\w+/-])(?<![+-] ){_DICE}"
_BONUS = rf"\+ ?(?:{_DICE}|\d(?!\w))"
_KIND = r"(?:phys(?:ical)?|energy|\beng?|\bener)\b"
_KINDS = rf"{_KIND}(?: ?(?:and|or|&|/) ?{_KIND})?"
_AGAINST = r"(?:(?:to|vs\.?|versus|against|from) )?"
_ATTRIBUTES = {
    name[:3]: name
    for name in ("dexterity", "knowledge", "mechanical", "perception", "strength", "technical")
}
_ATTRIBUTE = rf"(?:{'|'.join((*_ATTRIBUTES.values(), *_ATTRIBUTES))})\b"
_SEVERAL = rf"{_ATTRIBUTE}(?:(?:,? and |, | ?[&/] ?){_ATTRIBUTE})*"
_BAND = r"(?:\d{1,5} ?- ?)?(\d{1,5})"

_WITH_STRENGTH = re.compile(rf"\bstr(?:ength)?\.? ?({_BONUS})")
_BLAST = re.compile(rf"{_CODE}(?: ?/ ?{_DICE}){{1,3}}")
_CALLED_DAMAGE = re.compile(rf"\b(?:damage|dmg):? ?({_CODE})|({_CODE}) (?:damage|dmg)\b")
_ALONE = re.compile(rf"(?:stun:? )?({_CODE})(?: (?:stun|energy|physical))?(?: damage)?(?: each)?")
_RANGES = re.compile(rf"(?<![\w/+-]){_BAND} ?/ ?{_BAND} ?/ ?{_BAND}(?![\dd]| ?/)")
_RADII = re.compile(rf"\b(?:blast|radius|radii|at):? {_BAND}((?:/\d{{1,5}}){{1,3}})(?![\dd])")
_SHOTS = re.compile(r"\b(\d{1,4}) (?:shots|rounds of ammo)\b|\bammo:? (\d{1,4})\b")
_BONUS_FIRST = re.compile(rf"(?P<code>{_BONUS}|{_CODE}) {_AGAINST}(?P<kinds>{_KINDS})")
_KIND_FIRST = re.compile(rf"(?P<kinds>{_KINDS}):? ?(?P<code>{_BONUS}|{_CODE})")
_BONUS_ALONE = re.compile(rf"({_BONUS})(?: ?/ ?({_BONUS}))?(?: (?:to )?str(?:ength)?)?")
_PENALTY = re.compile(rf"(?<!\w)- ?({_DICE}|\d) (?:to |from |on )?({_SEVERAL})")
_WEIGHT = re.compile(
    r"(?<![\w.,-])(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(\.\d{1,3})? ?(kg|t|tons?|tonnes?)(?![\w-])"
)


def plain(text: str) -> str:
    """In the one spelling that the other functions read."""
    text = unicodedata.normalize("NFKC", text).lower().replace("\n", "; ")
    return " ".join(re.sub("[−–—]", "-", text).split())


def _clauses(text: str) -> list[str]:
    return [clause.strip(" .") for clause in re.split(r"[,;()\[\]]|\. ", text)]


def _code(written: str) -> str:
    return format_code(parse_bonus(written))


def damage_in(text: str, *, is_a_weapon: bool) -> Numbers:
    """`5D+1`, `STR+3D` or `5D/4D/3D/2D`. Dice among other words are some other rating."""
    if found := _WITH_STRENGTH.search(text):
        return {"damage": _code(found[1]), "adds_strength": True}
    if found := _BLAST.search(text):
        zones = [_code(zone) for zone in found[0].split("/")]
        return {"damage": zones[0], "adds_strength": False, "blast_damage": zones}
    clauses = _clauses(_RANGES.sub(";", text))
    if is_a_weapon and (last := re.search(rf"{_CODE}$", clauses[0])):
        clauses[0] = last[0]
    # A stun setting's dice count only where there are no others.
    clauses.sort(key=lambda clause: "stun" in clause)
    for clause in clauses:
        if found := _CALLED_DAMAGE.search(clause) or _ALONE.fullmatch(clause):
            return {"damage": _code("".join(found.groups(""))), "adds_strength": False}
    return {}


def reach_in(text: str) -> Numbers:
    """Ranges such as `3-10/30/120`, a `blast radius 0-2/4/6/10`, and `25 shots`."""
    numbers: Numbers = {}
    if found := _RADII.search(text):
        numbers["blast_radius"] = [int(metres) for metres in (found[1] + found[2]).split("/")]
    if found := _RANGES.search(_RADII.sub(";", text)):
        ranges = [int(metres) for metres in found.groups()]
        if ranges == sorted(ranges):
            numbers |= zip(("short", "medium", "long"), ranges, strict=True)
    if found := _SHOTS.search(text):
        numbers["ammo"] = int(found[1] or found[2])
    return numbers


def protection_in(text: str, *, is_armour: bool) -> Numbers:
    """`+2D physical, +1D energy` or, of what is known to be armour, `+2D/+1D` or `+1D`."""
    first = re.search(rf"{_BONUS_FIRST.pattern}|{_KIND}", text)
    pattern = _BONUS_FIRST if first and first["code"] else _KIND_FIRST
    numbers: Numbers = {}
    for found in pattern.finditer(text):
        # With no sign, `3D physical` may as well be a weapon's damage.
        if is_armour or found["code"].startswith("+"):
            for kind in ("physical", "energy"):
                if kind[:2] in found["kinds"]:  # either may be shortened
                    numbers.setdefault(kind, _code(found["code"]))
    if numbers or not is_armour:
        return numbers
    for alone in filter(None, map(_BONUS_ALONE.fullmatch, _clauses(text))):
        return {"physical": _code(alone[1]), "energy": _code(alone[2] or alone[1])}
    return {}


def penalty_in(text: str) -> Numbers:
    """`-1D Dexterity and Perception`."""
    found = _PENALTY.search(text)
    if found is None:
        return {}
    named = dict.fromkeys(_ATTRIBUTES[word[:3]] for word in re.findall(_ATTRIBUTE, found[2]))
    return {"penalty": _code(f"+{found[1]}"), "hampers": list(named)}


def weight_in(text: str) -> Numbers:
    """`200 kg` or `2.5 tons`, to the nearest kilogram."""
    found = _WEIGHT.search(text)
    if found is None:
        return {}
    amount = float(found[1].replace(",", "") + (found[2] or ""))
    kilograms = round(amount if found[3] == "kg" else amount * 1000)
    return {"weight_kg": kilograms} if kilograms else {}

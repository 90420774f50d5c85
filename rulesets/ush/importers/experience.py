"""The experience that is left to spend, told apart from what was earned or spent."""

import re

from rulesets.core.importing.amounts import AMOUNT, amounts_in
from rulesets.core.importing.labelled_lines import says_none
from rulesets.core.importing.meanings import BLANK, Balance, Meaning, Note
from rulesets.core.importing.reading import brief
from rulesets.ush.importers.meanings import Unspent
from rulesets.ush.rules.advancement import XP

_XP = r"(?:xps?|experience(?: points?)?|exp)"
_UNSPENT = (
    r"(?:saved(?: up)?|unspent|unused|left(?: over)?|leftover|remaining|banked|available|current"
    r"|spare|to spend|in (?:the bank|hand|reserve)|on hand|stored|unallocated)"
)
_EARNED = r"(?:total|earned|lifetime|in all)"
_QUALIFIER = rf"(?:{_UNSPENT}|{_EARNED}|spent|used)"
_START = re.compile(
    rf"\(?(?:{_QUALIFIER}\W{{1,2}})?(?:{AMOUNT}\s?)?{_XP}(?![^\W\d])", re.IGNORECASE
)
_AFTER_A_NUMBER = re.compile(r"(?<=\d)(?=xp|exp)", re.IGNORECASE)
_MORE = re.compile(rf"{AMOUNT} {_QUALIFIER}\.?|{_QUALIFIER}\W{{1,2}}{AMOUNT}\.?", re.IGNORECASE)
LABEL = re.compile(rf"(?:{_QUALIFIER} )?{_XP}(?: \(?{_QUALIFIER}\)?)?:?", re.IGNORECASE)
_WORDY_BRACKETS = re.compile(r"\(([^\d()]*)\)")
_CLAUSE = re.compile(r"[();/]|,(?!\d{3})|\bof\b")
_EXPECTED = re.compile(rf"{_XP}|{_UNSPENT}|{AMOUNT}|points?|pts|[\W_]", re.IGNORECASE)
_LONGEST = 200


def is_about(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_START.match(text))


def goes_on(text: str, more: str) -> bool:
    """Whether `more` is of the same statement, as in `XP: 30 total, 12 unspent`."""
    return is_about(text) and bool(_MORE.fullmatch(more))


def meaning_of(text: str) -> Meaning:
    """What a piece that `is_about` experience means. Its other numbers become a question."""
    label = LABEL.match(text)
    if label and says_none(text[label.end() :].strip()):
        return BLANK
    flat = _WORDY_BRACKETS.sub(r" \1 ", _AFTER_A_NUMBER.sub(" ", text))
    clauses = [clause for clause in _CLAUSE.split(flat) if amounts_in(clause)]
    plain = [one for one in clauses if len(amounts_in(one)) == 1 and not _EXPECTED.sub("", one)]
    unspent = [one for one in plain if re.search(_UNSPENT, one, re.IGNORECASE)]
    has_more = len(clauses) > 1
    if unspent:
        return Unspent(XP, amounts_in(unspent[0])[0], partial=has_more)
    if not plain:
        return Note()
    amount = amounts_in(plain[0])[0]
    guess = ""
    if has_more and not re.search(_EARNED, text, re.IGNORECASE):
        guess = f"Of “{brief(text)}”, {amount:,} was taken as left to spend."
    return Balance(XP, amount, guess=guess, partial=has_more)

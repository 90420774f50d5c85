"""What the labels of a Fari sheet mean, in the languages of its templates."""

import re
import tomllib
from functools import cache
from pathlib import Path

from rulesets.core.traits import slug

_PLAIN_LETTERS = str.maketrans("ıł", "il")


def _folded(text: str) -> str:
    """Small plain letters, with a hyphen between words."""
    return slug(text[:200]).casefold().translate(_PLAIN_LETTERS)


@cache
def _words() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("fari_words.toml").read_text(encoding="utf-8"))


@cache
def _pattern(*meanings: str) -> re.Pattern[str]:
    forms = [form for meaning in meanings for form in _words()["labels"][meaning]]
    choices = (_folded(form) + r"\w*" * form.endswith("*") for form in forms)
    return re.compile(rf"\b(?:{'|'.join(choices)})\d*\b")


def mentions(label: str, *meanings: str) -> bool:
    return _pattern(*meanings).search(_folded(label)) is not None


def besides(label: str, *meanings: str) -> str:
    """What else a label says, not counting numbers and filler. Nothing, if it says only that."""
    rest = _pattern(*meanings, "filler").sub("", _folded(label))
    return " ".join(re.findall(r"[^\W\d]+", rest))


def is_only(label: str, *meanings: str) -> bool:
    return mentions(label, *meanings) and not besides(label, *meanings)


@cache
def _skills() -> dict[str, str]:
    table = _words()["skills"]
    return {_folded(name): f"skill:{key}" for key, names in table.items() for name in names}


def translated_skill(name: str) -> str:
    """The id of the skill that a translated sheet calls this, or nothing."""
    return _skills().get(_folded(name), "")

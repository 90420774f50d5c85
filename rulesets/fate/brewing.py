"""Homebrew in the Fate game."""

from rulesets.core import guide
from rulesets.fate.traits import CUSTOM


class Guide(guide.Guide):
    names = {"extra-skill": ("extra's skill", "extras' skills")}
    reserved = frozenset({CUSTOM})

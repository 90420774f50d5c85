"""Homebrew in the Fate game."""

from rulesets.core import Entry
from rulesets.core.guide import Guide
from rulesets.fate.models import ExtraSkill, Stunt
from rulesets.fate.rules.traits import CUSTOM, FORCE


class FateGuide(Guide):
    names = {"extra-skill": ("extra's skill", "extras' skills")}
    reserved = frozenset({CUSTOM})

    def key_for(self, entry: Entry, key: str) -> str:
        """Start a Force skill's or stunt's key with `force/`, which is how `is_force` tells."""
        of_the_force = isinstance(entry, ExtraSkill | Stunt) and entry.extra == FORCE
        return f"{FORCE}/{key}" if of_the_force else key

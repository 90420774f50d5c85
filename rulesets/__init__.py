"""The games, in plain Python. A new game adds one line to `PACKAGES`."""

from functools import cache
from importlib import import_module

from rulesets.core import BadInput, Ruleset

__all__ = ["all_rulesets", "get_ruleset"]

PACKAGES = {
    "d6": "rulesets.d6",
    "ush": "rulesets.ush",
    "fate": "rulesets.fate",
    "eote": "rulesets.eote",
}


@cache
def get_ruleset(key: str) -> Ruleset:
    """The game with this key, imported on first use so that commands start quickly."""
    if key not in PACKAGES:
        raise BadInput(f"There is no ruleset {key[:40]!r}. Choose from {', '.join(PACKAGES)}.")
    ruleset: Ruleset = import_module(PACKAGES[key]).RULESET
    if ruleset.key != key:
        raise ValueError(
            f"{PACKAGES[key]} is registered as {key!r}, but its key is {ruleset.key!r}."
        )
    return ruleset


def all_rulesets() -> list[Ruleset]:
    return [get_ruleset(key) for key in PACKAGES]

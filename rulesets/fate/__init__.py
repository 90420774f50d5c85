"""Star Wars Fate: Fate Core, with starships, armies, the Force and spy networks as extras."""

from rulesets.fate.ruleset import Fate

__all__ = ["RULESET"]

RULESET = Fate()

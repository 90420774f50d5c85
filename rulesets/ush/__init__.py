"""Ush's Star Wars game, "Lego" edition. docs/games/ush.md lists the rulings."""

from rulesets.ush.ruleset import Ush

__all__ = ["RULESET"]

RULESET = Ush()

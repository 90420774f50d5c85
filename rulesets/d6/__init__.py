"""The West End Games D6 rules, with three Force systems."""

from rulesets.d6.ruleset import D6

__all__ = ["RULESET"]

RULESET = D6()

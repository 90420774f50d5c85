"""What every game is made of. docs/rulesets.md shows how the parts fit."""

from rulesets.core.build import Build, Item, Past, Rules
from rulesets.core.content import Content, Entry, Options, Ref
from rulesets.core.errors import BadInput
from rulesets.core.problems import Code, Problem
from rulesets.core.quotes import Currency, Flag, PriceLine, Quote
from rulesets.core.ruleset import Ruleset
from rulesets.core.values import Term, Value

__all__ = [
    "BadInput",
    "Build",
    "Code",
    "Content",
    "Currency",
    "Entry",
    "Flag",
    "Item",
    "Options",
    "Past",
    "PriceLine",
    "Problem",
    "Quote",
    "Ref",
    "Rules",
    "Ruleset",
    "Term",
    "Value",
]

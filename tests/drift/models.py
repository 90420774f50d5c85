"""The kinds of content, and the house rules."""

from rulesets.core import Entry, Options
from rulesets.core.content import number


class Knack(Entry):
    kind = "knack"
    brewable = True


class DriftOptions(Options):
    starting_points: int = number("Points for knacks", default=4, high=12)

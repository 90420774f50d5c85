"""Homebrew in Ush's game."""

from rulesets.core import guide


class Guide(guide.Guide):
    names = {
        "power": ("Force power", "Force powers"),
        "force-attribute": ("Force rating", "Force ratings"),
        "mastery": ("mastery", "masteries"),
    }
    fixed = frozenset({"attribute", "stat", "force-attribute"})
    unlisted = frozenset({"effect", "example"})
    prerequisites = {"power": "requires"}

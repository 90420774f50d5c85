"""Homebrew in Ush's game."""

from rulesets.core.guide import Guide


class UshGuide(Guide):
    names = {
        "power": ("Force power", "Force powers"),
        "force-attribute": ("Force rating", "Force ratings"),
        "mastery": ("mastery", "masteries"),
    }
    fixed = frozenset({"attribute", "stat", "force-attribute"})
    unlisted = frozenset({"effect", "example"})
    hints = {"effect": "An amount of 1 switches a yes-or-no effect on."}
    prerequisites = {"power": "requires"}

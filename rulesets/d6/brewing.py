"""Homebrew in the D6 game."""

from rulesets.core import guide


class Guide(guide.Guide):
    names = {
        "species": ("species", "species"),
        "power": ("Force power", "Force powers"),
        "classic-power": ("classic Force power", "classic Force powers"),
        "force-attribute": ("Force attribute", "Force attributes"),
        "force-skill": ("Force skill", "Force skills"),
        "armour": ("armour", "armour"),
        "gear": ("gear", "gear"),
        "improvement": ("ship improvement", "ship improvements"),
        "part": ("ship part", "ship parts"),
    }
    fixed = frozenset({"attribute", "force-attribute", "force-skill"})
    prerequisites = {"power": "needs", "classic-power": "needs"}
    repeats = frozenset({("ship", "weapons")})
    table_value = "Die code"

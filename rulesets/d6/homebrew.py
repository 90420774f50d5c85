"""How D6's kinds of content are named and described in the homebrew editor and the rulebook."""

from collections.abc import Mapping

from rulesets.core import Entry, Rules
from rulesets.core.guide import Fact, Guide
from rulesets.d6.models import Weapon


class D6Guide(Guide):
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
    unsaid = frozenset({"common"})
    table_value = "Die code"

    def facts(self, rules: Rules, entry: Entry, plain: Mapping[str, Fact]) -> list[Fact]:
        ranged = isinstance(entry, Weapon) and entry.long
        return [fact for name, fact in plain.items() if not (ranged and name == "difficulty")]

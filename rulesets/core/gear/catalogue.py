"""What is for sale under a set of rules."""

from dataclasses import dataclass

from rulesets.core.build import Build, Item, Rules, once_per_rules
from rulesets.core.errors import BadInput
from rulesets.core.text import line

CREDITS = "credits"


@dataclass(frozen=True, slots=True)
class Ware:
    """A catalogue entry. With no price it is not sold, and comes free with the GM's consent."""

    key: str
    name: str
    group: str
    price: int | None
    summary: str = ""
    wearable: bool = False


@once_per_rules
def wares_under(rules: Rules) -> dict[str, Ware]:
    """The catalogue by key. It is shared, and must not be changed."""
    return {ware.key: ware for ware in rules.ruleset.catalogue(rules)}


def wares(build: Build) -> dict[str, Ware]:
    return wares_under(build.rules)


def listed_item(rules: Rules, key: str) -> Item:
    """One of a ware, at its listed price."""
    ware = wares_under(rules).get(key)
    if ware is None:
        raise BadInput("That item is not in the catalogue.")
    return Item(key=key, name=ware.name, price=ware.price or 0, equipped=ware.wearable)


def named_item(name: str) -> Item:
    """One of something that the catalogue lacks."""
    if not line(name):
        raise BadInput("Type the item's name first.")
    return Item(name=line(name))

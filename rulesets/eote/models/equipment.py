"""Weapons and their qualities, armour, and other gear."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rulesets.core import Entry, Ref
from rulesets.core.content import number
from rulesets.eote.models.effects import Inflicted, LeftToGM, NotApplied

Range = Literal["engaged", "short", "medium", "long", "extreme"]
Rating = Annotated[int, Field(ge=0, le=100)]


class Quality(Entry):
    """A weapon quality. One with no `advantage` cost is always on."""

    kind: ClassVar[str] = "quality"
    brewable: ClassVar[bool] = True

    rated: bool = Field(default=True, title="Has a rating")
    advantage: int = number("Advantage to trigger it")
    on_a_miss: int = number("Advantage to trigger it on a miss")
    repeats: Literal["once", "rating", "freely"] = Field(default="once", title="Can be triggered")
    inflicts: Inflicted = Field(default="nothing", title="Inflicts, for a round a rating")
    area: bool = Field(default=False, title="Deals its rating to those beside the target")
    left_to_gm: LeftToGM = ""
    not_applied: NotApplied = ""


class Goods(Entry):
    """Anything in the catalogue. An item's key in a character's gear is the entry's `id`."""

    price: int = number("Price", high=1_000_000_000)
    rarity: int = number("Rarity", high=20)
    restricted: bool = Field(default=False, title="Restricted")


class Carried(Goods):
    encumbrance: int = number("Encumbrance", high=1000)


class Weapon(Carried):
    kind: ClassVar[str] = "weapon"
    brewable: ClassVar[bool] = True

    skill: Annotated[str, Ref("skill")] = Field(min_length=1, title="Skill")
    damage: int = number("Damage", high=100)
    adds_brawn: bool = Field(default=False, title="Damage adds to Brawn")
    critical: int = number("Critical rating, or 0 for none")
    range: Range = Field(default="engaged", title="Range")
    thrown: bool = Field(default=False, title="Thrown")
    hard_points: int = number("Hard points", high=20)
    qualities: Annotated[dict[str, Rating], Ref("quality")] = Field(default={}, title="Qualities")


class Armor(Carried):
    kind: ClassVar[str] = "armor"
    brewable: ClassVar[bool] = True

    defense: int = number("Defense")
    soak: int = number("Soak")
    hard_points: int = number("Hard points", high=20)


class Equipment(Carried):
    kind: ClassVar[str] = "equipment"
    brewable: ClassVar[bool] = True

    capacity: int = number("Added to the encumbrance threshold", high=100)

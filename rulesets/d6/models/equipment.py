"""Weapons, armour and gear. An item's `key` is its entry's id, such as `weapon:bowcaster`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rulesets.core import Entry, Ref
from rulesets.d6.rules.codes import DieCode

Level = Literal["very-easy", "easy", "moderate", "difficult", "very-difficult", "heroic"]
Metres = Annotated[int, Field(ge=0, le=100_000)]

MELEE_SKILLS = ("brawling", "lightsaber", "melee-combat")


class Equipment(Entry):
    price: int = Field(default=0, ge=0, le=100_000_000, title="Price in credits")
    sold: bool = Field(default=True, title="For sale")
    weight_kg: int = Field(default=0, ge=0, le=1_000_000_000, title="Weight in kg (0 if not known)")


class Weapon(Equipment):
    """One with a `long` range is fired or thrown; any other is swung against `difficulty`."""

    kind = "weapon"
    brewable = True

    skill: Annotated[str, Ref("skill")] = Field(default="blaster", min_length=1, title="Skill")
    damage: DieCode = Field(default="4D", title="Damage")
    adds_strength: bool = Field(default=False, title="Adds Strength to damage")
    energy: bool = Field(default=True, title="Energy damage, not physical")
    difficulty: Level = Field(default="moderate", title="Difficulty in melee")
    short: Metres = Field(default=0, title="Short range in metres")
    medium: Metres = Field(default=0, title="Medium range in metres")
    long: Metres = Field(default=0, title="Long range in metres (0 for melee)")
    ammo: int = Field(default=0, ge=0, le=10_000, title="Shots (0 if not counted)")
    blast_damage: tuple[DieCode, ...] = Field(default=(), title="Blast damage, from the centre")
    blast_radius: tuple[Metres, ...] = Field(default=(), title="Blast radii in metres")
    models: tuple[Annotated[str, Field(max_length=40)], ...] = Field(
        default=(), max_length=20, title="Models", description="Such as DL-44."
    )

    @property
    def is_ranged(self) -> bool:
        return bool(self.long)

    @property
    def is_used_up(self) -> bool:
        """A grenade is gone once it is thrown. A launcher counts its shots instead."""
        return self.skill == "grenade" and not self.ammo

    @property
    def zones(self) -> tuple[str, ...]:
        """The damage in each zone of its blast. With no blast, there is one."""
        return self.blast_damage or (self.damage,)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not self.short <= self.medium <= self.long:
            raise ValueError("the ranges must run from short to long")
        if len(self.blast_damage) != len(self.blast_radius):
            raise ValueError("give one blast radius for each blast damage")
        return self


class Armour(Equipment):
    """`penalty` comes off every roll under the `hampers` attributes."""

    kind = "armour"
    brewable = True

    physical: DieCode = Field(default="1D", title="Against physical damage")
    energy: DieCode = Field(default="0D+1", title="Against energy damage")
    penalty: DieCode = Field(default="0D", title="Penalty")
    hampers: Annotated[tuple[str, ...], Ref("attribute")] = Field(
        default=(), title="Attributes that take the penalty"
    )


class Gear(Equipment):
    kind = "gear"
    brewable = True

"""The numbers that one item may have of its own: read as people type them, and bounded."""

import re
from contextlib import suppress
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from rulesets.core import BadInput
from rulesets.core.gear.pieces import OWN
from rulesets.d6.models.equipment import MELEE_SKILLS, Armour, Metres, Weapon
from rulesets.d6.rules.codes import DIE, format_code, parse_bonus

MAX_OWN_DICE = 30
MAX_ZONES = 4

_STRENGTH = re.compile(r"\s*str(?:ength)?\b\.?\s*", re.IGNORECASE)


def _bounded_code(text: str) -> str:
    pips = parse_bonus(text)
    if pips > MAX_OWN_DICE * DIE:
        raise BadInput(f"{format_code(pips)} is too many dice. The limit is {MAX_OWN_DICE}D.")
    return format_code(pips)


def _penalty_code(text: str) -> str:
    """A penalty is taken off whether or not it is typed with its minus."""
    return _bounded_code(re.sub(r"^\s*[-−–]", "+", text))


OwnCode = Annotated[str, AfterValidator(_bounded_code)]


class OwnWeapon(Weapon):
    damage: OwnCode = Field(
        default="4D", min_length=1, title="Damage", description="Such as 5D+1 or STR+2D."
    )
    blast_damage: tuple[OwnCode, ...] = Field(
        default=(),
        max_length=MAX_ZONES,
        title="Blast damage, from the centre",
        description="Where there is any, it is rolled in place of the damage.",
    )
    blast_radius: tuple[Metres, ...] = Field(
        default=(), max_length=MAX_ZONES, title="Blast radii in metres"
    )

    @model_validator(mode="before")
    @classmethod
    def _strength_in_damage(cls, values: Any) -> Any:
        typed = values.get("damage") if isinstance(values, dict) else None
        if isinstance(typed, str) and (found := _STRENGTH.match(typed)):
            return values | {"damage": typed[found.end() :] or "0D", "adds_strength": True}
        return values

    @property
    def is_ranged(self) -> bool:
        """A gun that the catalogue lacks is fired even if nobody has typed its ranges."""
        is_unlisted = self.key.partition("~")[0] == OWN
        is_a_gun = self.skill not in MELEE_SKILLS and not self.adds_strength
        return bool(self.long) or (is_unlisted and is_a_gun)


class OwnArmour(Armour):
    physical: OwnCode = Field(
        default="1D", title="Against physical damage", description="Such as +2D, or +1 for a pip."
    )
    energy: OwnCode = Field(default="0D+1", title="Against energy damage")
    penalty: Annotated[str, AfterValidator(_penalty_code)] = Field(
        default="0D",
        title="Penalty",
        description="Such as −1D. By itself, it is on Dexterity.",
    )

    @model_validator(mode="before")
    @classmethod
    def _penalty_on_dexterity(cls, values: Any) -> Any:
        """A penalty that is on no attribute would count for nothing."""
        if not isinstance(values, dict) or values.get("hampers"):
            return values
        with suppress(BadInput):  # the field's own check reports it
            if parse_bonus(_penalty_code(str(values.get("penalty", "")))):
                return values | {"hampers": ("dexterity",)}
        return values

"""The situations that a player can switch on, and what a typed modifier can apply to."""

from dataclasses import dataclass

from rulesets.d6.models import SpeciesTrait
from rulesets.d6.play.in_play import InPlay


@dataclass(frozen=True)
class Situation:
    key: str
    name: str
    summary: str


# What an ally's powers do to this character.
FROM_ALLIES = (
    Situation("inspired", "Inspired", "+1D to every roll, from an ally's Inspire."),
    Situation("pain-eased", "Pain eased", "No wound or stun penalty, from an ally's Control Pain."),
    Situation(
        "healing-hastened", "Healing hastened", "+2 to healing rolls, from Accelerate Healing."
    ),
)
# A modifier may also apply to any trait that can be rolled.
MODIFIER_TARGETS = {"": "Every action", "damage": "Damage", "resist": "Resisting damage"}


def has_switch(trait: SpeciesTrait) -> bool:
    """A species trait that changes no dice is only a reminder."""
    return bool(trait.pips or trait.brawling_damage)


def situations(in_play: InPlay) -> list[Situation]:
    """The situations that this character can switch on."""
    own = [trait for trait in in_play.species_traits if has_switch(trait)]
    return [*(Situation(trait.id, trait.name, trait.summary) for trait in own), *FROM_ALLIES]

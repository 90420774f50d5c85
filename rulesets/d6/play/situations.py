"""The situations that a player can switch on, and what a typed modifier can apply to."""

from rulesets.d6.play.in_play import InPlay

# What an ally's powers do to this character: key, name and effect.
FROM_ALLIES = (
    ("inspired", "Inspired", "+1D to every roll, from an ally's Inspire."),
    ("pain-eased", "Pain eased", "No wound or stun penalty, from an ally's Control Pain."),
    ("healing-hastened", "Healing hastened", "+2 to healing rolls, from Accelerate Healing."),
)
MODIFIER_TARGETS = (("", "Every action"), ("damage", "Damage"), ("resist", "Resisting damage"))


def situations(in_play: InPlay) -> list[tuple[str, str, str]]:
    """The switches that this character can throw, as key, name and effect."""
    own = [t for t in in_play.species_traits if t.pips or t.brawling_damage]
    return [*((trait.id, trait.name, trait.summary) for trait in own), *FROM_ALLIES]

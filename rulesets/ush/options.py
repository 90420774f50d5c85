"""House rules. The game's own prices are lost, so every one here is Holosheet's default."""

from typing import Any, Literal

from pydantic import Field

from rulesets.core import Build, Options
from rulesets.core.content import number


def _price(default: int, title: str, each: str = "Times the new rank, for each rank.") -> Any:
    description = f"{each} Holosheet's own default is {default}."
    return number(f"XP for {title}", default, high=100, about=description)


class UshOptions(Options):
    era: Literal["prequel", "original", "any"] = Field(
        default="prequel", title="Era", description="Decides which ships a character may own."
    )
    star_rule: Literal["extra-dice", "fewer-successes"] = Field(
        default="extra-dice",
        title="Weapons with a * rating",
        description="Against mooks they add dice, or by the earlier rule need one success fewer.",
    )
    star_dice: int = number(
        "Dice that a * adds",
        3,
        high=10,
        about="The game gives no number. Holosheet's own default is 3.",
    )
    merit_picks: int = number(
        "Merit picks", 3, high=20, about="For a new character. Holosheet's own default is 3."
    )
    renegade_merit_picks: int = number(
        "Merit picks for a Renegade",
        4,
        high=20,
        about="In place of the usual number. Holosheet's own default is 4.",
    )
    starting_xp: int = number("Starting XP", 0, high=10_000, about="To spend once in play.")
    xp_attribute: int = _price(4, "an attribute")
    xp_willpower: int = _price(4, "Willpower")
    xp_defence: int = _price(10, "Defence")
    xp_fortune: int = _price(3, "Fortune")
    xp_force_power: int = _price(3, "Force Power")
    xp_force_attack: int = _price(2, "Force Attack")
    xp_force_defence: int = _price(6, "Force Defence")
    xp_lightsabre: int = _price(2, "the Lightsabre pool")
    xp_skill: int = _price(2, "a skill")
    xp_blade_schtick: int = _price(10, "a blade schtick", "For each.")
    xp_schtick: int = _price(6, "any other schtick", "For each.")
    xp_power: int = _price(5, "a Force power", "Once to learn it, and again to master it.")


def options_of(build: Build) -> UshOptions:
    return build.rules.options_as(UshOptions)

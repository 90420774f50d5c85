"""House rules."""

from typing import Any, Literal

from pydantic import Field

from rulesets.core import Build, Options

ForceSystem = Literal["attribute", "classic", "tafs"]


def _number(default: int, low: int, high: int, title: str, description: str) -> Any:
    return Field(default=default, ge=low, le=high, title=title, description=description)


class D6Options(Options):
    force_system: ForceSystem = Field(
        default="attribute",
        title="Force system",
        description="Attribute: one Force attribute, with powers as skills. Classic: Control, "
        "Sense and Alter. TAFS: Fortitude and Grace, with classic still open to others.",
    )
    wild_one: Literal["count", "drop"] = Field(
        default="count",
        title="A 1 on the wild die",
        description="Count it and flag a complication, or drop it with the highest other die.",
    )
    one_pip_per_session: bool = Field(
        default=True,
        title="One pip a session",
        description="A trait may rise only one step between two game sessions.",
    )
    attribute_dice: int = _number(
        6, 0, 30, "Extra attribute dice", "What a new character adds to the species' dice."
    )
    skill_dice: int = _number(7, 0, 100, "Skill dice", "A new character's budget for skills.")
    skill_cap_dice: int = _number(
        2, 1, 10, "Starting skill limit", "The most dice a new character may put in one skill."
    )
    specializations: int = _number(
        3, 0, 20, "Starting specializations", "The most that a new character may have."
    )
    tafs_cap_dice: int = _number(
        2, 1, 10, "Starting Fortitude and Grace", "The most dice in each for a new character."
    )
    starting_cp: int = _number(5, 0, 1000, "Starting Character Points", "For a new character.")
    starting_credits: int = _number(
        1000, 0, 1_000_000, "Starting credits", "For a character built without a template."
    )
    skill_cost_multiplier: int = _number(
        1, 1, 10, "Skill price", "A pip of a skill costs this many CP for each whole die."
    )
    advanced_cost_multiplier: int = _number(
        2, 1, 20, "Advanced skill price", "A pip costs this many CP for each whole die."
    )
    attribute_cost_multiplier: int = _number(
        10, 1, 100, "Attribute price", "A pip costs this many CP for each whole die."
    )
    force_cost_multiplier: int = _number(
        20, 1, 100, "Force attribute price", "A pip costs this many CP for each whole die."
    )
    power_cost_multiplier: int = _number(
        1, 1, 10, "Power price", "Under the Force attribute, CP a pip for each whole die."
    )
    tafs_cost_multiplier: int = _number(
        5, 1, 100, "Fortitude and Grace price", "A pip costs this many CP for each whole die."
    )
    awakening_cost: int = _number(
        20, 0, 500, "Awakening price", "CP for sensitivity, or a Force attribute's first die."
    )
    power_share_cost: int = _number(
        5, 0, 100, "Classic power price", "CP for each share that no new pip pays for."
    )
    ship_weapon_price: int = _number(
        1000,
        0,
        1_000_000,
        "Ship weapon value",
        "Credits for each die of damage. Improving a weapon costs a share of its value.",
    )


def options_of(build: Build) -> D6Options:
    return build.rules.options_as(D6Options)

"""The game's content: skills, extras, stunts and sample ships; and the two kinds of gear."""

from typing import Annotated, Literal

from pydantic import Field

from rulesets.core import Entry, Ref


class Skill(Entry):
    kind = "skill"
    brewable = True

    defends: bool = Field(default=False, title="Can be rolled to defend")
    reminder: str = Field(default="", max_length=300, title="Reminder shown on its rolls")


class Extra(Entry):
    kind = "extra"
    brewable = True

    track: str = Field(
        default="Stress",
        max_length=40,
        title="Name of its stress track",
        description="Leave it empty for an extra that takes no stress.",
    )
    lasting: bool = Field(default=False, title="Its stress stays when a scene ends")
    consequences: bool = Field(default=True, title="It has consequences of its own")
    example: str = Field(default="", max_length=60, title="An example of a name for one")


class ExtraSkill(Skill):
    kind = "extra-skill"

    extra: Annotated[str, Ref("extra")] = Field(min_length=1, title="Extra")
    sets_stress: bool = Field(default=False, title="Its rating sets the extra's stress boxes")
    rolled: bool = Field(default=True, title="Can be rolled")


class Stunt(Entry):
    kind = "stunt"
    brewable = True

    extra: Annotated[str, Ref("extra")] = Field(default="", title="Extra that it needs")
    repeatable: bool = Field(default=False, title="May be taken more than once")
    asks: str = Field(default="", max_length=60, title="What the player names on taking it")
    skills: Annotated[tuple[str, ...], Ref("skill")] = Field(default=(), title="Skills it concerns")
    extra_skills: Annotated[tuple[str, ...], Ref("extra-skill")] = Field(
        default=(), title="Extras' skills it concerns"
    )
    bonus: int = Field(
        default=0,
        ge=0,
        le=8,
        title="Bonus to the skills it concerns",
        description="At 0, the summary is shown on their rolls as a reminder.",
    )
    conditions: tuple[Annotated[str, Field(max_length=200)], ...] = Field(
        default=(),
        max_length=4,
        title="When the bonus applies",
        description="Each condition that is met gives the bonus once.",
    )
    guns_as_stress: bool = Field(default=False, title="A hit by a ship's guns can be stress")
    reminder: str = Field(
        default="",
        max_length=300,
        title="What is left to the GM",
        description="It is shown beside the stunt, and on rolls in place of the summary.",
    )


class SampleShip(Entry):
    """`ranks` are trait ids, since a ship may hold Guns several times."""

    kind = "sample-ship"

    ranks: dict[str, int]
    for_gms: bool = False


# The game lists no gear, so each item has its own numbers.


class Weapon(Entry):
    kind = "weapon"

    value: int = Field(
        default=1,
        ge=0,
        le=20,
        title="Weapon value",
        description="It adds to the shifts of a hit. Most weapons have 1 to 4.",
    )
    attack: Literal["ranged", "close", "lightsaber"] = Field(
        default="ranged",
        title="Kind of attack",
        description="Ranged rolls Shoot, Close rolls Fight, and the trained roll Lightsaber.",
    )


class Armour(Entry):
    kind = "armour"

    value: int = Field(
        default=1,
        ge=0,
        le=20,
        title="Armor value",
        description="It comes off the shifts of a physical hit. Most armour has 1 to 4.",
    )

"""What several kinds of content share: the conditions that they inflict, and the GM's part."""

from typing import Annotated, Literal

from pydantic import Field

ConditionKind = Literal[
    "staggered",
    "immobilized",
    "disoriented",
    "burning",
    "prone",
    "exposed",
    "disarmed",
    "distracted",
    "hobbled",
    "berated",
    "inspired",
]
Inflicted = Literal["nothing", ConditionKind]

LeftToGM = Annotated[
    str,
    Field(
        max_length=200,
        title="Left to the GM",
        description="The part of it that no sheet applies, in a few words.",
    ),
]
NotApplied = Annotated[
    str,
    Field(
        max_length=200,
        title="Not yet applied",
        description="A part that needs no judgement, but that is still worked out by hand.",
    ),
]

"""The attributes, skills and powers of the three Force systems."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from rulesets.core import Entry, Ref

CLASSIC_SKILLS = ("control", "sense", "alter")


class ForceAttribute(Entry):
    kind = "force-attribute"

    system: Literal["attribute", "tafs"]


class ForceSkill(Entry):
    """A TAFS skill has an `attribute`; Control, Sense and Alter stand alone."""

    kind = "force-skill"

    attribute: Annotated[str, Ref("force-attribute")] = ""


class Power(Entry):
    """A power under the Force attribute."""

    kind = "power"
    brewable = True

    needs: Annotated[tuple[str, ...], Ref("power")] = Field(default=(), title="Needs, each at 3D")
    kept_up: bool = Field(default=True, title="May be kept up")


class ExpandedPower(Entry):
    """Comes free when `power` is trained and totals 3D."""

    kind = "expanded-power"
    brewable = True

    power: Annotated[str, Ref("power")] = Field(min_length=1, title="Base power")


class ClassicPower(Entry):
    """A power under classic and TAFS."""

    kind = "classic-power"
    brewable = True

    skills: Annotated[tuple[str, ...], Ref("force-skill")] = Field(
        min_length=1, title="Force skills (Control, Sense, Alter)"
    )
    needs: Annotated[tuple[str, ...], Ref("classic-power")] = Field(default=(), title="Needs")
    kept_up: bool = Field(default=False, title="May be kept up")
    dark: bool = Field(default=False, title="Earns a Dark Side Point")
    becomes: Annotated[str, Ref("power")] = Field(
        default="", title="Its match under the Force attribute"
    )

    @field_validator("skills")
    @classmethod
    def _classic_only(cls, skills: tuple[str, ...]) -> tuple[str, ...]:
        if not set(skills) <= set(CLASSIC_SKILLS):
            raise ValueError("choose from Control, Sense and Alter")
        return tuple(skill for skill in CLASSIC_SKILLS if skill in skills)

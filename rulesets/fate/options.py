"""The house rules that a campaign may set."""

from typing import Literal

from pydantic import Field

from rulesets.core import Build, Options


class FateOptions(Options):
    extra_shape: Literal["columns", "strict"] = Field(
        default="columns",
        title="Shape of an extra's skills",
        description="Columns: a rating holds no more skills than the one below it. "
        "Strict: it must hold fewer.",
    )


def options_of(build: Build) -> FateOptions:
    return build.rules.options_as(FateOptions)

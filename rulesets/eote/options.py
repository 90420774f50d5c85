"""The house rules that a GM may set."""

from rulesets.core import Build, Options
from rulesets.core.content import number


class HouseRules(Options):
    party_size: int = number(
        "Players in the party",
        4,
        high=12,
        low=1,
        about="Sets starting Obligation: 20 for two, 15 for three, 10 for four or five, "
        "and 5 for more.",
    )
    starting_credits: int = number(
        "Starting credits",
        500,
        high=1_000_000,
        about="What a new character has for gear, before any Obligation is traded.",
    )
    obligation_limit: int = number(
        "Obligation that stops XP spending",
        100,
        high=1000,
        about="Nobody may spend XP while the party's total is over this. 0 means no limit.",
    )


def options_of(build: Build) -> HouseRules:
    return build.rules.options_as(HouseRules)

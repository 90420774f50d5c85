"""Putting a skill in a place of the pyramid, or of a group's columns.

The field `place:<group>` takes `<rating> <skill there, if any>:<choice>`. A choice is a skill,
`-out` or `-back`, and a skill is written as `skill_key` gives it.
"""

from rulesets.core import BadInput, Build
from rulesets.core.choices import Bench
from rulesets.core.text import integer
from rulesets.core.traits import split
from rulesets.fate.rules import traits

TOP_RATING = 12  # the highest that has places
OUT = "-out"  # empties the place
BACK = "-back"  # undoes what an advance has done to the group


def skill_key(trait: str) -> str:
    """A skill's key, with a space before a further gun's number."""
    _, key, detail = split(trait)
    return f"{key} {detail}".strip()


def placed(bench: Bench, group: str, value: str) -> Build:
    """The build with a skill put in a place. The skill that was there takes its old rating."""
    build = bench.build
    place, _, choice = value.rpartition(":")
    written, _, there = place.partition(" ")
    rating = integer(written, 1, TOP_RATING, "A rating")
    skills = {skill_key(trait): trait for trait in traits.skills_on_offer(build, group)}
    if choice == BACK and bench.advancing:
        return build.with_ranks({trait: bench.owned(trait) for trait in skills.values()})
    if choice != OUT and choice not in skills:
        raise BadInput("That skill is not on this page any more. Reload to see the latest.")
    changes = {}
    if choice != OUT:
        changes[skills[choice]] = rating
    if there in skills and there != choice and build.rank(skills[there]) == rating:
        changes[skills[there]] = build.rank(skills.get(choice, ""))
    return build.with_ranks(changes)

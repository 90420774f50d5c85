"""Rolls that take one tap: any skill or typed rating against Fair, and a GM's call for a roll."""

import re
from collections.abc import Sequence

from rulesets.core import Build
from rulesets.core.play import Rolled, Scene, read_state
from rulesets.core.quick_rolls import QuickRoll, QuickRolls, Rollable
from rulesets.core.stat_lines import Field
from rulesets.fate.play import checks
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import RATING, state_of
from rulesets.fate.rules import ladder, traits

_TYPED = re.compile(r"(?:4df)?([+-]?[0-9]{1,2})?")


class FateRolls(QuickRolls):
    search_hint = "a skill, or a rating such as +3"
    difficulty = Field(
        "difficulty",
        "Difficulty",
        value=ladder.FAIR,
        options=tuple((n, ladder.rated(n)) for n in range(ladder.LOWEST, ladder.HIGHEST + 1)),
    )

    def rollables(self, scene: Scene) -> Sequence[Rollable]:
        build = scene.build
        found = []
        for skill in sorted(checks.every_rollable(build), key=build.rank, reverse=True):
            label = checks.label_of(build, skill)
            found.append(Rollable(skill, label, _group(build, skill), label))
        return found

    def quick(self, scene: Scene, key: str) -> QuickRoll:
        return _of_skill(scene.build, key, ladder.FAIR)

    def against(self, scene: Scene) -> str:
        return f"against {ladder.rated(ladder.FAIR)}"

    def typed(self, scene: Scene, text: str) -> QuickRoll | None:
        packed = "".join(text.lower().replace("−", "-").split())
        match = _TYPED.fullmatch(packed)
        if not packed or match is None:
            return None
        rating = int(match[1] or 0)
        if abs(rating) > RATING:
            return None
        return _quick(checks.of_rating(rating), ladder.FAIR, rating=rating)

    def called(self, scene: Scene, skill: str, difficulty: int) -> QuickRoll | None:
        if skill not in checks.every_rollable(scene.build):
            return None
        return _of_skill(scene.build, skill, difficulty)

    def succeeded(self, roll: Rolled) -> bool | None:
        shifts = read_state(Check, roll.data).shifts
        return shifts > 0 if shifts else None


def _group(build: Build, skill: str) -> str:
    extra = traits.extra_of(build, skill)
    if extra == traits.OWN:
        return "Skill"
    return "Force" if extra == traits.FORCE else "Extra"


def _of_skill(build: Build, skill: str, against: int) -> QuickRoll:
    return _quick(checks.plain(build, state_of(build), skill), against, skill=skill)


def _quick(check: Check, against: int, **fields: str | int) -> QuickRoll:
    return QuickRoll(
        name=check.label,
        pool=check.pool,
        action="quick-roll",
        fields={**fields, "against": against},
        chance=check.but(against=against).odds.success,
    )

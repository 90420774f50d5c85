"""The work that one history may ask for. It is counted, so a file fares alike on every machine."""

from collections.abc import Hashable

from rulesets.core.build import Build, Changes
from rulesets.core.errors import BadInput
from rulesets.core.problems import Problem
from rulesets.core.review import standing_problems
from rulesets.core.traits import MAX_TRAITS

MAX_HELD = 2 * MAX_TRAITS
MAX_CARRIED = 2_000_000
MAX_CHECKS = 50_000
_FOR_A_SHEET = 15  # the checks that a character with no traits takes
_FOR_A_PROBLEM = 4
_FIX_A_CHECK = 5  # the characters in a problem's fix, which may be a long path of traits
_REMEMBERED_A_CHECK = 40
_MOST_STEPS_PRICED = 100


class Effort:
    """Counts the traits that steps carry along, and the checks that judging them takes."""

    def __init__(self, checks: int = MAX_CHECKS) -> None:
        self.carried = 0
        self.checks_left = checks
        self._judged: dict[Hashable, list[Problem]] = {}

    def carry(self, count: int) -> None:
        self.carried += count
        if self.carried > MAX_CARRIED:
            raise BadInput(
                "This history is too long for a character with so many traits. Its steps, times "
                f"the traits held at each, are over the limit of {MAX_CARRIED:,}."
            )

    def carry_traits(self, build: Build) -> None:
        if _held(build) > MAX_HELD:
            raise BadInput(f"A history may give a character at most {MAX_HELD:,} traits.")
        self.carry(_held(build))

    @property
    def can_judge(self) -> bool:
        return self.checks_left > 0

    def require_checks(self) -> None:
        if not self.can_judge:
            raise BadInput(
                f"Judging this history takes more than the limit of {MAX_CHECKS:,} checks. Each "
                'undo, and each advance without "paid", checks every trait held.'
            )

    def count_review(self, build: Build) -> None:
        self.checks_left -= _FOR_A_SHEET + _held(build)

    def count_pricing(self, build: Build, changes: Changes) -> None:
        self.count_review(build)
        for trait, rank in changes.items():
            self.checks_left -= min(abs(rank - build.rank(trait)), _MOST_STEPS_PRICED)

    def judge(self, build: Build) -> list[Problem]:
        """`standing_problems`, found once for each state that the character passes through."""
        state = (
            build.rules.options,
            tuple(build.traits.items()),
            tuple(build.unknown),
            frozenset(build.past.awards.items()),
        )
        found = self._judged.get(state)
        if found is None:
            found = standing_problems(build)
            self._judged[state] = found
            self.count_review(build)
            self.checks_left -= sum(map(_checks_for, found))
        else:
            self.checks_left -= (_held(build) + _FOR_A_PROBLEM * len(found)) // _REMEMBERED_A_CHECK
        return found


def _checks_for(problem: Problem) -> int:
    return _FOR_A_PROBLEM + (len(problem.fix.value) // _FIX_A_CHECK if problem.fix else 0)


def _held(build: Build) -> int:
    return len(build.traits) + len(build.unknown)

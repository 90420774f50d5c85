"""What the builder offers. In an advance, that is only what the milestones allow."""

from rulesets.core.choices import Bench
from rulesets.fate.rules.advancement import CHANGES, POINTS


def may_change(bench: Bench) -> bool:
    return bench.base is None or bench.base.balances.get(CHANGES, 0) > 0


def may_raise(bench: Bench) -> bool:
    return bench.base is None or bench.base.balances.get(POINTS, 0) > 0


def is_new(bench: Bench, trait: str) -> bool:
    """Whether a trait is not yet paid for, so that all about it is still open."""
    return not bench.owned(trait)

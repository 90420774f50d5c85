"""What the builder offers. In an advance, that is only what the milestones allow."""

from rulesets.core.choices import Bench
from rulesets.fate.rules import traits
from rulesets.fate.rules.advancement import CHANGES, POINTS


def may_change(bench: Bench) -> bool:
    """Whether skills may be swapped, and stunts and aspects changed."""
    return bench.base is None or bench.base.balances.get(CHANGES, 0) > 0


def may_raise(bench: Bench) -> bool:
    """Whether skills may be raised."""
    return bench.base is None or bench.base.balances.get(POINTS, 0) > 0


def is_new(bench: Bench, trait: str) -> bool:
    """Whether a trait is not yet paid for, so that all about it is still open."""
    return not bench.owned(trait)


def owned_aspects(bench: Bench, slot: str) -> list[str]:
    """The aspects that a slot held before this advance. They can be renamed, but not dropped."""
    if bench.base is None:
        return []
    return traits.aspects(bench.base, slot)

"""Where each power sits in the tree. It is worked out, so that homebrew finds a place too."""

from collections.abc import Sequence
from statistics import fmean

from rulesets.ush.models import Power

COLUMNS = 5


def tiers(powers: Sequence[Power]) -> list[list[Power]]:
    """Each power below all that it requires. Any that require each other come last."""
    waiting, found = list(powers), []
    while waiting:
        keys = {power.key for power in waiting}
        tier = [power for power in waiting if keys.isdisjoint(power.requires)] or waiting
        found.append(tier)
        waiting = [power for power in waiting if power not in tier]
    return found


def places(rows: Sequence[Sequence[Power]]) -> dict[str, int]:
    """The centre of each power, in half columns from the left. A tier too wide to fit gets none."""
    found: dict[str, int] = {}
    for depth, tier in enumerate(rows):
        if len(tier) > COLUMNS:
            continue
        if depth:
            above = {p.key: [found[key] for key in p.requires if key in found] for p in tier}
            wanted = {key: fmean(centres or [COLUMNS]) for key, centres in above.items()}
        else:
            wanted = _over_their_children(tier, rows[1] if len(rows) > 1 else ())
        found |= _spread(wanted)
    return found


def _over_their_children(roots: Sequence[Power], below: Sequence[Power]) -> dict[str, float]:
    widths = [max(sum(root.key in power.requires for power in below), 1) for root in roots]
    left, wanted = COLUMNS - sum(widths), {}
    for root, width in zip(roots, widths, strict=True):
        wanted[root.key] = float(left + width)
        left += 2 * width
    return wanted


def _spread(wanted: dict[str, float]) -> dict[str, int]:
    """As near as may be to where they want, a column apart: crowded runs share the move."""
    keys = sorted(wanted, key=wanted.__getitem__)
    runs: list[list[float]] = []
    for n, key in enumerate(keys):
        runs.append([wanted[key] - 2 * n])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    last = 2 * (COLUMNS - len(keys)) + 1
    starts = [min(max(round(fmean(run)), 1), last) for run in runs for _ in run]
    return {key: start + 2 * n for n, (key, start) in enumerate(zip(keys, starts, strict=True))}

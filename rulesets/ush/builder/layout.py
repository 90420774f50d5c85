"""Where each power sits in the tree. It is worked out, so that homebrew finds a place too."""

from collections.abc import Sequence
from statistics import fmean

from rulesets.ush.models import Power

COLUMNS = 5


def tiers(powers: Sequence[Power]) -> list[list[Power]]:
    """The powers in rows, each below all that it requires. Any that require each other are last."""
    rows = []
    waiting = list(powers)
    while waiting:
        keys = {power.key for power in waiting}
        tier = [power for power in waiting if keys.isdisjoint(power.requires)] or waiting
        rows.append(tier)
        waiting = [power for power in waiting if power not in tier]
    return rows


def places(rows: Sequence[Sequence[Power]]) -> dict[str, int]:
    """The centre of each power, in half columns from the left. A tier too wide to fit gets none."""
    found: dict[str, int] = {}
    for depth, tier in enumerate(rows):
        if len(tier) > COLUMNS:
            continue
        if depth == 0:
            wanted = _over_their_children(tier, rows[1] if len(rows) > 1 else ())
        else:
            wanted = _under_their_parents(tier, found)
        found |= _spread(wanted)
    return found


def _under_their_parents(tier: Sequence[Power], placed: dict[str, int]) -> dict[str, float]:
    """Midway between a power's requirements, or in the middle if none of them has a place."""
    wanted = {}
    for power in tier:
        centres = [placed[key] for key in power.requires if key in placed]
        wanted[power.key] = fmean(centres or [COLUMNS])
    return wanted


def _over_their_children(roots: Sequence[Power], below: Sequence[Power]) -> dict[str, float]:
    """Each root is centred in a span that has a column for each power that requires it."""
    widths = []
    for root in roots:
        children = sum(root.key in power.requires for power in below)
        widths.append(max(children, 1))
    wanted = {}
    left = COLUMNS - sum(widths)
    for root, width in zip(roots, widths, strict=True):
        wanted[root.key] = float(left + width)
        left += 2 * width
    return wanted


def _spread(wanted: dict[str, float]) -> dict[str, int]:
    """Places at least a column apart, and as near as possible to the wanted ones.

    Each power asks for the start of the row that would put it where it wants to be.
    Neighbours that would overlap form a run, which starts at the mean of what they ask.
    """
    keys = sorted(wanted, key=wanted.__getitem__)
    runs: list[list[float]] = []
    for n, key in enumerate(keys):
        runs.append([wanted[key] - 2 * n])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            crowded = runs.pop()
            runs[-1].extend(crowded)
    last_start = 2 * (COLUMNS - len(keys)) + 1
    starts: list[int] = []
    for run in runs:
        start = min(max(round(fmean(run)), 1), last_start)
        starts.extend(start for _ in run)
    return {key: starts[n] + 2 * n for n, key in enumerate(keys)}

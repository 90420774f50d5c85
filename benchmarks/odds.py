"""The joint odds of 21 narrative dice, against icepool."""

import statistics
import time
from collections.abc import Iterator
from typing import Any

import icepool

from benchmarks.rows import Row
from rulesets.eote.rules.dice import FACES, Net, Pool
from rulesets.eote.rules.odds import odds

POOL = "yyyyyyggbbbbrrrrppkkk"


def _die(colour: str) -> Any:
    nets = map(Net.of, FACES[colour])
    return icepool.Die(
        [icepool.Vector((n.successes, n.advantage, n.triumph, n.despair)) for n in nets]
    )


def narrative_dice() -> Iterator[Row]:
    """Both give the chances of success, advantage, threat, triumph and despair."""
    ours = []
    for _ in range(21):
        odds.cache_clear()
        start = time.perf_counter()
        success = odds(Pool.parse(POOL)).success
        ours.append(time.perf_counter() - start)
    start = time.perf_counter()
    first, *rest = (POOL.count(colour) @ _die(colour) for colour in dict.fromkeys(POOL))
    theirs = sum(rest, first).marginals[0].probability(">", 0)
    seconds = time.perf_counter() - start
    assert abs(float(theirs) - success) < 1e-9
    ratio = seconds / statistics.median(ours)
    yield Row("eote: odds of 21 dice, x faster than icepool", ratio, 500, at_least=True)

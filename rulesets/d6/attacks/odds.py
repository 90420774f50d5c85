"""Exact chances of one roll against another."""

from functools import lru_cache

from rulesets.d6.play.pool import Pool
from rulesets.d6.rules.dice import chance

Dice = tuple[int, int]  # a pool's pips, and what is added to its total

_NEGLIGIBLE = 1e-15  # the wild die has no highest total, so sums stop at what a float cannot hold


def thrown(pool: Pool, added: int = 0) -> Dice:
    return pool.pips, pool.flat + added


@lru_cache(maxsize=4096)
def gets_past(dice: Dice, lowest: int, answers: tuple[Dice, ...], wild_one: str) -> float:
    """The chance that a roll reaches `lowest`, and the best answer to it then fails to beat it."""
    found = 0.0
    for total, share in totals_of(*dice, wild_one):
        if total >= lowest:
            beaten = (chance(pips, total + 1 - flat, wild_one) for pips, flat in answers)
            found += share * (1 - max(beaten, default=0))
    return min(found, 1.0)


@lru_cache(maxsize=512)
def totals_of(pips: int, flat: int, wild_one: str) -> tuple[tuple[int, float], ...]:
    """Each total of a pool, with its chance."""
    found = []
    total = 0
    while (reached := chance(pips, total, wild_one)) > _NEGLIGIBLE:
        if (exactly := reached - chance(pips, total + 1, wild_one)) > 0:
            found.append((total + flat, exactly))
        total += 1
    return tuple(found)


@lru_cache(maxsize=1024)
def harms(damage: Dice, resistance: Dice, ward: Dice | None, wild_one: str) -> float:
    """The chance that damage is above any roll to ward it off, and at least that to resist it."""
    found = 0.0
    for total, share in totals_of(*damage, wild_one):
        warded = chance(ward[0], total - ward[1], wild_one) if ward else 0
        resisted = chance(resistance[0], total + 1 - resistance[1], wild_one)
        found += share * (1 - warded) * (1 - resisted)
    return min(found, 1.0)

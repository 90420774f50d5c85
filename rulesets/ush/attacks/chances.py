"""The exact chance that an attack hits or hurts, by settling every way that its dice can fall."""

from collections.abc import Callable

from rulesets.ush.attacks.arms import blow_of
from rulesets.ush.play.blows import Defender, Harm
from rulesets.ush.play.plans import Plan
from rulesets.ush.play.resolver import settle
from rulesets.ush.rules.odds import Fall, distribution, falls


def chance_to_hit(plan: Plan, defender: Defender) -> float:
    return _chance(plan, defender, lambda harm: harm.hit, lows=False)


def chance_to_hurt(plan: Plan, defender: Defender) -> float:
    """Armour always leaves 1 damage, so low dice matter only to someone who can also soak it."""
    bonuses = defender.bonuses
    reads_lows = bonuses.on("armour-on-one") or bonuses.on("armour-per-low")
    lows = bool(reads_lows and bonuses.on("soak"))
    return _chance(plan, defender, lambda harm: harm.hurts, lows=lows)


def _chance(plan: Plan, defender: Defender, counts: Callable[[Harm], bool], *, lows: bool) -> float:
    if lows or defender.bonuses.on("ignore-fives"):
        chances = falls(plan.throw, lows=lows)
    else:
        chances = {Fall(hits): chance for hits, chance in enumerate(distribution(plan.throw))}
    blow = blow_of(plan)
    total = 0.0
    for fall, chance in chances.items():
        if counts(settle(blow.fallen(fall.successes, fall.faces), defender)):
            total += chance
    return min(total, 1.0)

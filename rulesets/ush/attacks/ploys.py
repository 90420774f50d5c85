"""What someone may do with a turn besides striking a blow."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rulesets.core.attacks import Attack, Bout, Offer, Question, Result, Taken
from rulesets.ush.attacks import covering, dissipating, ends, escapes, grips
from rulesets.ush.attacks.ends import Options


@dataclass(frozen=True)
class Ploy:
    """`offers` are none unless the attacker has the ploy, and `declare` pays for one."""

    offers: Callable[[Bout, Options], list[Offer]]
    declare: Callable[[Bout, Offer, Options], Taken]
    result: Callable[[Bout, Attack], Question | Result]
    hurts: bool = False


_PLOYS: Mapping[str, Ploy] = {
    covering.COVER: Ploy(covering.offers, covering.declare, covering.result),
    dissipating.DISSIPATE: Ploy(dissipating.offers, dissipating.declare, dissipating.result),
    grips.HOLD: Ploy(grips.offers, grips.declare, grips.result, hurts=True),
    escapes.ESCAPE: Ploy(escapes.offers, escapes.declare, escapes.result),
}


def named(key: str) -> Ploy | None:
    """The ploy that makes the offer with this key."""
    return _PLOYS.get(key.partition(":")[0])


def offers(bout: Bout, options: Options) -> list[Offer]:
    if bout.aboard or ends.is_ship(bout.attacker) or ends.is_ship(bout.target):
        return []
    return [offer for ploy in _PLOYS.values() for offer in ploy.offers(bout, options)]

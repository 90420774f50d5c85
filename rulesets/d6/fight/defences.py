"""What a defender may do about an attack, the best first, and the exact chances that follow."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from rulesets.d6.fight.defenders import Defender, Reaction, StatLineDefender
from rulesets.d6.fight.threats import Threat
from rulesets.d6.play.pools import Pool
from rulesets.d6.rules.dice import chance

_NEGLIGIBLE = 1e-15  # the wild die has no highest total, so sums stop at what a float cannot hold


@dataclass(frozen=True)
class Defences:
    """A defender's answers to one threat. In each list, None is to stand and take it.

    With no `defender`, the threat's typed numbers answer. An attack that `is_late` was made in an
    earlier round, which this round's reactions do not reach.
    """

    defender: Defender | None
    threat: Threat
    wild_one: str
    is_late: bool = False

    @cached_property
    def reactions(self) -> list[Reaction]:
        """One that holds leaves no other choice."""
        if self.defender is None or not self.defender.reactor:
            return []
        offered = self.defender.reactions(self.threat)
        if self.is_late:
            return [Reaction(one.key, one.pool) for one in offered]
        if held := [one for one in offered if one.held is not None]:
            return [max(held, key=lambda one: one.held or 0)]
        return list(offered)

    def ranked(self, total: int) -> list[Reaction | None]:
        """A sheet sees the attack's total first. A stat line goes by the difficulty alone."""
        reactions = self.reactions
        if not reactions:
            return [None]
        if reactions[0].held is not None:
            return [reactions[0]]
        if isinstance(self.defender, StatLineDefender):
            if self._beats(reactions[0].pool, self.threat.difficulty) > 0.5:
                return [reactions[0], None]
            return [None, reactions[0]]
        if self.miss_chance(None, total):
            return [None]
        return sorted([None, *reactions], key=lambda one: -self.miss_chance(one, total))

    def miss_chance(self, reaction: Reaction | None, total: int) -> float:
        """The chance that an attack which rolled this total misses."""
        threat = self.threat
        if reaction is None:
            return float(total < threat.against(threat.defence_total).difficulty)
        if reaction.held is not None:
            return float(total < threat.against(reaction.held).difficulty)
        return self._beats(reaction.pool, total - threat.cover)

    def hit_chance(self, attack: Pool) -> float:
        """If the defender takes the first choice, whatever the attack rolls."""
        totals = _totals(attack.pips, attack.flat, self.wild_one)
        hits = sum(p * (1 - self.miss_chance(self.ranked(t)[0], t)) for t, p in totals)
        return min(hits, 1.0)

    def harm_chance(self) -> float:
        """The chance that a hit's damage is at least the roll to resist it."""
        damage = self.threat.damage
        if damage is None or self.defender is None:
            return 0.0
        resistance = self.defender.resistance(self.threat)
        totals = _totals(damage.pips, damage.flat, self.wild_one)
        return min(sum(p * (1 - self._beats(resistance, total)) for total, p in totals), 1.0)

    def _beats(self, pool: Pool, total: int) -> float:
        return chance(pool.pips, total + 1 - pool.flat, self.wild_one)


@lru_cache(maxsize=512)
def _totals(pips: int, flat: int, wild_one: str) -> tuple[tuple[int, float], ...]:
    """Each total of a pool, with its chance."""
    found = []
    total = 0
    while (reached := chance(pips, total, wild_one)) > _NEGLIGIBLE:
        if (exactly := reached - chance(pips, total + 1, wild_one)) > 0:
            found.append((total + flat, exactly))
        total += 1
    return tuple(found)

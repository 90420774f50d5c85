"""What a defender may do about an attack, the best first, and the exact chances that follow."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from rulesets.d6.attacks.defenders import Defender, Reaction, StatLineDefender
from rulesets.d6.attacks.threats import Threat
from rulesets.d6.play.pools import Pool
from rulesets.d6.rules.dice import chance

Dice = tuple[int, int]  # a pool's pips, and what is added to its total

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

    @property
    def is_blind(self) -> bool:
        """A sheet sees the attack's total before it chooses. Any other defender does not."""
        return self.defender is None or isinstance(self.defender, StatLineDefender)

    @cached_property
    def worth_rolling(self) -> list[Reaction]:
        """For a stat line, only a reaction that is more likely than not to beat the difficulty."""
        fresh = [one for one in self.reactions if one.held is None]
        if self.is_blind:
            return [one for one in fresh if self._beats(one.pool, self.threat.difficulty) > 0.5]
        return fresh

    @cached_property
    def needed(self) -> int:
        """What the attack must reach if no new reaction is rolled."""
        held = [one.held for one in self.reactions if one.held is not None]
        return self.threat.against(max(held, default=self.threat.defence_total)).difficulty

    def ranked(self, total: int) -> list[Reaction | None]:
        """The choices against an attack that rolled this total."""
        if any(one.held is not None for one in self.reactions):
            return [*self.reactions]
        if self.is_blind:
            return [*self.reactions, None] if self.worth_rolling else [None, *self.reactions]
        if total < self.needed:
            return [None]
        return sorted([None, *self.reactions], key=lambda one: -self.miss_chance(one, total))

    def miss_chance(self, reaction: Reaction | None, total: int) -> float:
        if reaction is None or reaction.held is not None:
            return float(total < self.needed)
        return self._beats(reaction.pool, total - self.threat.cover)

    def hit_chance(self, attack: Pool) -> float:
        """If the defender takes the first choice, whatever the attack rolls."""
        rolled = [(one.pool.pips, one.pool.flat + self.threat.cover) for one in self.worth_rolling]
        lowest = 0 if rolled and self.is_blind else self.needed
        return _gets_past((attack.pips, attack.flat), lowest, tuple(rolled), self.wild_one)

    def harm_chance(self) -> float:
        """The chance that a hit's damage is at least the roll to resist it."""
        damage = self.threat.damage
        if damage is None or self.defender is None:
            return 0.0
        pool = self.defender.resistance(self.threat)
        return _gets_past((damage.pips, damage.flat), 0, ((pool.pips, pool.flat),), self.wild_one)

    def _beats(self, pool: Pool, total: int) -> float:
        return chance(pool.pips, total + 1 - pool.flat, self.wild_one)


@lru_cache(maxsize=4096)
def _gets_past(dice: Dice, lowest: int, answers: tuple[Dice, ...], wild_one: str) -> float:
    """The chance that a roll reaches `lowest`, and the best answer to it then fails to beat it."""
    found = 0.0
    for total, share in _totals(*dice, wild_one):
        if total >= lowest:
            beaten = (chance(pips, total + 1 - flat, wild_one) for pips, flat in answers)
            found += share * (1 - max(beaten, default=0))
    return min(found, 1.0)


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

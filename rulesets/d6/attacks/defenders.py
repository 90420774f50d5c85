"""The target of an attack, whatever it is: how it may react, what it resists with, and its harm."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesets.core.attacks import Bout, Result, Row
from rulesets.core.encounter import Fight, Foe
from rulesets.d6.attacks import stat_lines
from rulesets.d6.attacks.crew import pilot_of
from rulesets.d6.attacks.threats import Threat
from rulesets.d6.play import harm
from rulesets.d6.play.attacks import can_parry_bolts, defence_pool, parries_of
from rulesets.d6.play.damage import dropped, resist_pool
from rulesets.d6.play.harm import Harm, Health
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Pool, cannot_act
from rulesets.d6.play.scales import against_larger, against_smaller
from rulesets.d6.play.vessels import Vessel, evade_pool, hull_pool


@dataclass(frozen=True)
class Reaction:
    """A dodge, parry or evasion. `held` is its total, if it was made earlier in the round."""

    key: str
    pool: Pool
    held: int | None = None


class Defender(ABC):
    """`who` is its id. `reactor` is the id of whoever reacts for it, if anyone can."""

    who: str
    reactor: str
    scale: int
    health: Health

    @abstractmethod
    def reactions(self, threat: Threat) -> Sequence[Reaction]: ...

    @abstractmethod
    def own_resistance(self, threat: Threat) -> Pool: ...

    @abstractmethod
    def suffer(self, taken: Harm, result: Result) -> Result:
        """The result, with what the harm changes."""

    def resistance(self, threat: Threat) -> Pool:
        return self.own_resistance(threat).plus(against_smaller(self.scale, threat.scale))


class CharacterDefender(Defender):
    def __init__(self, who: str, in_play: InPlay, tells: str) -> None:
        self.who = who
        self.in_play = in_play
        self.tells = tells
        self.reactor = "" if cannot_act(in_play) else who
        self.scale = 0
        self.health = harm.character_health(in_play.state)

    def reactions(self, threat: Threat) -> Sequence[Reaction]:
        skills = ["dodge"]
        if threat.melee:
            skills = parries_of(self.in_play)
        elif threat.bolt and can_parry_bolts(self.in_play):
            skills.append("lightsaber")
        found = []
        for skill in skills:
            pool = defence_pool(self.in_play.reacting(skill), skill)
            if skill == "dodge":
                pool = pool.plus(against_larger(self.scale, threat.scale))
            found.append(Reaction(skill, pool, self.in_play.state.reactions.get(skill)))
        return found

    def own_resistance(self, threat: Threat) -> Pool:
        return resist_pool(self.in_play, threat.kind)

    def suffer(self, taken: Harm, result: Result) -> Result:
        before = self.in_play.state
        after = harm.character_after(before, taken)
        rows = [
            Row(label="Powers", shown="Dropped", note=sentence, tells=self.tells)
            for sentence in dropped(before, after)
        ]
        return replace(result, states={self.who: after}, rows=[*result.rows, *rows])


class ShipDefender(Defender):
    def __init__(self, fight: Fight, vessel: Vessel) -> None:
        self.who = vessel.who
        self.fight = fight
        self.vessel = vessel
        self.reactor = ""
        if vessel.state.damage not in ("severe", "destroyed"):
            self.reactor = pilot_of(fight, vessel)
        self.scale = vessel.stats.scale_dice
        self.health = harm.ship_health(vessel)

    def reactions(self, threat: Threat) -> Sequence[Reaction]:
        pilot = InPlay.of(self.fight.builds[self.reactor])
        pool = evade_pool(pilot.reacting("evade"), self.vessel)
        pool = pool.plus(against_larger(self.scale, threat.scale))
        return [Reaction("evade", pool, pilot.state.reactions.get("evade"))]

    def own_resistance(self, threat: Threat) -> Pool:
        return hull_pool(self.vessel)

    def suffer(self, taken: Harm, result: Result) -> Result:
        after = harm.ship_after(self.vessel.state, taken)
        rows = list(result.rows)
        if taken.level is not None and after.damage != "destroyed":
            where = "Set it under Dice lost to damage"
            rows.append(Row(label="System hit", shown="The GM’s choice", note=where))
        return replace(result, states={self.who: after}, rows=rows)


class StatLineDefender(Defender):
    def __init__(self, foe: Foe) -> None:
        self.who = foe.id
        self.foe = foe
        self.reactor = "" if stat_lines.is_down(foe) else foe.id
        self.scale = foe["scale"]
        self.health = stat_lines.health_of(foe)

    def reactions(self, threat: Threat) -> Sequence[Reaction]:
        stat = "parry" if threat.melee and not self.health.is_ship else "dodge"
        pool = stat_lines.reaction_pool(self.foe, stat)
        if stat == "dodge":
            pool = pool.plus(against_larger(self.scale, threat.scale))
        return [Reaction(stat, pool, self.foe[stat_lines.REACTIONS[stat]] or None)]

    def own_resistance(self, threat: Threat) -> Pool:
        return stat_lines.resist_pool(self.foe, threat.kind)

    def suffer(self, taken: Harm, result: Result) -> Result:
        return replace(result, stats={self.who: stat_lines.stats_after(self.foe, taken)})


def defender_of(bout: Bout) -> Defender | None:
    """None for typed numbers."""
    target = bout.target
    if target.body is None:
        return None
    if isinstance(target.body, Foe):
        return StatLineDefender(target.body)
    if target.body.kind == "ship":
        return ShipDefender(bout.fight, Vessel.of(target.id, target.body))
    tells = target.id if target.side == "foes" else ""
    return CharacterDefender(target.id, InPlay.of(target.body), tells)

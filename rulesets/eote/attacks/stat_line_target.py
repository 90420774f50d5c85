"""A stat line, as what an attack lands on."""

from dataclasses import replace

from rulesets.core.attacks import Result
from rulesets.core.encounter import Fight, Foe, Rated
from rulesets.core.text import counted
from rulesets.eote.attacks.target import Aftermath, Reading, Target, ending
from rulesets.eote.encounter import criticals, lasting, stat_lines
from rulesets.eote.models.effects import ConditionKind
from rulesets.eote.models.people import Injury
from rulesets.eote.models.ships import ShipCritical
from rulesets.eote.play import ship_criticals
from rulesets.eote.play.hits import Harm
from rulesets.eote.play.roll_record import TargetKind
from rulesets.eote.play.state import PartyState
from rulesets.eote.rules.dice import HARDEST, DiceEffect, Pool, assemble

_KINDS: dict[str, TargetKind] = {"minions": "minions", "ship": "ship"}


class StatLineTarget(Target):
    def __init__(self, fight: Fight, foe: Foe, *, is_yet_to_act: bool = False) -> None:
        super().__init__(stat_lines.defender(fight.rules.content, foe))
        self.fight = fight
        self.foe = lasting.working_copy(foe)
        self.kind = _KINDS.get(foe.kind, "person")
        self._had_turn = lasting.has_had_turn(fight, foe) and not is_yet_to_act
        self._stood = stat_lines.still_standing(foe)
        self._party: PartyState | None = None

    def yet_to_act(self) -> list[str]:
        return [] if self._had_turn else [self.foe.id]

    def critical_parts(self) -> dict[str, int]:
        name = ship_criticals.EARLIER if self.kind == "ship" else "Unhealed critical injuries"
        return {name: 10 * self.foe["criticals"]}

    def leave_die(self, effect: DiceEffect, label: str) -> bool:
        lasting.leave_die(self.foe, effect)
        return True

    def inflict(self, kind: ConditionKind, rating: int = 1, damage: int = 0) -> str:
        if kind == "distracted" or (self.kind == "ship" and kind != "exposed"):
            return ""
        if kind == "disarmed":
            return ending(kind, 0) if lasting.disarm(self.foe) else ""
        rounds = lasting.inflict(self.foe, kind, rating, damage, had_turn=self._had_turn)
        return ending(kind, rounds)

    def take(self, harm: Harm) -> None:
        stat_lines.wound(self.foe, harm.wounds, harm.strain)

    def suffer(self, critical: Injury | ShipCritical | None) -> None:
        if critical is None:
            stat_lines.drop_minion(self.foe)
        else:
            self._party = criticals.suffer(self.fight, self.foe, critical, had_turn=self._had_turn)

    def aftermath(self) -> Aftermath:
        health = stat_lines.condition(self.foe).health
        standing = stat_lines.still_standing(self.foe)
        if not standing:
            return Aftermath(health, "out of the fight")
        if standing < self._stood:
            return Aftermath(health, f"{counted(self._stood - standing, 'minion')} down")
        return Aftermath(health)

    def piloting(self) -> Pool:
        return assemble(stat_lines.skill_dice(self.fight.rules.content, self.foe, "Piloting"))

    def slice(self, rounds: int) -> None:
        lasting.prolong(self.foe, "sliced", rounds)

    def disable_weapon(self) -> bool:
        if not lasting.disarm(self.foe):
            return False
        lasting.prolong(self.foe, "weapon_down", 1 + self._had_turn)
        return True

    def hold(self, difficulty: int) -> bool:
        if self.kind == "ship":
            lasting.prolong(self.foe, "held", min(difficulty, HARDEST))
        return self.kind == "ship"

    def jam(self, difficulty: int) -> None:
        lasting.prolong(self.foe, "jammed", difficulty)

    def reading(self) -> Reading:
        foe = self.foe
        return Reading(
            weapons=[self._described(weapon) for weapon in foe.arms],
            hull_limit=stat_lines.limit(foe, "threshold"),
            strain_limit=stat_lines.limit(foe, "strain_limit"),
            hull=foe["wounds"],
            strain=foe["strain"],
        )

    def _described(self, weapon: Rated) -> str:
        armed = self.foe.using(weapon)
        name = weapon.name if self.foe.weapons else "Its gun"
        critical = f"critical {armed['critical']}" if armed["critical"] else "no critical"
        return f"{name}: Damage {armed['damage']}, {critical}."

    def changed(self, result: Result) -> Result:
        stats = {**result.stats, self.foe.id: self.foe.stats}
        return replace(result, stats=stats, shared=self._party or result.shared)

"""What an attack can be aimed at: a character, a ship, a stat line or typed numbers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property

from rulesets.core import Build
from rulesets.core.attacks import Participant, Result
from rulesets.core.encounter import Fight, Foe
from rulesets.core.text import counted
from rulesets.eote.encounter import stat_lines
from rulesets.eote.models.people import Injury
from rulesets.eote.models.ships import Zone
from rulesets.eote.play import damage, defenders
from rulesets.eote.play.glances import character_glance, ship_glance
from rulesets.eote.play.hits import Defender, Harm
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import TargetKind
from rulesets.eote.play.state import Waiting
from rulesets.eote.rules.dice import DiceEffect


def in_play_of(fight: Fight, who: str) -> InPlay:
    """A sheet in the fight. An NPC and their own ships have each other, and not the party's."""
    scene = fight.scene(who)
    if who in fight.party:
        return InPlay(scene)
    pilot = fight.pilots.get(who, who)
    together = [pilot, *(ship for ship, owner in fight.pilots.items() if owner == pilot)]
    if len(together) > 1:
        others = {one: fight.builds[one] for one in together if one != who}
        scene = replace(scene, others=others)
    return InPlay(scene, at_the_helm=pilot)


@dataclass(frozen=True)
class Aftermath:
    """How a hit leaves its target. `event` is what anyone could see, such as a minion falling."""

    health: str
    event: str = ""


class Target(ABC):
    """A working copy of whatever is attacked."""

    kind: TargetKind

    @property
    @abstractmethod
    def defender(self) -> Defender: ...

    def critical_parts(self) -> dict[str, int]:
        """What it adds to the d100 of a critical injury, by name."""
        return {}

    def leave_die(self, effect: DiceEffect, label: str) -> bool:
        """Leave a die for its next check. Returns False if it makes no checks of its own."""
        return False

    @abstractmethod
    def take(self, harm: Harm, critical: bool, injury: Injury | None) -> Aftermath:
        """Suffer a hit. A critical on a ship or on minions has no `injury`."""

    @abstractmethod
    def changed(self, result: Result) -> Result:
        """The result, with what has been changed."""


class SheetTarget(Target):
    def __init__(self, in_play: InPlay) -> None:
        self.in_play = in_play

    def changed(self, result: Result) -> Result:
        outcome = self.in_play.outcome()
        states = {self.in_play.id: outcome.state} if outcome.state else {}
        return replace(result, states={**result.states, **states}, shared=outcome.shared)


class CharacterTarget(SheetTarget):
    kind = "person"

    @cached_property
    def defender(self) -> Defender:
        return defenders.character_defender(self.in_play)

    def critical_parts(self) -> dict[str, int]:
        return damage.critical_parts(self.in_play)

    def leave_die(self, effect: DiceEffect, label: str) -> bool:
        self.in_play.leave_for(self.in_play.id, Waiting(label=label[:200], effect=effect))
        return True

    def take(self, harm: Harm, critical: bool, injury: Injury | None) -> Aftermath:
        in_play = self.in_play
        limit = int(in_play.build.values["derived:wound-threshold"].shown)
        passes = in_play.state.wounds <= limit < in_play.state.wounds + harm.wounds
        defenders.wound(in_play, harm)
        if injury:
            damage.suffer(in_play, injury)
        glance = character_glance(replace(in_play.build, play=in_play.state.model_dump()))
        health = ", ".join(f"{shown} {unit}" for unit, shown in glance.figures) or glance.health
        if glance.tone != "down":
            return Aftermath(health)
        if passes and glance.figures:
            return Aftermath(health, "incapacitated, which calls for a critical injury")
        return Aftermath(health, glance.health.lower())


class ShipTarget(SheetTarget):
    kind = "ship"

    def __init__(self, in_play: InPlay, zone: Zone | None) -> None:
        super().__init__(in_play)
        self.zone = zone

    @cached_property
    def defender(self) -> Defender:
        return defenders.ship_defender(self.in_play, self.zone)

    def take(self, harm: Harm, critical: bool, injury: Injury | None) -> Aftermath:
        in_play = self.in_play
        defenders.damage_ship(in_play, harm)
        glance = ship_glance(replace(in_play.build, play=in_play.ship.model_dump()))
        health = ", ".join(f"{shown} {unit}" for unit, shown in glance.figures)
        return Aftermath(health, "disabled" if glance.tone == "down" else "")


class StatLineTarget(Target):
    def __init__(self, foe: Foe) -> None:
        self.foe = foe.model_copy(update={"stats": dict(foe.stats)})
        kinds: dict[str, TargetKind] = {"minions": "minions", "ship": "ship"}
        self.kind = kinds.get(foe.kind, "person")

    @cached_property
    def defender(self) -> Defender:
        return stat_lines.defender(self.foe)

    def critical_parts(self) -> dict[str, int]:
        return {"Unhealed critical injuries": 10 * self.foe["criticals"]}

    def leave_die(self, effect: DiceEffect, label: str) -> bool:
        stat_lines.leave_die(self.foe, effect)
        return True

    def take(self, harm: Harm, critical: bool, injury: Injury | None) -> Aftermath:
        foe = self.foe
        before = stat_lines.still_standing(foe)
        stat_lines.wound(foe, harm)
        if injury:
            stat_lines.suffer(foe, injury)
        elif critical and self.kind == "minions":
            stat_lines.drop_minion(foe)
        health = stat_lines.condition(foe).health
        standing = stat_lines.still_standing(foe)
        if not standing:
            return Aftermath(health, "out of the fight")
        if standing < before:
            return Aftermath(health, f"{counted(before - standing, 'minion')} down")
        return Aftermath(health)

    def changed(self, result: Result) -> Result:
        return replace(result, stats={self.foe.id: self.foe.stats})


class TypedTarget(Target):
    kind = "typed"

    def __init__(self, defender: Defender) -> None:
        self._defender = defender

    @property
    def defender(self) -> Defender:
        return self._defender

    def take(self, harm: Harm, critical: bool, injury: Injury | None) -> Aftermath:
        return Aftermath("")

    def changed(self, result: Result) -> Result:
        return result


def is_ship(one: Participant) -> bool:
    return one.body is not None and one.body.kind == "ship"


def target_of(fight: Fight, one: Participant, zone: Zone | None = None) -> Target | None:
    """None for typed numbers."""
    if isinstance(one.body, Foe):
        return StatLineTarget(one.body)
    if not isinstance(one.body, Build):
        return None
    if is_ship(one):
        return ShipTarget(in_play_of(fight, one.id), zone)
    return CharacterTarget(in_play_of(fight, one.id))

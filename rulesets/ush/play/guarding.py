"""A bodyguard: whom one may protect, and the defences that they lend."""

from dataclasses import dataclass, replace

from rulesets.core.overruling import Breach
from rulesets.core.text import counted
from rulesets.ush.play import defence, turns
from rulesets.ush.play.blows import Blow, Defender
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import MOST_LISTED, UshState, without
from rulesets.ush.rules.bonuses import Bonus

_ARMOUR = ("armour", "armour-on-one", "armour-per-low")


@dataclass(frozen=True)
class Loan:
    """A guard's defences against one blow. Each counts only if it beats the ward's own."""

    defence: Bonus
    parry: Bonus
    armour: tuple[Bonus, ...]

    def given_to(self, ward: Defender) -> Defender:
        return replace(ward, lent_parry=self.parry, bonuses=ward.bonuses.plus(self.armour))


def can_guard(character: InPlay) -> bool:
    return bool(character.bonuses.on("protect") and character.health_left)


def breaches(character: InPlay, ward: str) -> list[Breach]:
    """The rules that forbid guarding one more."""
    found = []
    if not character.health_left:
        found.append(Breach(turns.DOWN, f"{character.build.name} is down."))
    most = character.bonuses.most("protect")
    if len(without(character.state.protects, ward)) >= most:
        why = f"{character.build.name} guards {counted(most, 'friend')} a turn, and has chosen."
        found.append(Breach("Bodyguard", why))
    return found


def with_ward(character: InPlay, ward: str) -> UshState:
    wards = (*without(character.state.protects, ward), ward)
    return turns.with_style(character).but(protects=wards[-MOST_LISTED:])


def with_guard(state: UshState, guard: str, name: str) -> UshState:
    return state.but(guard=guard, guard_name=name)


def loan(guard: InPlay, blow: Blow, *, nominated: bool = False) -> Loan:
    bonuses = defence.threatened(guard, blow.threats, nominated=nominated)
    name = guard.build.name
    armour = [one for area in _ARMOUR for one in bonuses.on(area) if one.schtick]
    return Loan(
        defence=Bonus(
            f"Bodyguard {name}’s Defence", "defence", int(defence.defence(guard, bonuses).shown)
        ),
        parry=Bonus(f"Bodyguard {name}’s Parry", "parry", bonuses.total("parry")),
        armour=tuple(replace(one, source=f"{name}’s {one.source}", when="") for one in armour),
    )

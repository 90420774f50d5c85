"""Talents that are used by making a check, and those that a triumph can call on."""

from collections.abc import Iterator

from rulesets.core import BadInput
from rulesets.eote.models.talents import Talent
from rulesets.eote.play import aid, turn_costs
from rulesets.eote.play.attacks import FREELY
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import RollData, Spend
from rulesets.eote.play.state import Tray
from rulesets.eote.play.switches import Switch
from rulesets.eote.rules.dice import DIFFICULTIES, Modifier
from rulesets.eote.rules.stats import CharacterStats, HeldTalent

_SHAKEN_OFF = ("staggered", "disoriented")
# The improvements that are chosen for each check, with what each switch says.
_OPTIONAL = {"as-maneuver": "As a maneuver", "gentler": "One step harder; only 1 strain"}


def held_for(in_play: InPlay, tray: Tray) -> HeldTalent:
    held = in_play.stats.talents.get(tray.key)
    if held is None or tray.skill not in held.talent.check_skills:
        raise BadInput("You have no talent that makes that check.")
    return held


def difficulty(stats: CharacterStats, talent: Talent) -> Iterator[Modifier]:
    """Ranks can make it Easy, but never Simple. A talent's own first rank only buys the check."""
    dice = talent.check_difficulty
    yield Modifier(DIFFICULTIES[dice], "difficulty", dice)
    if easing := stats.talents.get(talent.check_eased_by):
        steps = easing.ranks - (easing.talent is talent)
        yield Modifier(easing.name, "difficulty", -min(steps, max(dice - 1, 0)))


def _improvers(stats: CharacterStats, talent: Talent) -> list[HeldTalent]:
    return [held for held in stats.talents.values() if held.talent.improves == talent.key]


def switches(stats: CharacterStats, talent: Talent) -> Iterator[Switch]:
    for held in _improvers(stats, talent):
        if note := _OPTIONAL.get(held.talent.improvement):
            if held.talent.strain_cost:
                note += f"; {held.talent.strain_cost} strain"
            harder = Modifier(held.name, "difficulty", int(held.talent.improvement == "gentler"))
            yield Switch(held.talent.id, held.name, note, (harder,), held=held)


def improvements(stats: CharacterStats, talent: Talent, tray: Tray) -> list[str]:
    """Those that count for this check."""
    return [
        held.talent.improvement
        for held in _improvers(stats, talent)
        if held.talent.improvement not in _OPTIONAL or tray.switches.get(held.talent.id)
    ]


def takes(stats: CharacterStats, talent: Talent, tray: Tray) -> str:
    """Its place in the turn."""
    if "as-maneuver" in improvements(stats, talent, tray):
        return "maneuver"
    return talent.activation


def pay(in_play: InPlay, held: HeldTalent, tray: Tray) -> None:
    place = takes(in_play.stats, held.talent, tray)
    if place == "maneuver":
        turn_costs.take_maneuver(in_play)
    elif place == "action":
        is_a_recovery = held.talent.check_effect in ("shake-off", "get-up")
        turn_costs.take_action(in_play, despite=[turn_costs.STAGGERED] if is_a_recovery else [])
    turn_costs.spend_talent(in_play, held)


def recorded(in_play: InPlay, data: RollData, talent: Talent, tray: Tray) -> RollData:
    """The record, with what passing the check will do."""
    effect = talent.check_effect
    improved = improvements(in_play.stats, talent, tray)
    return data.but(
        ends=_SHAKEN_OFF if effect == "shake-off" else (),
        gets_up=effect == "get-up",
        extras=tuple(aid.of_talent(in_play, effect, tray.skill, improved)),
    )


def triumph_spends(stats: CharacterStats, skill: str) -> Iterator[Spend]:
    for held in stats.talents.values():
        if held.talent.triumph_successes and skill in held.choices:
            amount = held.talent.triumph_successes * held.ranks
            yield Spend(
                key=held.talent.id,
                symbol="triumph",
                cost=1,
                text=f"{held.name}: {amount} more {'success' if amount == 1 else 'successes'}",
                times=FREELY,
                rating=amount,
            )

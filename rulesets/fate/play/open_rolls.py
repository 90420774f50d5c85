"""A roll stays open to invokes and bonuses until play has moved on from its result."""

from rulesets.core import Build
from rulesets.core.play import Outcome, Scene
from rulesets.fate.play import checks, force_effects, mass_combat, spies
from rulesets.fate.play.armies import battle_of
from rulesets.fate.play.checks import Bonus, Check
from rulesets.fate.play.party_state import with_battle
from rulesets.fate.play.state import PlayState, state_of


def as_it_stands(scene: Scene, check: Check) -> Check:
    """A token's roll may have been changed from the board since it was logged."""
    if check.purpose in ("attack", "fear"):
        for clash in battle_of(scene).clashes:
            if clash.roll and clash.mark == check.mark:
                return clash.roll
    return check


def is_open(scene: Scene, check: Check) -> bool:
    return carried_through(scene, state_of(scene.build), check) is not None


def carried_through(scene: Scene, state: PlayState, check: Check) -> Outcome | None:
    """Bring the step of play that a roll feeds up to date with it. None if that step has passed."""
    match check.purpose:
        case "will" | "effect":
            after = force_effects.with_result(state, check)
        case "strike":  # an effect that was aimed may have other parts
            after = force_effects.with_result(state, check) or state
        case "backup":
            after = spies.with_result(state, check)
        case "plan" | "cross" | "attack" | "fear":
            battle = mass_combat.with_result(battle_of(scene), check)
            if battle is None:
                return None
            return Outcome(state=state, shared=with_battle(scene, battle))
        case _:
            after = state
    if after is None:
        return None
    return Outcome(state=after)


def unused_bonuses(build: Build, state: PlayState, check: Check) -> dict[str, Bonus]:
    """One Force defence adds only to a defence, or to a roll whose use the app does not know."""
    barred = set(check.used)
    has_one = any(id.startswith(checks.DEFENCE) for id in check.used)
    if has_one or check.purpose not in ("", "defend"):
        barred |= {bonus.id for bonus in checks.force_defences(state)}
    offered = checks.bonuses(build, state, check.skill)
    return {id: bonus for id, bonus in offered.items() if id not in barred}

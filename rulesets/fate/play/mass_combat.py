"""The rules of a mass combat: an army's tokens, the Generals' plans, attacks and Fear."""

from dataclasses import dataclass

from rulesets.core.play import Scene
from rulesets.fate.play.checks import Check
from rulesets.fate.play.party_state import (
    Army,
    Battle,
    BattleAspect,
    Clash,
    Token,
)
from rulesets.fate.play.state import MOST

FIGHTER_SUPPORT_BONUS = 2


@dataclass(frozen=True, slots=True)
class Engagement:
    """An attack that has done damage and waits to be dealt, with its two tokens."""

    clash: Clash
    attacker: Token
    target: Token


def ignorable(battle: Battle, army: Army) -> list[BattleAspect]:
    """The zones' aspects that an army's plan could still ignore."""
    return [aspect for aspect in battle.aspects if aspect.zone and army.id not in aspect.ignored_by]


def _army_check(scene: Scene, army: Army, skill: str, label: str) -> Check:
    """A roll of an army's skill. Its commander is offered their own stunts on it."""
    return Check(
        label=label,
        skill=f"extra-skill:army/{skill}" if army.commander == scene.id else "",
        terms=((skill.capitalize(), getattr(army, skill)),),
        used=("stunt:fighter-support#0",),  # it only defends, so it is never offered
    )


def plan_check(scene: Scene, army: Army) -> Check:
    return _army_check(scene, army, "generals", f"Generals of {army.name}").but(purpose="plan")


def is_escorted(battle: Battle, attacker: Token, target: Token) -> bool:
    """Fighter Support guards capital ships from fighters, if their own are in the same zone."""
    army = battle.army_of(target)
    if not army.fighter_support or attacker.kind != "fighters" or target.kind != "capital":
        return False
    return any(
        token.kind == "fighters" and token.army == army.id and token.zone == target.zone
        for token in battle.tokens
        if not token.routed
    )


def attack_check(scene: Scene, battle: Battle, attacker: Token, target: Token) -> Check:
    defence = getattr(battle.army_of(target), target.skill)
    their_label = target.skill.capitalize()
    if is_escorted(battle, attacker, target):
        defence += FIGHTER_SUPPORT_BONUS
        their_label += " with Fighter Support"
    label = f"{battle.title(attacker)} against {battle.title(target)}"
    check = _army_check(scene, battle.army_of(attacker), attacker.skill, label)
    return check.but(against=defence, their_label=their_label, opposed=True, purpose="attack")


def engagements(battle: Battle) -> list[Engagement]:
    found = []
    for clash in battle.clashes:
        attacker = battle.token(clash.attacker)
        target = battle.token(clash.target)
        if clash.damage and attacker and target:
            found.append(Engagement(clash, attacker, target))
    return found


def fear_is_due(battle: Battle, engaged: Engagement) -> bool:
    return engaged.clash.fear is None and not battle.army_of(engaged.target).unshakable


def fear_check(scene: Scene, battle: Battle, engaged: Engagement) -> Check:
    feared = battle.army_of(engaged.attacker)
    shaken = battle.army_of(engaged.target)
    check = _army_check(scene, feared, "fear", f"Fear of {feared.name} against {shaken.name}")
    return check.but(against=shaken.morale, their_label="Morale", opposed=True, purpose="fear")


def with_result(battle: Battle, check: Check) -> Battle | None:
    """The battle with a roll's shifts as a plan, damage or fear. None if play has moved on."""
    shifts = min(max(check.shifts, 0), MOST)
    if check.purpose == "plan":
        for army in battle.armies:
            if army.mark == check.mark:
                return battle.with_piece(army.but(plan=shifts))
        return None
    for clash in battle.clashes:
        if clash.mark == check.mark:
            field = "damage" if check.purpose == "attack" else "fear"
            return battle.with_clash(clash.but(**{field: shifts}))
    return None

"""The rules of a mass combat: an army's tokens, the Generals' plans, barriers, attacks, Fear."""

from dataclasses import dataclass

from rulesets.core.overruling import Breach
from rulesets.core.play import Scene
from rulesets.fate.play import board_boosts
from rulesets.fate.play.absorbing import Blow
from rulesets.fate.play.checks import Check
from rulesets.fate.play.party_state import (
    Army,
    Barrier,
    Battle,
    BattleAspect,
    Clash,
    Token,
    Zone,
)
from rulesets.fate.play.state import MOST
from rulesets.fate.rules.dice import STYLE

FIGHTER_SUPPORT_BONUS = 2
ZONE_BARRIER = "Zone barrier"  # the name of the rule


@dataclass(frozen=True, slots=True)
class Engagement:
    """An attack on the board, with its two tokens."""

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


def cross_check(scene: Scene, battle: Battle, token: Token, zone: Zone, barrier: Barrier) -> Check:
    """Generals is the one skill of an army that overcomes obstacles."""
    label = f"{battle.title(token)}, across “{barrier.text}” to {zone.name}"
    check = _army_check(scene, battle.army_of(token), "generals", label)
    return check.but(against=barrier.rating, purpose="cross")


def breaches(battle: Battle, attacker: Token, target: Token) -> list[Breach]:
    """The rules that forbid one token to attack another."""
    found = []
    if attacker.routed:
        found.append(Breach("Routed", "A routed token is out of the battle."))
    if battle.army_of(attacker).side == battle.army_of(target).side:
        found.append(Breach("Sides", "Those tokens are on the same side."))
    for barrier in battle.barriers_between(attacker.zone, target.zone):
        if barrier.stops_attacks:
            return [*found, Breach(ZONE_BARRIER, f"“{barrier.text}” stops attacks.")]
    return found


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
    """The attacks that have done damage, and wait to be dealt."""
    return [engaged for engaged in latest_attacks(battle) if engaged.clash.damage]


def latest_attacks(battle: Battle) -> list[Engagement]:
    """Each sheet's and the table's, if it waits to be dealt or did no damage."""
    found = []
    for clash in battle.clashes:
        attacker = battle.token(clash.attacker)
        target = battle.token(clash.target)
        if attacker and target:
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
    """The battle with a roll's shifts as a plan, a move, damage or fear.

    It is None if play has moved on.
    """
    if check.purpose == "cross":
        return _crossed(battle, check)
    shifts = min(max(check.shifts, 0), MOST)
    if check.purpose == "plan":
        for army in battle.armies:
            if army.mark == check.mark:
                return battle.with_piece(army.but(plan=shifts))
        return None
    for engaged in latest_attacks(battle):
        if engaged.clash.mark != check.mark:
            continue
        clash = engaged.clash.but(roll=check)
        if check.purpose == "fear":
            return battle.with_clash(clash.but(fear=shifts))
        return _boosted(battle.with_clash(clash.but(damage=shifts)), engaged, check)
    return None


def _boosted(battle: Battle, engaged: Engagement, check: Check) -> Battle:
    """A tie gives the attacker a boost, and a defence with style gives the defender one."""
    battle = board_boosts.taken_back(battle, check.mark)
    blow = Blow(check.shifts)
    if blow.boosts_attacker:
        return board_boosts.opening(battle, engaged.attacker, engaged.target, check.mark)
    if blow.boosts_defender:
        return board_boosts.opening(battle, engaged.target, engaged.attacker, check.mark)
    return battle


def _crossed(battle: Battle, check: Check) -> Battle | None:
    zones = {zone.id for zone in battle.zones}
    for token in battle.tokens:
        crossing = token.crossing
        if crossing and crossing.mark == check.mark and {crossing.start, crossing.goal} <= zones:
            zone = crossing.goal if check.shifts >= 0 else crossing.start
            battle = board_boosts.taken_back(battle.with_piece(token.but(zone=zone)), check.mark)
            if check.shifts < STYLE:
                return battle
            text = f"A swift crossing to {battle.zone_name(zone)}"
            return board_boosts.won(battle, token.army, text, check.mark)
    return None

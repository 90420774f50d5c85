"""Fighting a mass combat: the Generals' plans, attacks, Fear, and routs."""

from dataclasses import replace
from random import Random

from rulesets.core import BadInput
from rulesets.core.play import Outcome, Params, Scene
from rulesets.fate.play import tracks
from rulesets.fate.play.actions.board import battle_of, changed, required
from rulesets.fate.play.checks import Check
from rulesets.fate.play.party_state import (
    Army,
    Battle,
    BattleAspect,
    Clash,
    PartyState,
    Token,
    picked,
)
from rulesets.fate.play.state import MOST, state_of


def _check(scene: Scene, army: Army, skill: str, label: str) -> Check:
    """The commander's own stunts are offered on it, but for Fighter Support, which only defends."""
    return Check(
        label=label,
        skill=f"extra-skill:army/{skill}" if army.commander == scene.id else "",
        terms=((skill.capitalize(), getattr(army, skill)),),
        used=("stunt:fighter-support#0",),
    )


def is_escorted(battle: Battle, attacker: Token, target: Token) -> bool:
    army = battle.army_of(target)
    escorts = (
        token.kind == "fighters" and token.army == army.id and token.zone == target.zone
        for token in battle.tokens
        if not token.routed
    )
    matched = (attacker.kind, target.kind) == ("fighters", "capital")
    return army.fighter_support and matched and any(escorts)


def attack_check(scene: Scene, battle: Battle, attacker: Token, target: Token) -> Check:
    escorted = is_escorted(battle, attacker, target)
    label = f"{battle.title(attacker)} against {battle.title(target)}"
    return _check(scene, battle.army_of(attacker), attacker.skill, label).but(
        against=getattr(battle.army_of(target), target.skill) + 2 * escorted,
        their_label=target.skill.capitalize() + (" with Fighter Support" if escorted else ""),
        opposed=True,
        purpose="attack",
    )


def fear_check(scene: Scene, battle: Battle, attacker: Token, target: Token) -> Check:
    feared, shaken = battle.army_of(attacker), battle.army_of(target)
    return _check(scene, feared, "fear", f"Fear of {feared.name} against {shaken.name}").but(
        against=shaken.morale, their_label="Morale", opposed=True, purpose="fear"
    )


def engaged(battle: Battle) -> tuple[Clash, Token, Token] | None:
    """The attack that has done damage and waits to be dealt, with its attacker and target."""
    clash = battle.clash
    if clash and clash.damage:
        attacker, target = battle.token(clash.attacker), battle.token(clash.target)
        return (clash, attacker, target) if attacker and target else None
    return None


def fear_is_due(battle: Battle, clash: Clash, target: Token) -> bool:
    return clash.fear is None and not battle.army_of(target).unshakable


def settled(scene: Scene, check: Check) -> PartyState | None:
    battle = _counted(battle_of(scene), check)
    return scene.shared_state(PartyState).but(battle=battle) if battle else None


def _counted(battle: Battle, check: Check) -> Battle | None:
    shifts = min(max(check.shifts, 0), MOST)
    if check.purpose == "plan":
        army = next((army for army in battle.armies if army.mark == check.mark), None)
        return battle.with_piece(army.but(plan=shifts)) if army else None
    if battle.clash is None or battle.clash.mark != check.mark:
        return None
    field = "damage" if check.purpose == "attack" else "fear"
    return battle.but(clash=battle.clash.but(**{field: shifts}))


def _rolled(scene: Scene, battle: Battle, check: Check) -> Outcome:
    return replace(changed(scene, _counted(battle, check) or battle), roll=check.logged())


def plan(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    army = picked(battle.armies, params, "army")
    if army.plan is not None:
        raise BadInput(f"{army.name} has made its plan. Generals is rolled once a battle.")
    check = _check(scene, army, "generals", f"Generals of {army.name}")
    check = check.but(purpose="plan").thrown(params, rng)
    return _rolled(scene, battle.with_piece(army.but(mark=check.mark)), check)


def spend_plan(scene: Scene, params: Params, rng: Random) -> Outcome:
    """One shift ignores a zone's aspect, or puts a new one on the conflict."""
    battle = battle_of(scene)
    army = picked(battle.armies, params, "army")
    if not army.plan:
        raise BadInput(f"{army.name} has no shifts of its Generals roll to spend.")
    battle = battle.with_piece(army.but(plan=army.plan - 1, mark=0))
    if "aspect" in params:
        aspect = picked(ignorable(battle, army), params, "aspect")
        aspect, verb = aspect.but(ignored_by=(*aspect.ignored_by, army.id)), "ignores"
    else:
        aspect = BattleAspect(id=battle.next_id, text=required(params, "text", "the aspect"))
        verb = "creates"
    note = f"The plan of {army.name} {verb} “{aspect.text}”."
    return changed(scene, battle.with_piece(aspect), note)


def ignorable(battle: Battle, army: Army) -> list[BattleAspect]:
    return [aspect for aspect in battle.aspects if aspect.zone and army.id not in aspect.ignored_by]


def aim(scene: Scene, params: Params, rng: Random) -> Outcome:
    tokens, state = battle_of(scene).tokens, state_of(scene.build)
    ids = [
        picked(tokens, params, name).id if name in params else held
        for name, held in zip(("attacker", "target"), state.aim, strict=True)
    ]
    return Outcome(state=state.but(aim=ids))


def attack(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    attacker, target = (picked(battle.tokens, params, name) for name in ("attacker", "target"))
    if engaged(battle):
        raise BadInput("The last attack's stress is still to be dealt. Deal it or set it aside.")
    if attacker.routed or target.routed:
        raise BadInput("A routed token is out of the battle. Choose another.")
    if battle.army_of(attacker).side == battle.army_of(target).side:
        raise BadInput("Those tokens are on the same side. Choose a target on the other.")
    check = attack_check(scene, battle, attacker, target).thrown(params, rng)
    clash = Clash(attacker=attacker.id, target=target.id, mark=check.mark)
    return _rolled(scene, battle.but(clash=clash), check)


def _engaged(battle: Battle) -> tuple[Clash, Token, Token]:
    if not (found := engaged(battle)):
        raise BadInput("No token has been damaged. Attack first.")
    return found


def fear(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    clash, attacker, target = _engaged(battle)
    if not fear_is_due(battle, clash, target):
        raise BadInput("Fear is rolled once for each hit, and never against the Unshakable.")
    check = fear_check(scene, battle, attacker, target).thrown(params, rng)
    return _rolled(scene, battle.but(clash=clash.but(mark=check.mark)), check)


def deal(scene: Scene, params: Params, rng: Random) -> Outcome:
    """A token has no consequences, so a hit that no box takes routs it. `stress` overrides."""
    battle = battle_of(scene)
    clash, _, target = _engaged(battle)
    stress = params.number("stress", 0, 2 * MOST, default=clash.stress)
    battle, title = battle.but(clash=None), battle.title(target)
    if not stress:
        return changed(scene, battle, f"{title}: unharmed.")
    box = tracks.box_for(battle.free_boxes(target), stress)
    target = target.but(stress=sorted([*target.stress, box])) if box else target.but(routed=True)
    note = f"{title}: {stress} stress, {f'in box {box}' if box else 'and routed'}."
    return changed(scene, battle.with_piece(target), note)

"""Fighting a mass combat: the Generals' plans, barriers, attacks, Fear, and routs."""

from dataclasses import replace
from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.fate.play import board_boosts, mass_combat, tracks
from rulesets.fate.play.actions.fields import picked, required
from rulesets.fate.play.armies import battle_of
from rulesets.fate.play.checks import Check
from rulesets.fate.play.party_state import TABLE, Battle, BattleAspect, Clash, Crossing, with_battle
from rulesets.fate.play.state import MOST, state_of

ACTIONS = ActionRegistry()


@ACTIONS.action("plan", party=True)
def plan(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    army = picked(battle.armies, params, "army")
    if army.plan is not None:
        scene.refuse("One plan a battle", f"{army.name} has rolled Generals already.")
    check = mass_combat.plan_check(scene, army).thrown(params, rng)
    return _rolled(scene, battle.with_piece(army.but(mark=check.mark)), check)


@ACTIONS.action("spend-plan", party=True)
def spend_plan(scene: Scene, params: Params, rng: Random) -> Outcome:
    """One shift ignores a zone's aspect, or puts a new one on the conflict."""
    battle = battle_of(scene)
    army = picked(battle.armies, params, "army")
    if not army.plan:
        scene.refuse("A plan’s shifts", f"{army.name} has no shifts of its Generals roll to spend.")
    else:
        battle = battle.with_piece(army.but(plan=army.plan - 1, mark=0))
    if "aspect" in params:
        aspect = picked(mass_combat.ignorable(battle, army), params, "aspect")
        aspect = aspect.but(ignored_by=(*aspect.ignored_by, army.id))
        verb = "ignores"
    else:
        aspect = BattleAspect(id=battle.next_id, text=required(params, "text", "the aspect"))
        verb = "creates"
    note = f"The plan of {army.name} {verb} “{aspect.text}”."
    return Outcome(note, shared=with_battle(scene, battle.with_piece(aspect)))


@ACTIONS.action("cross", party=True)
def cross(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Roll Generals to take a token over the barrier between it and a zone."""
    battle = battle_of(scene)
    token = picked(battle.tokens, params, "token")
    zone = picked(battle.zones, params, "zone")
    barrier = battle.barrier_between(token.zone, zone.id)
    if barrier is None:
        raise BadInput(f"No barrier is in the way now. Just move to {zone.name}.")
    check = mass_combat.cross_check(scene, battle, token, zone, barrier).thrown(params, rng)
    crossing = Crossing(mark=check.mark, start=token.zone, goal=zone.id)
    return _rolled(scene, battle.with_piece(token.but(crossing=crossing)), check)


@ACTIONS.action("aim", party=True)
def aim(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Choose the attacker or the target that the board shows odds for. A GM has their own."""
    tokens = battle_of(scene).tokens
    state = state_of(scene.build)
    field = "gm_aim" if scene.as_gm else "aim"
    attacker, target = getattr(state, field)
    if "attacker" in params:
        attacker = picked(tokens, params, "attacker").id
    if "target" in params:
        target = picked(tokens, params, "target").id
    return Outcome(state=state.but(**{field: (attacker, target)}))


@ACTIONS.action("attack", party=True)
def attack(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    attacker = picked(battle.tokens, params, "attacker")
    target = picked(battle.tokens, params, "target")
    if any(engaged.clash.by == scene.id for engaged in mass_combat.engagements(battle)):
        raise BadInput("Your last attack's stress is still to be dealt. Deal it or set it aside.")
    if target.routed:
        raise BadInput("That token is already routed. Choose another.")
    if target == attacker:
        raise BadInput("A token cannot attack itself. Choose another.")
    scene.overruling.refuse_any(mass_combat.breaches(battle, attacker, target))
    check = mass_combat.attack_check(scene, battle, attacker, target).thrown(params, rng)
    battle = battle.with_piece(attacker.but(crossing=None)).with_piece(target.but(crossing=None))
    clash = Clash(by=scene.id, attacker=attacker.id, target=target.id, mark=check.mark)
    return _rolled(scene, battle.with_clash(clash), check)


@ACTIONS.action("fear", party=True)
def fear(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    engaged = _engagement(scene, battle, params)
    shaken = battle.army_of(engaged.target)
    if shaken.unshakable:
        scene.refuse("Unshakable", f"Fear does {shaken.name} no harm.")
    if engaged.clash.fear is not None:
        scene.refuse("One Fear roll a hit", "Fear has been rolled for this hit.")
    check = mass_combat.fear_check(scene, battle, engaged).thrown(params, rng)
    return _rolled(scene, battle.with_clash(engaged.clash.but(mark=check.mark)), check)


@ACTIONS.action("deal", party=True)
def deal(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Deal the waiting attack's stress, or as much as the form says.

    A token has no consequences, so a hit that no box takes routs it. After a success with
    style, one shift may be traded for a `boost`.
    """
    battle = battle_of(scene)
    engaged = _engagement(scene, battle, params)
    target = engaged.target
    now = engaged.clash.stress
    if params.text("shown") not in ("", str(now)):
        raise BadInput(f"That hit has changed to {now} stress. Finish it on the board.")
    traded = params.flag("boost")
    if traded and not engaged.clash.with_style:
        raise BadInput("That hit is not a success with style now. Look at it again.")
    stress = params.number("stress", 0, 2 * MOST, default=now - traded)
    battle = battle.without_clash(engaged.clash.by)
    if target.routed:
        said = "already routed"
    elif not stress:
        said = "unharmed"
    elif box := tracks.box_for(battle.free_boxes(target), stress):
        battle = battle.with_piece(target.but(stress=sorted([*target.stress, box])))
        said = f"{stress} stress, in box {box}"
    else:
        battle = battle.with_piece(target.but(routed=True))
        said = f"{stress} stress, and routed"
    note = f"{battle.title(target)}: {said}."
    if traded:
        battle = board_boosts.opening(battle, engaged.attacker, target, mark=0)
        note += f" {battle.army_of(engaged.attacker).name} traded one shift for a boost."
    return Outcome(note, shared=with_battle(scene, battle))


def _engagement(scene: Scene, battle: Battle, params: Params) -> mass_combat.Engagement:
    """The waiting hit that `whose` names, or else this sheet's own, or else the oldest."""
    waiting = {engaged.clash.by: engaged for engaged in mass_combat.engagements(battle)}
    usual = scene.id if scene.id in waiting else next(iter(waiting), "")
    whose = params.text("whose") if "whose" in params else usual
    if whose not in waiting:
        raise BadInput("No hit is waiting, or an invoke has turned it. Attack first.")
    if whose == TABLE and not scene.as_gm:
        raise BadInput("That hit is the GM’s to finish.")
    return waiting[whose]


def _rolled(scene: Scene, battle: Battle, check: Check) -> Outcome:
    battle = mass_combat.with_result(battle, check) or battle
    roll = check.logged()
    if won := board_boosts.said(battle, check.mark):
        roll = replace(roll, detail=f"{roll.detail}. {won}")
    return Outcome(shared=with_battle(scene, battle), roll=roll)

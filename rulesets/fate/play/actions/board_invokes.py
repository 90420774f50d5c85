"""Invoking, for either side, on a token's attack or on the Fear that follows it."""

from dataclasses import replace
from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.fate.play import board_boosts, invokes, mass_combat
from rulesets.fate.play.actions.fields import picked, required
from rulesets.fate.play.armies import battle_of, is_on_our_side
from rulesets.fate.play.checks import Check
from rulesets.fate.play.party_state import Battle, with_battle
from rulesets.fate.rules import dice, ladder

ACTIONS = ActionRegistry()


@ACTIONS.action("board-invoke", party=True)
def invoke(scene: Scene, params: Params, rng: Random) -> Outcome:
    """+2 or a re-roll, from an army's `boost` or from an `aspect`.

    A sheet pays for an aspect on its own side. For any other army the GM does, off the app.
    """
    battle = battle_of(scene)
    engaged, check = _open_roll(battle, params)
    defends = params.choice("side", ("attack", "defence"), "defence") == "defence"
    army = battle.army_of(engaged.target if defends else engaged.attacker)
    is_ours = is_on_our_side(scene, battle, army)
    if not (is_ours or scene.as_gm):
        raise BadInput(f"{army.name} is on the other side, so the GM invokes for it.")
    state = None
    if params.text("boost"):
        boost = picked(board_boosts.usable(battle, army, check.mark), params, "boost")
        battle = board_boosts.spent(battle, boost)
        text, cost = boost.text, "a boost"
    else:
        text, cost = required(params, "aspect", "the aspect"), "an invoke of the GM’s"
        if is_ours:
            free = params.flag("free")
            if not free:
                check = _paid_for(scene, check, text, defends)
            state, cost = invokes.pay(scene, text, free, check.mark)
    check = _changed(check, text, defends, params, rng)
    battle = mass_combat.with_result(battle, check) or battle
    effect = "to re-roll" if params.flag("reroll") else "for +2"
    note = (
        f"Spent {cost} on “{text}” {effect}, for {army.name}. {check.label} is now "
        f"{ladder.rated(check.total)} against {ladder.rated(check.opposition)}: "
        f"{check.verdict.lower()}. {board_boosts.said(battle, check.mark)}"
    )
    outcome = Outcome(note.strip(), state, with_battle(scene, battle))
    if scene.roll and scene.roll.data.get("mark") == check.mark:
        return replace(outcome, roll=check.logged(), amends=True)
    return outcome


def _open_roll(battle: Battle, params: Params) -> tuple[mass_combat.Engagement, Check]:
    """The roll whose `mark` the form sent, or else the latest."""
    for engaged in reversed(mass_combat.latest_attacks(battle)):
        check = engaged.clash.roll
        if check and params.text("mark") in ("", str(check.mark)):
            return engaged, check
    raise BadInput("Play has moved on from that roll, so it can no longer change.")


def _paid_for(scene: Scene, check: Check, text: str, defends: bool) -> Check:
    field = "their_invoked" if defends else "invoked"
    invokes.refuse_paying_twice(scene, text, getattr(check, field))
    return check.but(**{field: (*getattr(check, field), text)})


def _changed(check: Check, text: str, defends: bool, params: Params, rng: Random) -> Check:
    if params.flag("reroll") and defends:
        throw = dice.throw(rng, params.real)
        return check.but(their_throw=throw, real=check.real or bool(params.real))
    if params.flag("reroll"):
        return check.rerolled(text, params, rng)
    if defends:
        return check.but(their_terms=(*check.their_terms, (text, 2)))
    return check.plus(text, 2)

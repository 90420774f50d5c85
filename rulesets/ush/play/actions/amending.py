"""Changing a roll after the dice have fallen."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.ush.play.amendments import Amendment, amendments
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.rolls import (
    StoredRoll,
    for_log,
    judged,
    plan_for,
    read_stored,
    with_dealt,
)
from rulesets.ush.rules.dice import Cup, throw_dice

ACTIONS = ActionRegistry()


@ACTIONS.action("amend")
def amend(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Apply the amendment whose key is `how` to the scene's roll."""
    character = InPlay.of(scene)
    before = read_stored(scene.roll)
    if before is None or scene.roll is None:
        raise BadInput("There is no roll to change. Roll first.")
    chosen = _chosen(character, before, params)
    earlier = before.roller(character, chosen.then)
    cup = Cup(dice, params.real)
    plan = plan_for(earlier, before.request)
    remark = chosen.note
    rerolled_by = list(before.rerolled_by)
    if chosen.reroll:
        old_successes = scene.roll.summary.partition(": ")[0]
        remark += f" It had been {old_successes}."
        rerolled_by.append(chosen.reroll)
    after = judged(
        chosen.then,
        before.request,
        plan,
        throw_dice(plan.throw, cup, chosen.kept),
        kit=before.kit,
        amendments=[*before.amendments, remark],
        rerolled_by=rerolled_by,
    )
    roll = for_log(after, scene.roll.label, real=scene.roll.real or cup.real)
    state = with_dealt(chosen.now, after.dealt - before.dealt)
    return Outcome(chosen.note, state, roll=roll, amends=True)


def _chosen(character: InPlay, roll: StoredRoll, params: Params) -> Amendment:
    for amendment in amendments(character, roll):
        if amendment.key == params.text("how"):
            return amendment
    raise BadInput("That can no longer change this roll: it is spent, or the turn has ended.")

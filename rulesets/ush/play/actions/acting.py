"""What a character does with a turn besides rolling, and ending an effect by hand."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.ush.play import force, guarding, thralls, turns
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import cleared, state_of
from rulesets.ush.play.statuses import Status, statuses

ACTIONS = ActionRegistry()


@ACTIONS.action("pass-action")
def pass_action(scene: Scene, params: Params, dice: Random) -> Outcome:
    """This turn's action goes by with no roll. The table does this as a side's turn ends."""
    state = InPlay.of(scene).state
    if state.acted:
        raise BadInput("You have had this turn's action.")
    if state.knocked:
        return Outcome("Got up, which took this turn's action.", turns.passed(state))
    return Outcome("Took this turn's action with no roll.", turns.passed(state))


@ACTIONS.action("forgo")
def forgo(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Give up the turn's attacks, so that attackers at one `reach` need 6s."""
    character = InPlay.of(scene)
    reach = params.choice("reach", ("ranged", "melee"))
    power = character.bonuses.under(reach).best("forgo")
    if power is None:
        raise BadInput(f"You have no power that dodges {reach} attacks.")
    scene.overruling.refuse_any(turns.forgo_breaches(character))
    state = turns.with_forgone(character.state, reach)
    return Outcome(f"Gave up this turn's attack for {power.source}.", state)


@ACTIONS.action("protect", party=True)
def protect(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Share your defences for the turn with the party member whose id is `friend`."""
    character = InPlay.of(scene)
    friend = params.choice("friend", scene.others)
    schtick = character.bonuses.best("protect")
    if schtick is None:
        raise BadInput("No schtick of yours can guard anyone just now.")
    scene.overruling.refuse_any(guarding.breaches(character, friend))
    ward = scene.others[friend]
    return Outcome(
        f"{schtick.name}: guards {ward.name} this turn.",
        guarding.with_ward(character, friend),
        others={friend: guarding.with_guard(state_of(ward), scene.id, character.build.name)},
    )


@ACTIONS.action("end-effect", party=True)
def end_effect(scene: Scene, params: Params, dice: Random) -> Outcome:
    """End one of the character's `statuses` or thralls by hand, or with `pay` for its price."""
    character = InPlay.of(scene)
    state = character.state
    for status in (*statuses(character), *thralls.corrupted(state), *thralls.bound(state)):
        if status.key == params.text("effect") and status.ended is not None:
            if params.flag("pay") and status.price:
                return _bought_off(scene, character.with_state(status.ended), status)
            wards = set(character.state.protects) - set(status.ended.protects)
            states = {who: state_of(scene.others[who]) for who in wards if who in scene.others}
            freed = {
                who: cleared(theirs, "guard", "guard_name")
                for who, theirs in states.items()
                if theirs.guard == scene.id
            }
            how = "Ended" if scene.by_table else "Ended by hand"
            return Outcome(f"{how}: {status.name}.", status.ended, others=freed)
    raise BadInput("That has ended already.")


def _bought_off(scene: Scene, freed: InPlay, status: Status) -> Outcome:
    scene.overruling.refuse_any(force.too_dear(freed, "Breaking it", status.price))
    note = f"Spent {counted(status.price, 'Force point')}, and is no longer {status.name.lower()}."
    return Outcome(note, force.paid(freed, status.price))

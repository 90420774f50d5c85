"""The end of a fight, Heal All and a new story, and spending or setting the pools."""

from random import Random

from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.ush.play import health, turns
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.pools import pools
from rulesets.ush.play.state import UshState, at_rest

ACTIONS = ActionRegistry()
# A space battle may go on after a fight on the ground.
_IN_SPACE = ("enemy", "enemy_rank", "enemy_damage", "turret", "hazard")


def _after_a_fight(character: InPlay) -> UshState:
    """The state with every schtick fresh, the switches at rest, and care allowed again."""
    return health.care_renewed(at_rest(turns.fight_ended(character), *_IN_SPACE))


@ACTIONS.action("end-fight")
def end_fight(scene: Scene, params: Params, dice: Random) -> Outcome:
    state = _after_a_fight(InPlay.of(scene))
    return Outcome("The fight ended. Every schtick is fresh.", state)


@ACTIONS.action("heal-all")
def heal_all(scene: Scene, params: Params, dice: Random) -> Outcome:
    character = InPlay.of(scene)
    state = _after_a_fight(character).but(damage=0)
    if state.force_used > 0 and character.lasting.most("force-back") > 0:
        state = state.but(force_used=state.force_used - 1)
        return Outcome("Heal All: no damage, and a Force point back.", state)
    return Outcome("Heal All: no damage.", state)


@ACTIONS.action("new-story")
def new_story(scene: Scene, params: Params, dice: Random) -> Outcome:
    state = at_rest(_after_a_fight(InPlay.of(scene))).but(
        damage=0,
        ship_damage=0,
        borrowed_damage=0,
        force_used=0,
        fortune_used=0,
        rerolls_used=0,
        premonition_used=False,
        story_begun=False,
        newly_tempted=(),
        dominated=(),
        domination=0,
    )
    return Outcome("A new story began, with every pool full.", state)


@ACTIONS.action("spend")
def spend(scene: Scene, params: Params, dice: Random) -> Outcome:
    character = InPlay.of(scene)
    pool = pools(character)[params.choice("pool", ("force", "fortune", "rerolls"))]
    if not pool.left:
        scene.refuse(pool.name, "There is nothing left until a new story.")
    left = max(pool.left - 1, 0)
    return Outcome(f"{pool.name}: spent 1, leaving {left}.", pool.set_to(character.state, left))


@ACTIONS.action("set-by-hand")
def set_by_hand(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Set each pool that is named to what is left of it."""
    params = params.only_changed()
    character = InPlay.of(scene)
    state = character.state
    told = []
    for pool in pools(character).values():
        left = params.number(pool.key, 0, pool.size, default=pool.left)
        if left != pool.left:
            state = pool.set_to(state, left)
            told.append(f"{pool.name} from {pool.left} to {left}")
    if "premonition_used" in params:
        used = params.flag("premonition_used")
        if used != state.premonition_used:
            state = state.but(premonition_used=used)
            told.append("Premonition used" if used else "Premonition unused")
    if not told:
        return Outcome(state=state)
    return Outcome(f"Set by hand: {'; '.join(told)}.", state)

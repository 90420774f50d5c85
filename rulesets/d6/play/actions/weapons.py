"""Actions for attacking and reloading on foot."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.d6.play.attacks import (
    attack_difficulty,
    attack_pool,
    damage_pools,
    shots_left,
    weapon_named,
)
from rulesets.d6.play.checks import FollowUp, conclude, settle_plain, throw
from rulesets.d6.play.in_play import InPlay

ACTIONS = ActionRegistry()


@ACTIONS.action("attack")
def attack(scene: Scene, params: Params, dice: Random) -> Outcome:
    in_play = InPlay.at(scene)
    weapon = weapon_named(in_play, params.text("weapon"))
    state = in_play.state
    if weapon.ammo:
        if not shots_left(in_play, weapon):
            raise BadInput(f"The {weapon.name.lower()} is empty. Reload it first.")
        fired = state.shots_fired.get(weapon.key, 0) + 1
        state = state.but(shots_fired=state.shots_fired | {weapon.key: fired})
    follow = [
        FollowUp(label=f"{pool.label}, {pool.code}", action="roll", fields={"pool": pool.id})
        for pool in damage_pools(in_play, weapon)
    ]
    pool = attack_pool(in_play, weapon)
    against = attack_difficulty(in_play, weapon)
    check = throw(
        scene,
        params,
        dice,
        pool,
        against=against,
        follow=[button.model_dump() for button in follow],
    )
    return conclude(scene, check, settle_plain, state)


@ACTIONS.action("reload")
def reload(scene: Scene, params: Params, dice: Random) -> Outcome:
    in_play = InPlay.at(scene)
    weapon = weapon_named(in_play, params.text("weapon"))
    shots = params.number("shots", 0, weapon.ammo, weapon.ammo)
    fired = in_play.state.shots_fired | {weapon.key: weapon.ammo - shots}
    note = f"{weapon.name}: {shots} of {weapon.ammo} shots."
    return Outcome(note, in_play.state.but(shots_fired={key: n for key, n in fired.items() if n}))

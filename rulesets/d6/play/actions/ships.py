"""Pools that join a character to a ship, and what damage does to the ship."""

from random import Random
from typing import Any

from rulesets.core import BadInput, Term
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import listed
from rulesets.d6.play.checks import (
    SELF,
    Against,
    Check,
    FollowUp,
    Settlement,
    build_at,
    conclude,
    settle_plain,
    throw,
)
from rulesets.d6.play.damage import against_damage
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.state import SHIP_DAMAGE
from rulesets.d6.play.vessels import (
    DAMAGE_NAMES,
    FIRE_ARCS,
    LOSSES,
    SHIP_HITS,
    Vessel,
    evade_pool,
    gunnery_pool,
    hull_pool,
    mount_damage_pool,
    pilot_pool,
    required_vessel,
    shield_difficulty,
    shield_pool,
)
from rulesets.d6.rules.levels import MAX_DIFFICULTY, band_of
from rulesets.d6.ships.stats import (
    SCALES,
    Mount,
)


def _mount(vessel: Vessel, params: Params) -> Mount:
    mounts = {mount.name: mount for mount in vessel.stats.weapons}
    return mounts[params.choice("weapon", mounts)]


def _table_difficulty(in_play: InPlay, params: Params) -> Against:
    needed = params.number("difficulty", 1, MAX_DIFFICULTY, in_play.state.difficulty)
    return Against(needed, (Term(band_of(needed), needed),))


def pilot(scene: Scene, params: Params, dice: Random) -> Outcome:
    in_play = InPlay.at(scene)
    pool, against = pilot_pool(in_play, required_vessel(scene)), _table_difficulty(in_play, params)
    return conclude(scene, throw(scene, params, dice, pool, against), settle_plain)


def evade(scene: Scene, params: Params, dice: Random) -> Outcome:
    pool = evade_pool(InPlay.at(scene), required_vessel(scene))
    return conclude(scene, throw(scene, params, dice, pool, None), settle_plain)


def fire(scene: Scene, params: Params, dice: Random) -> Outcome:
    in_play, vessel = InPlay.at(scene), required_vessel(scene)
    mount = _mount(vessel, params)
    damage = mount_damage_pool(vessel, mount)
    label, fields = f"{damage.label}, {damage.code}", {"weapon": mount.name}
    follow = [FollowUp(label=label, action="ship-damage", fields=fields).model_dump()]
    pool, against = gunnery_pool(in_play, vessel, mount), _table_difficulty(in_play, params)
    return conclude(scene, throw(scene, params, dice, pool, against, follow=follow), settle_plain)


def roll_damage(scene: Scene, params: Params, dice: Random) -> Outcome:
    vessel = required_vessel(scene)
    pool = mount_damage_pool(vessel, _mount(vessel, params))
    return conclude(scene, throw(scene, params, dice, pool, None), settle_plain)


def raise_shields(scene: Scene, params: Params, dice: Random) -> Outcome:
    in_play, vessel = InPlay.at(scene), required_vessel(scene)
    if not vessel.shields:
        raise BadInput(f"{vessel.name} has no working shields.")
    arcs = params.number("arcs", 1, FIRE_ARCS, 1)
    needed = shield_difficulty(arcs)
    against = Against(needed, (Term(f"{arcs} of 4 fire arcs", needed, band_of(needed)),))
    pool = shield_pool(in_play, vessel)
    if arcs > 1:
        pool = pool.noting("The shield dice are shared among the arcs covered.")
    check = throw(scene, params, dice, pool, against, "shields", ship=vessel.who)
    return conclude(scene, check, settle_shields)


def _rolled_for(scene: Scene, check: Check) -> Vessel:
    return Vessel.of(check.context["ship"], build_at(scene, check.context["ship"]))


def settle_shields(scene: Scene, check: Check) -> Settlement:
    vessel = _rolled_for(scene, check)
    line = f"The shields are {'up' if check.success else 'down'}."
    return Settlement(lines=[line], states={vessel.who: vessel.state.but(shields_up=check.success)})


def resist(scene: Scene, params: Params, dice: Random) -> Outcome:
    vessel = required_vessel(scene)
    against = against_damage(params.number("damage", 0, MAX_DIFFICULTY), SHIP_HITS)
    check = throw(scene, params, dice, hull_pool(vessel), against, "hull", ship=vessel.who)
    return conclude(scene, check, settle_hull)


def settle_hull(scene: Scene, check: Check) -> Settlement:
    vessel, rung = _rolled_for(scene, check), check.rung or 0
    state, hit = vessel.state, SHIP_HITS[rung]
    if hit == "Unharmed":
        return Settlement(hit)
    if hit == "Shields blown":
        if not vessel.shields:
            return Settlement(
                "Controls ionised", ["The ship's rolls are at −1D this round and next."]
            )
        blown = state.but(shields_lost=min(state.shields_lost + 1, 30))
        return Settlement(
            hit, ["The shields lose 1D until they are repaired."], {vessel.who: blown}
        )
    held, new = SHIP_DAMAGE.index(state.damage), len(SHIP_DAMAGE) - 1 - rung
    # Light damage does not add up; any hit on a worse-damaged ship takes it a level further.
    level = SHIP_DAMAGE[min(max(new, held + (held > 1)), len(SHIP_DAMAGE) - 1)]
    lines = [f"{vessel.name} is {DAMAGE_NAMES[level].lower()}."]
    lines += ["The GM says which system suffers."] if level != "destroyed" else []
    return Settlement(hit, lines, {vessel.who: state.but(damage=level)})


def set_by_hand(scene: Scene, params: Params, dice: Random) -> Outcome:
    vessel = required_vessel(scene)
    changes: dict[str, Any] = {}
    said = []
    if "damage" in params:
        changes["damage"] = params.choice("damage", SHIP_DAMAGE)
        said.append(DAMAGE_NAMES[changes["damage"]].lower())
    if "shields_up" in params:
        changes["shields_up"] = params.flag("shields_up")
        said.append(f"shields {'up' if changes['shields_up'] else 'down'}")
    for name, system in LOSSES.items():
        if name in params:
            changes[name] = params.number(name, 0, 30)
            said.append(f"{changes[name]}D of {system.lower()} lost")
    if "foe_scale" in params:
        changes["foe_scale"] = params.choice("foe_scale", SCALES)
    note, state = f"{vessel.name}: {listed(said)}." if said else "", vessel.state.but(**changes)
    return Outcome(note, state) if vessel.who == SELF else Outcome(note, others={vessel.who: state})

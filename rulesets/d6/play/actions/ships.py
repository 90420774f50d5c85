"""Pools that join a character to a ship, and what damage does to the ship."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from rulesets.core import BadInput, Build, Term, Value
from rulesets.core.play import Outcome, Params, Scene, read_state
from rulesets.core.text import listed
from rulesets.core.traits import split
from rulesets.d6.models.ships import Scale
from rulesets.d6.play import pools
from rulesets.d6.play.actions.health import against_damage
from rulesets.d6.play.actions.weapons import scale_name
from rulesets.d6.play.checks import (
    SELF,
    Against,
    Check,
    FollowUp,
    Result,
    build_at,
    conclude,
    settle_plain,
    throw,
)
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.state import SHIP_DAMAGE, ShipDamage, ShipState
from rulesets.d6.rules.codes import DIE, show_code
from rulesets.d6.rules.levels import LEVELS, MAX_DIFFICULTY, band_of, shifted
from rulesets.d6.ships.stats import (
    SCALE_DICE,
    SCALES,
    Mount,
    ShipStats,
    ship_stats,
    show_hyperdrive,
)

FIRE_ARCS = 4
DAMAGE_NAMES: dict[ShipDamage, str] = {
    "sound": "Undamaged",
    "light": "Lightly damaged",
    "heavy": "Heavily damaged",
    "severe": "Severely damaged",
    "destroyed": "Destroyed",
}
LOSSES = {
    "maneuver_lost": "Maneuver",
    "fire_control_lost": "Fire control",
    "shields_lost": "Shields",
}
_SYSTEMS: dict[str, Callable[[int], str]] = {
    "maneuver": show_code,
    "hull": show_code,
    "shields": show_code,
    "space": str,
    "hyperdrive": show_hyperdrive,
}
_HITS = (*(DAMAGE_NAMES[level] for level in SHIP_DAMAGE[:0:-1]), "Shields blown", "Unharmed")


@dataclass(frozen=True)
class Vessel:
    """A ship as one roller sees it. `who` is its id, or `SELF` on its own sheet."""

    who: str
    build: Build
    state: ShipState
    foe: Scale | None

    @classmethod
    def of(cls, who: str, build: Build, foe: Scale | None = None) -> "Vessel":
        state = read_state(ShipState, build.play)
        return cls(who, build, state, state.foe_scale if who == SELF else foe)

    @cached_property
    def stats(self) -> ShipStats:
        return ship_stats(self.build)

    @property
    def name(self) -> str:
        return self.build.name or self.stats.model.name

    @property
    def foe_scale(self) -> Scale:
        return self.foe or self.stats.model.scale

    @property
    def shields(self) -> int:
        return max(self.stats.shields.pips - self.state.shields_lost * DIE, 0)

    def scaled(self, pool: Pool, smaller: bool, foes_roll: str) -> Pool:
        """Add the gap between scales if this ship is on the side that gains it on this roll."""
        gap = (SCALE_DICE[self.foe_scale] - self.stats.scale_dice) * DIE
        if (gap > 0) == smaller:
            return pool.plus(Change(f"{scale_name(self.foe_scale)}-scale foe", abs(gap)))
        reminder = f"For its scale, the foe adds {show_code(abs(gap))} {foes_roll}."
        return pool.noting(reminder) if gap else pool


def ships_in_reach(scene: Scene) -> dict[str, Build]:
    return {who: build for who, build in scene.others.items() if build.kind == "ship"}


def aboard(scene: Scene) -> Vessel | None:
    """The ship itself, or the one that the character chose, or else the first in reach."""
    if scene.build.kind == "ship":
        return Vessel.of(SELF, scene.build)
    state, ships = InPlay.at(scene).state, ships_in_reach(scene)
    who = state.ship if state.ship in ships else next(iter(ships), None)
    return None if who is None else Vessel.of(who, ships[who], state.ship_foe_scale)


def _vessel(scene: Scene) -> Vessel:
    if vessel := aboard(scene):
        return vessel
    raise BadInput("There is no ship within reach.")


def _crew_pool(sheet: InPlay, vessel: Vessel, skill: str, *names: str) -> Pool:
    trait = pools.best_for(sheet, split(skill).key, vessel.stats.model.name, vessel.name, *names)
    pool = pools.trait_pool(sheet, trait)
    return replace(pool, base_terms=(Term(pool.label, show_code(pool.base)),))


def _with_system(pool: Pool, name: str, pips: int, lost: int) -> Pool:
    return pool.including(name, pips).plus(Change(f"{name} lost to damage", -min(lost * DIE, pips)))


def pilot_pool(sheet: InPlay, vessel: Vessel) -> Pool:
    pool = _crew_pool(sheet, vessel, vessel.stats.piloting_skill)
    pool = _with_system(pool, "Maneuver", vessel.stats.maneuver.pips, vessel.state.maneuver_lost)
    return pool.named("aboard:pilot", f"Pilot {vessel.name}")


def evade_pool(sheet: InPlay, vessel: Vessel) -> Pool:
    pool = pilot_pool(sheet, vessel).plus(*pools.combat_sense(sheet))
    pool = vessel.scaled(pool, True, "to hit").noting("The attacker must reach this total.")
    return replace(
        pool.named("aboard:evade", f"Evade in {vessel.name}"), cp_limit=pools.DEFENCE_CP_LIMIT
    )


def gunnery_pool(sheet: InPlay, vessel: Vessel, mount: Mount) -> Pool:
    pool = _crew_pool(sheet, vessel, vessel.stats.gunnery_skill, mount.name)
    pool = _with_system(pool, "Fire control", mount.fire_control, vessel.state.fire_control_lost)
    return vessel.scaled(pool, True, "to dodge").named(
        f"aboard:gunnery:{mount.name}", f"Fire {mount.name}"
    )


def shield_pool(sheet: InPlay, vessel: Vessel) -> Pool:
    pool = _crew_pool(sheet, vessel, vessel.stats.shield_skill)
    return pool.named("aboard:shields", f"Raise {show_code(vessel.shields)} of shields")


def shield_difficulty(arcs: int) -> int:
    return shifted(LEVELS["easy"], arcs - 1)


def damage_pool(vessel: Vessel, mount: Mount) -> Pool:
    id, label = f"aboard:damage:{mount.name}", f"{mount.name} damage"
    pool = Pool(id, label, mount.damage.pips, mount.damage.terms, cp_limit=0)
    return vessel.scaled(pool, False, "to its hull")


def hull_pool(vessel: Vessel) -> Pool:
    hull = vessel.stats.hull
    pool = Pool("aboard:hull", f"Hull of {vessel.name}", hull.pips, hull.terms, cp_limit=0)
    up = vessel.state.shields_up
    pool = pool.plus(
        Change("Shields", vessel.shields, "" if up else "Not added: they are down", up)
    )
    return vessel.scaled(pool, False, "to its damage")


def _pools_aboard(scene: Scene) -> Iterator[Pool]:
    """The ship's own pools, and those of the character who crews it."""
    vessel = _vessel(scene)
    yield hull_pool(vessel)
    yield from (damage_pool(vessel, mount) for mount in vessel.stats.weapons)
    if vessel.who != SELF:
        sheet = InPlay.at(scene)
        yield from (crewed(sheet, vessel) for crewed in (pilot_pool, evade_pool, shield_pool))
        yield from (gunnery_pool(sheet, vessel, mount) for mount in vessel.stats.weapons)


def explain(scene: Scene, id: str) -> Value | None:
    """The working of a pool aboard, or of one of the ship's systems."""
    stats, system = _vessel(scene).stats, split(id).detail
    if id.startswith("aboard:system:") and system in _SYSTEMS:
        total = getattr(stats, system)
        return Value(id, system.capitalize(), _SYSTEMS[system](total.pips), total.terms)
    return next((pool.as_value() for pool in _pools_aboard(scene) if pool.id == id), None)


def systems(vessel: Vessel) -> list[tuple[str, str, str]]:
    """Each system's id for `explain`, its name and its rating."""
    return [
        (f"aboard:system:{key}", key.capitalize(), show(getattr(vessel.stats, key).pips))
        for key, show in _SYSTEMS.items()
    ]


def _mount(vessel: Vessel, params: Params) -> Mount:
    mounts = {mount.name: mount for mount in vessel.stats.weapons}
    return mounts[params.choice("weapon", mounts)]


def _table_difficulty(sheet: InPlay, params: Params) -> Against:
    needed = params.number("difficulty", 1, MAX_DIFFICULTY, sheet.state.difficulty)
    return Against(needed, (Term(band_of(needed), needed),))


def pilot(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = InPlay.at(scene)
    pool, against = pilot_pool(sheet, _vessel(scene)), _table_difficulty(sheet, params)
    return conclude(scene, throw(scene, params, dice, pool, against), settle_plain)


def evade(scene: Scene, params: Params, dice: Random) -> Outcome:
    pool = evade_pool(InPlay.at(scene), _vessel(scene))
    return conclude(scene, throw(scene, params, dice, pool, None), settle_plain)


def fire(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet, vessel = InPlay.at(scene), _vessel(scene)
    mount = _mount(vessel, params)
    damage = damage_pool(vessel, mount)
    label, fields = f"{damage.label}, {damage.code}", {"weapon": mount.name}
    follow = [FollowUp(label=label, action="ship-damage", fields=fields).model_dump()]
    pool, against = gunnery_pool(sheet, vessel, mount), _table_difficulty(sheet, params)
    return conclude(scene, throw(scene, params, dice, pool, against, follow=follow), settle_plain)


def roll_damage(scene: Scene, params: Params, dice: Random) -> Outcome:
    vessel = _vessel(scene)
    pool = damage_pool(vessel, _mount(vessel, params))
    return conclude(scene, throw(scene, params, dice, pool, None), settle_plain)


def raise_shields(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet, vessel = InPlay.at(scene), _vessel(scene)
    if not vessel.shields:
        raise BadInput(f"{vessel.name} has no working shields.")
    arcs = params.number("arcs", 1, FIRE_ARCS, 1)
    needed = shield_difficulty(arcs)
    against = Against(needed, (Term(f"{arcs} of 4 fire arcs", needed, band_of(needed)),))
    pool = shield_pool(sheet, vessel)
    if arcs > 1:
        pool = pool.noting("The shield dice are shared among the arcs covered.")
    check = throw(scene, params, dice, pool, against, "shields", ship=vessel.who)
    return conclude(scene, check, settle_shields)


def _rolled_for(scene: Scene, check: Check) -> Vessel:
    return Vessel.of(check.context["ship"], build_at(scene, check.context["ship"]))


def settle_shields(scene: Scene, check: Check) -> Result:
    vessel = _rolled_for(scene, check)
    line = f"The shields are {'up' if check.success else 'down'}."
    return Result(lines=[line], states={vessel.who: vessel.state.but(shields_up=check.success)})


def resist(scene: Scene, params: Params, dice: Random) -> Outcome:
    vessel = _vessel(scene)
    against = against_damage(params.number("damage", 0, MAX_DIFFICULTY), _HITS)
    check = throw(scene, params, dice, hull_pool(vessel), against, "hull", ship=vessel.who)
    return conclude(scene, check, settle_hull)


def settle_hull(scene: Scene, check: Check) -> Result:
    vessel, rung = _rolled_for(scene, check), check.rung or 0
    state, hit = vessel.state, _HITS[rung]
    if hit == "Unharmed":
        return Result(hit)
    if hit == "Shields blown":
        if not vessel.shields:
            return Result("Controls ionised", ["The ship's rolls are at −1D this round and next."])
        blown = state.but(shields_lost=min(state.shields_lost + 1, 30))
        return Result(hit, ["The shields lose 1D until they are repaired."], {vessel.who: blown})
    held, new = SHIP_DAMAGE.index(state.damage), len(SHIP_DAMAGE) - 1 - rung
    # Light damage does not add up; any hit on a worse-damaged ship takes it a level further.
    level = SHIP_DAMAGE[min(max(new, held + (held > 1)), len(SHIP_DAMAGE) - 1)]
    lines = [f"{vessel.name} is {DAMAGE_NAMES[level].lower()}."]
    lines += ["The GM says which system suffers."] if level != "destroyed" else []
    return Result(hit, lines, {vessel.who: state.but(damage=level)})


def set_by_hand(scene: Scene, params: Params, dice: Random) -> Outcome:
    vessel = _vessel(scene)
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

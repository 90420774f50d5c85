"""The pools and difficulties of attacks, defences and damage on foot."""

from dataclasses import replace

from rulesets.core import BadInput, Term
from rulesets.core.overruling import Breach
from rulesets.core.play import MAX_DICE, Scene
from rulesets.d6.models import Weapon
from rulesets.d6.models.equipment import Level
from rulesets.d6.play import pools
from rulesets.d6.play.acting import action_breaches
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pool import CP_LIMIT, DEFENCE_CP_LIMIT, Change, Pool
from rulesets.d6.play.pool_changes import (
    ATTACKS,
    DEFENCES,
    combat_sense,
    from_effort,
    own_modifiers,
)
from rulesets.d6.play.state import FULL_DODGE, MAX_ACTIONS, ActivePower, PlayState, Range
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE, parse_code, show_code

RANGES: dict[Range, Level] = {
    "point-blank": "very-easy",
    "short": "easy",
    "medium": "moderate",
    "long": "difficult",
}
UNARMED = Weapon(
    key="unarmed",
    name="Unarmed",
    skill="brawling",
    damage="0D",
    adds_strength=True,
    energy=False,
    difficulty="very-easy",
)


def weapon_named(in_play: InPlay, key: str) -> Weapon:
    for weapon in (*in_play.weapons, UNARMED):
        if weapon.key == key:
            return weapon
    raise BadInput("You are not carrying that weapon. Add it under Gear first.")


def _skill_for(in_play: InPlay, weapon: Weapon) -> str:
    return pools.best_for(in_play, weapon.skill, weapon.name)


def best_weapons(in_play: InPlay) -> list[Weapon]:
    """Those carried, by the sheet's own dice with them, and then bare hands."""

    def dice(weapon: Weapon) -> tuple[int, int]:
        skill = totals.pips_of(in_play.build, _skill_for(in_play, weapon))
        return skill, damage_pool(in_play, weapon).base

    # A grenade is nobody's main attack.
    ranked = sorted(
        in_play.weapons, key=lambda one: (not one.blast_damage, dice(one)), reverse=True
    )
    return [*ranked, UNARMED]


def attack_pool(in_play: InPlay, weapon: Weapon) -> Pool:
    pool = pools.trait_pool(in_play, _skill_for(in_play, weapon))
    if weapon.skill not in ATTACKS:
        pool = pool.plus(*combat_sense(in_play))
    if weapon.blast_damage:
        pool = pool.noting("Once it is thrown, cross it off under Gear.")
    pool = pool.named(f"attack:{weapon.key}", f"{weapon.name} attack")
    return replace(pool, cp_limit=CP_LIMIT)


def defence_pool(in_play: InPlay, skill: str) -> Pool:
    if skill == FULL_DODGE:
        return full_dodge_pool(in_play)
    if skill not in (*DEFENCES, "lightsaber"):
        raise BadInput("That skill is not a defence.")
    pool = pools.trait_pool(in_play, f"skill:{skill}")
    label = "Lightsaber parry" if skill == "lightsaber" else pool.label
    pool = pool.named(f"defence:{skill}", label).noting("The attacker must reach this total.")
    return replace(pool, cp_limit=DEFENCE_CP_LIMIT)


def full_dodge_pool(in_play: InPlay) -> Pool:
    """As the round's only action, it takes no penalty for itself."""
    pool = pools.trait_pool(in_play, "skill:dodge").named("defence:full-dodge", "Full dodge")
    return pool.noting("This total adds to the difficulty of every shot at you this round.")


def full_dodge_breaches(in_play: InPlay) -> list[Breach]:
    state = in_play.state
    if state.actions > 1 or state.reactions or state.acted_in == state.round:
        return [Breach("Full dodge", "It must be the round’s only action.")]
    return []


def having_acted(state: PlayState) -> PlayState:
    return having_focused(state).but(acted_in=state.round)


def having_focused(state: PlayState) -> PlayState:
    """Classic Concentration's dice go on one roll, though it remains an action of the round."""
    if focus := state.effect("focus"):
        return state.with_effect(focus.but(pips=0))
    return state


def acting(scene: Scene, *breaches: Breach) -> PlayState:
    """The state after an action, which these rules and those of the round may forbid."""
    in_play = InPlay.at(scene)
    scene.overruling.refuse_any([*action_breaches(in_play), *breaches])
    return having_acted(in_play.state)


def one_more_action(state: PlayState) -> PlayState:
    return state.but(actions=min(state.actions + 1, MAX_ACTIONS))


def parries_of(in_play: InPlay) -> list[str]:
    """The skills that answer a blow. A parry with a weapon is for someone who carries one."""
    armed_for = {weapon.skill for weapon in in_play.weapons}
    skills = []
    if "lightsaber" in armed_for:
        skills.append("lightsaber")
    if "melee-combat" in armed_for:
        skills.append("melee-parry")
    return [*skills, "brawling-parry"]


def can_parry_bolts(in_play: InPlay) -> bool:
    """It takes a lightsaber, with Lightsaber Control or Lightsaber Combat at work."""
    effects = in_play.state.effects
    is_guided = bool(blade_power(in_play)) or any("lightsaber-combat" in e.powers for e in effects)
    return is_guided and "lightsaber" in parries_of(in_play)


def blade_power(in_play: InPlay) -> ActivePower | None:
    """Lightsaber Control or Lightsaber Combat, if either is at work."""
    return in_play.state.effect("lightsaber") or in_play.state.effect("lightsaber-combat")


def lightsaber_reach(in_play: InPlay) -> int:
    """The most pips by which a power at work can move a lightsaber's damage."""
    reach = 0
    if in_play.state.effect("lightsaber"):
        reach = totals.pips_of(in_play.build, "power:lightsaber-control")
    elif in_play.state.effect("lightsaber-combat"):
        penalty = sum(change.pips for change in from_effort(in_play))
        reach = max(in_play.force_pips("control") + penalty, 0)
    return min(reach, MAX_DICE * DIE)


def damage_pool(in_play: InPlay, weapon: Weapon, zone: int = 0, blade: int = 0) -> Pool:
    """`zone` is the place of a blast radius, and `blade` the pips that a power adds."""
    pips = parse_code(weapon.damage)
    label = f"{weapon.name} damage"
    if weapon.blast_damage:
        pips = parse_code(weapon.blast_damage[zone])
        label += f" within {weapon.blast_radius[zone]} m"
    if weapon.adds_strength:
        pool = pools.strength_pool(in_play).including(weapon.name, pips)
        pool = replace(pool, cp_limit=CP_LIMIT)
    else:
        pool = Pool("", "", pips, (Term(weapon.name, show_code(pips)),), cp_limit=0)
    if weapon.skill == "brawling":
        raging = (t for t in in_play.species_traits if t.id in in_play.state.situations)
        pool = pool.plus(*(Change(trait.name, trait.brawling_damage) for trait in raging))
    if weapon.skill == "lightsaber" and (power := blade_power(in_play)):
        reach = lightsaber_reach(in_play)
        pool = pool.plus(Change(power.name, max(-reach, min(blade, reach))))
    pool = pool.plus(*own_modifiers(in_play, "damage"))
    return pool.named(f"damage:{weapon.key}:{zone}", label)


def damage_pools(in_play: InPlay, weapon: Weapon, blade: int = 0) -> list[Pool]:
    zones = range(len(weapon.blast_damage) or 1)
    return [damage_pool(in_play, weapon, zone, blade) for zone in zones]


def shots_left(in_play: InPlay, weapon: Weapon) -> int:
    return max(weapon.ammo - in_play.state.shots_fired.get(weapon.key, 0), 0)


def weapon_breaches(in_play: InPlay, weapon: Weapon) -> list[Breach]:
    found = action_breaches(in_play)
    if weapon.ammo and not shots_left(in_play, weapon):
        found.append(Breach("Ammunition", f"The {weapon.name.lower()} is empty. Reload it first."))
    return found


def after_an_attack(in_play: InPlay, weapon: Weapon) -> PlayState:
    """With a shot fewer, if the weapon's are counted and it has any left."""
    state = having_acted(in_play.state)
    if not shots_left(in_play, weapon):
        return state
    fired = state.shots_fired
    return state.but(shots_fired=fired | {weapon.key: fired.get(weapon.key, 0) + 1})

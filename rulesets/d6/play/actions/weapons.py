"""Attacks, defences and damage on foot."""

from dataclasses import replace
from random import Random

from rulesets.core import BadInput, Term
from rulesets.core.play import MAX_DICE, Outcome, Params, Scene
from rulesets.d6.models import Weapon
from rulesets.d6.models.equipment import Level
from rulesets.d6.play import pools
from rulesets.d6.play.checks import Against, FollowUp, conclude, settle_plain, throw
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.state import Range
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE, parse_code, show_code
from rulesets.d6.rules.levels import LEVELS, level_name
from rulesets.d6.ships.stats import SCALE_DICE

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


def scale_name(scale: str) -> str:
    return "Death Star" if scale == "death-star" else scale.capitalize()


def weapon_named(sheet: InPlay, key: str) -> Weapon:
    for weapon in (*sheet.weapons, UNARMED):
        if weapon.key == key:
            return weapon
    raise BadInput("You are not carrying that weapon. Add it under Gear first.")


def _larger_foe(sheet: InPlay) -> Change:
    scale = sheet.state.foe_scale
    return Change(f"{scale_name(scale)}-scale foe", SCALE_DICE[scale] * DIE)


def attack_pool(sheet: InPlay, weapon: Weapon) -> Pool:
    pool = pools.trait_pool(sheet, pools.best_for(sheet, weapon.skill, weapon.name))
    if weapon.skill not in pools.ATTACKS:
        pool = pool.plus(*pools.combat_sense(sheet))
    if weapon.blast_damage:
        pool = pool.noting("Once its damage is rolled, cross it off under Gear.")
    return replace(
        pool.plus(_larger_foe(sheet)).named(f"attack:{weapon.key}", f"{weapon.name} attack"),
        cp_limit=pools.CP_LIMIT,
        difficulty=attack_difficulty(sheet, weapon).difficulty,
    )


def attack_difficulty(sheet: InPlay, weapon: Weapon) -> Against:
    state = sheet.state
    if state.defence:
        return Against(state.defence, (Term("The foe's dodge or parry", state.defence),))
    level = RANGES[state.range] if weapon.long else weapon.difficulty
    label = f"{state.range.replace('-', ' ').capitalize()} range" if weapon.long else weapon.name
    return Against(LEVELS[level], (Term(label, LEVELS[level], level_name(level)),))


def defence_pool(sheet: InPlay, skill: str) -> Pool:
    if skill not in (*pools.DEFENCES, "lightsaber"):
        raise BadInput("That skill is not a defence.")
    pool = pools.trait_pool(sheet, f"skill:{skill}")
    pool = pool.plus(_larger_foe(sheet)) if skill == "dodge" else pool
    label = "Lightsaber parry" if skill == "lightsaber" else pool.label
    pool = pool.named(f"defence:{skill}", label).noting("The attacker must reach this total.")
    return replace(pool, cp_limit=pools.DEFENCE_CP_LIMIT)


def lightsaber_reach(sheet: InPlay) -> int:
    """The most pips by which Lightsaber Control can move the damage, while it is at work."""
    working = sheet.state.effect("lightsaber")
    total = totals.pips_of(sheet.build, "power:lightsaber-control")
    return min(total, MAX_DICE * DIE) if working else 0


def lightsaber_setting(sheet: InPlay) -> int:
    reach = lightsaber_reach(sheet)
    return max(-reach, min(sheet.state.lightsaber_damage, reach))


def damage_pool(sheet: InPlay, weapon: Weapon, zone: int = 0) -> Pool:
    pips = parse_code(weapon.blast_damage[zone] if weapon.blast_damage else weapon.damage)
    if weapon.adds_strength:
        pool = pools.strength_pool(sheet).including(weapon.name, pips)
        pool = replace(pool, cp_limit=pools.CP_LIMIT)
    else:
        pool = Pool("", "", pips, (Term(weapon.name, show_code(pips)),), cp_limit=0)
    if weapon.skill == "brawling":
        raging = (t for t in sheet.species_traits if t.id in sheet.state.situations)
        pool = pool.plus(*(Change(trait.name, trait.brawling_damage) for trait in raging))
    if weapon.skill == "lightsaber":
        pool = pool.plus(Change("Lightsaber Control", lightsaber_setting(sheet)))
    if gap := _larger_foe(sheet).pips:
        pool = pool.noting(f"For its scale, the foe adds {show_code(gap)} to resist this.")
    within = f" within {weapon.blast_radius[zone]} m" if weapon.blast_damage else ""
    pool = pool.plus(*pools.own_modifiers(sheet, "damage"))
    return pool.named(f"damage:{weapon.key}:{zone}", f"{weapon.name} damage{within}")


def damage_pools(sheet: InPlay, weapon: Weapon) -> list[Pool]:
    return [damage_pool(sheet, weapon, zone) for zone in range(len(weapon.blast_damage) or 1)]


def shots_left(sheet: InPlay, weapon: Weapon) -> int:
    return max(weapon.ammo - sheet.state.shots_fired.get(weapon.key, 0), 0)


def attack(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = InPlay.at(scene)
    weapon, state = weapon_named(sheet, params.text("weapon")), sheet.state
    if weapon.ammo:
        if not shots_left(sheet, weapon):
            raise BadInput(f"The {weapon.name.lower()} is empty. Reload it first.")
        fired = state.shots_fired.get(weapon.key, 0) + 1
        state = state.but(shots_fired=state.shots_fired | {weapon.key: fired})
    follow = [
        FollowUp(label=f"{pool.label}, {pool.code}", action="roll", fields={"pool": pool.id})
        for pool in damage_pools(sheet, weapon)
    ]
    pool, against = attack_pool(sheet, weapon), attack_difficulty(sheet, weapon)
    check = throw(scene, params, dice, pool, against, follow=[f.model_dump() for f in follow])
    return conclude(scene, check, settle_plain, state)


def reload(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = InPlay.at(scene)
    weapon = weapon_named(sheet, params.text("weapon"))
    shots = params.number("shots", 0, weapon.ammo, weapon.ammo)
    fired = sheet.state.shots_fired | {weapon.key: weapon.ammo - shots}
    note = f"{weapon.name}: {shots} of {weapon.ammo} shots."
    return Outcome(note, sheet.state.but(shots_fired={key: n for key, n in fired.items() if n}))

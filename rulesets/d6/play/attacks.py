"""The pools and difficulties of attacks, defences and damage on foot."""

from dataclasses import replace

from rulesets.core import BadInput, Term
from rulesets.core.play import MAX_DICE
from rulesets.d6.models import Weapon
from rulesets.d6.models.equipment import Level
from rulesets.d6.play import pools
from rulesets.d6.play.checks import Against, against_number
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.state import Range
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE, parse_code, show_code
from rulesets.d6.rules.levels import LEVELS
from rulesets.d6.ships.stats import SCALE_DICE, scale_name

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


def _larger_foe(in_play: InPlay) -> Change:
    scale = in_play.state.foe_scale
    return Change(f"{scale_name(scale)}-scale foe", SCALE_DICE[scale] * DIE)


def attack_pool(in_play: InPlay, weapon: Weapon) -> Pool:
    pool = pools.trait_pool(in_play, pools.best_for(in_play, weapon.skill, weapon.name))
    if weapon.skill not in pools.ATTACKS:
        pool = pool.plus(*pools.combat_sense(in_play))
    if weapon.blast_damage:
        pool = pool.noting("Once its damage is rolled, cross it off under Gear.")
    return replace(
        pool.plus(_larger_foe(in_play)).named(f"attack:{weapon.key}", f"{weapon.name} attack"),
        cp_limit=pools.CP_LIMIT,
        difficulty=attack_difficulty(in_play, weapon).difficulty,
    )


def attack_difficulty(in_play: InPlay, weapon: Weapon) -> Against:
    state = in_play.state
    if state.defence:
        return Against(state.defence, (Term("The foe's dodge or parry", state.defence),))
    if weapon.long:
        label = f"{state.range.replace('-', ' ').capitalize()} range"
        return against_number(label, LEVELS[RANGES[state.range]])
    return against_number(weapon.name, LEVELS[weapon.difficulty])


def defence_pool(in_play: InPlay, skill: str) -> Pool:
    if skill not in (*pools.DEFENCES, "lightsaber"):
        raise BadInput("That skill is not a defence.")
    pool = pools.trait_pool(in_play, f"skill:{skill}")
    if skill == "dodge":
        pool = pool.plus(_larger_foe(in_play))
    label = "Lightsaber parry" if skill == "lightsaber" else pool.label
    pool = pool.named(f"defence:{skill}", label).noting("The attacker must reach this total.")
    return replace(pool, cp_limit=pools.DEFENCE_CP_LIMIT)


def lightsaber_reach(in_play: InPlay) -> int:
    """The most pips by which Lightsaber Control can move the damage, while it is at work."""
    if not in_play.state.effect("lightsaber"):
        return 0
    return min(totals.pips_of(in_play.build, "power:lightsaber-control"), MAX_DICE * DIE)


def lightsaber_setting(in_play: InPlay) -> int:
    reach = lightsaber_reach(in_play)
    return max(-reach, min(in_play.state.lightsaber_damage, reach))


def damage_pool(in_play: InPlay, weapon: Weapon, zone: int = 0) -> Pool:
    """`zone` is the place of a blast radius, counted from the centre."""
    pips = parse_code(weapon.damage)
    label = f"{weapon.name} damage"
    if weapon.blast_damage:
        pips = parse_code(weapon.blast_damage[zone])
        label += f" within {weapon.blast_radius[zone]} m"
    if weapon.adds_strength:
        pool = pools.strength_pool(in_play).including(weapon.name, pips)
        pool = replace(pool, cp_limit=pools.CP_LIMIT)
    else:
        pool = Pool("", "", pips, (Term(weapon.name, show_code(pips)),), cp_limit=0)
    if weapon.skill == "brawling":
        raging = (t for t in in_play.species_traits if t.id in in_play.state.situations)
        pool = pool.plus(*(Change(trait.name, trait.brawling_damage) for trait in raging))
    if weapon.skill == "lightsaber":
        pool = pool.plus(Change("Lightsaber Control", lightsaber_setting(in_play)))
    if gap := _larger_foe(in_play).pips:
        pool = pool.noting(f"For its scale, the foe adds {show_code(gap)} to resist this.")
    pool = pool.plus(*pools.own_modifiers(in_play, "damage"))
    return pool.named(f"damage:{weapon.key}:{zone}", label)


def damage_pools(in_play: InPlay, weapon: Weapon) -> list[Pool]:
    return [damage_pool(in_play, weapon, zone) for zone in range(len(weapon.blast_damage) or 1)]


def shots_left(in_play: InPlay, weapon: Weapon) -> int:
    return max(weapon.ammo - in_play.state.shots_fired.get(weapon.key, 0), 0)

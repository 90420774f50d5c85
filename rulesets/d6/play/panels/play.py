"""What the Play and Skills tabs show, and the strip that heads every tab."""

from typing import Any

from rulesets.core.play import Scene
from rulesets.core.traits import split
from rulesets.d6.models import Attribute, Weapon
from rulesets.d6.play import pools
from rulesets.d6.play.attacks import (
    RANGES,
    UNARMED,
    attack_pool,
    damage_pools,
    defence_pool,
    lightsaber_reach,
    lightsaber_setting,
    shots_left,
)
from rulesets.d6.play.checks import pool_chance
from rulesets.d6.play.damage import DAMAGE_KINDS, resist_pool
from rulesets.d6.play.healing import (
    MEDPAC_LEVELS,
    REST,
    first_aid_pool,
    hastened,
    medpacs,
    rest_pool,
)
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.named_pools import initiative_pool
from rulesets.d6.play.panels.lines import SCALE_CHOICES, PoolLine, at_work, pool_line, trait_line
from rulesets.d6.play.panels.strip import strip
from rulesets.d6.play.situations import MODIFIER_TARGETS, situations
from rulesets.d6.play.state import WOUNDS, wound_name
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import signed_code
from rulesets.d6.rules.levels import LEVELS

BEST_SKILLS = 8
MOST_GEMS = 6
_WOUND_LABELS = ("Healthy", "Wounded", "Twice", "Incap.", "Mortal", "Dead")


def play(scene: Scene) -> dict[str, Any]:
    in_play = InPlay.at(scene)
    build, state, speed = in_play.build, in_play.state, in_play.state.effect("speed")
    place = WOUNDS.index(state.wound)
    return strip(in_play) | {
        "wounds": [
            {"key": wound, "label": label, "name": wound_name(wound), "reached": 0 < n <= place}
            for n, (wound, label) in enumerate(zip(WOUNDS, _WOUND_LABELS, strict=True))
        ],
        "move": totals.move(build) + (speed.amount if speed else 0),
        "force_gems": range(min(in_play.force_points, MOST_GEMS)),
        "turning": min(in_play.dark_side_points, 6) / 6,
        "numbers": [
            ("stuns", "Stuns", len(state.stuns)),
            ("force_points", "Force Points", in_play.force_points),
            ("dark_side_points", "Dark Side Points", in_play.dark_side_points),
            ("round", "Round", state.round),
        ],
        "situation_count": len(state.situations) + len(state.modifiers),
        "effects": at_work(in_play),
        "attributes": [
            trait_line(in_play, entry.id) for entry in build.content.of(Attribute).values()
        ],
        "best": [
            pool_line(in_play, initiative_pool(in_play)),
            *(pool_line(in_play, pools.trait_pool(in_play, trait)) for trait in _best(in_play)),
        ],
        "weapons": [_weapon(in_play, weapon) for weapon in (*in_play.weapons, UNARMED)],
        "ranged": any(weapon.long for weapon in in_play.weapons),
        "ranges": [(key, key.replace("-", " ").capitalize()) for key in RANGES],
        "scales": SCALE_CHOICES,
        "defences": [pool_line(in_play, defence_pool(in_play, key)) for key in _defences(in_play)],
        "resists": [(kind, resist_pool(in_play, kind)) for kind in DAMAGE_KINDS],
        "healing": _healing(scene, in_play),
        "situations": [(*s, s[0] in state.situations) for s in situations(in_play)],
        "traits": [t for t in in_play.species_traits if not (t.pips or t.brawling_damage)],
        "modifiers": _modifiers(in_play),
    }


def _best(in_play: InPlay) -> list[str]:
    build = in_play.build
    trained = [
        t for t in build.traits if split(t).kind in ("skill", "specialization", "advanced-skill")
    ]
    rollable = [trait for trait in trained if totals.can_roll(build, trait)]
    return sorted(rollable, key=lambda trait: -totals.pips_of(build, trait))[:BEST_SKILLS]


def _defences(in_play: InPlay) -> list[str]:
    skills = {weapon.skill for weapon in in_play.weapons}
    blades = {"melee-parry": "melee-combat", "lightsaber": "lightsaber"}
    return [
        "dodge",
        *(parry for parry, skill in blades.items() if skill in skills),
        "brawling-parry",
    ]


def _weapon(in_play: InPlay, weapon: Weapon) -> dict[str, Any]:
    reach = lightsaber_reach(in_play) if weapon.skill == "lightsaber" else 0
    setting = lightsaber_setting(in_play)
    steps = sorted({-reach, setting, *range(-(reach // 3) * 3, reach + 1, 3), reach})
    damage = damage_pools(in_play, weapon)
    attack = pool_line(in_play, attack_pool(in_play, weapon), name=weapon.name)
    ranges = f"{weapon.short}/{weapon.medium}/{weapon.long}"
    zones = [f"To {radius} m" for radius in weapon.blast_radius] or ["Damage"]
    return {
        "weapon": weapon,
        "attack": attack,
        "hint": f"Against {attack.difficulty}{f' · {ranges} m' if weapon.long else ''}",
        "damage": list(zip(zones, damage, strict=True)),
        "shots": shots_left(in_play, weapon),
        "setting": setting,
        "settings": [(n, f"Damage {signed_code(n)}" if n else "Damage as it is") for n in steps]
        if reach
        else [],
    }


def _healing(scene: Scene, in_play: InPlay) -> dict[str, Any]:
    first_aid, people = first_aid_pool(in_play), {"": scene.build, **scene.others}
    patients = []
    for who, build in people.items():
        if build.kind != "ship" and (wound := InPlay.of(build).state.wound) in MEDPAC_LEVELS:
            needed = LEVELS[MEDPAC_LEVELS[wound]]
            chance = pool_chance(in_play.build, first_aid, needed)
            name = f"Medpac on {build.name if who else 'yourself'}"
            patients.append(
                (who, wound_name(wound), PoolLine(first_aid, needed, chance, name=name))
            )
    found: dict[str, Any] = {"patients": patients, "medpacs": medpacs(in_play)}
    if in_play.state.wound in REST:
        (days, needed), pool = REST[in_play.state.wound], rest_pool(in_play)
        name = "Healing roll" if hastened(in_play) else f"Rest {days} days"
        found["rest"] = PoolLine(pool, needed, pool_chance(in_play.build, pool, needed), name=name)
        found["rest_hint"] = f"Strength against {needed}"
    return found


def _modifiers(in_play: InPlay) -> dict[str, Any]:
    build = in_play.build
    entries = (e for e in build.content if e.kind in ("attribute", "force-skill", "power", "skill"))
    traits = [(entry.id, entry.name) for entry in entries if totals.can_roll(build, entry.id)]
    traits.sort(key=lambda pair: (not pair[0].startswith("attribute:"), pair[1]))
    targets = dict((*MODIFIER_TARGETS, *traits))
    held = [
        (modifier, signed_code(modifier.pips), targets.get(modifier.target, modifier.target))
        for modifier in in_play.state.modifiers
    ]
    return {"held": held, "targets": list(targets.items())}

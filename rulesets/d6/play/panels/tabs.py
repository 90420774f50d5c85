"""What the Play and Skills tabs show, and the strip that heads every tab."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rulesets.core.lists import SKILLS
from rulesets.core.play import Scene
from rulesets.core.text import counted
from rulesets.core.traits import split
from rulesets.d6.models import AdvancedSkill, Attribute, Skill, Weapon
from rulesets.d6.play import pools
from rulesets.d6.play.actions import health, rolls, tracking, weapons
from rulesets.d6.play.checks import pool_chance
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Pool
from rulesets.d6.play.state import WOUNDS, Effect, wound_name
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import format_code, signed_code
from rulesets.d6.rules.levels import LEVELS, band_of, level_name
from rulesets.d6.ships.stats import SCALES

BEST_SKILLS = 8
SCALE_CHOICES = tuple((scale, weapons.scale_name(scale)) for scale in SCALES)
MOST_GEMS = 6
_ACTION_CHOICES = (1, 2, 3, 4)
_WOUND_LABELS = ("Healthy", "Wounded", "Twice", "Incap.", "Mortal", "Dead")


class Line(NamedTuple):
    """A pool in a list, with its chance against `difficulty` if it has one."""

    pool: Pool
    difficulty: int
    chance: float | None
    trained: bool = True
    name: str = ""

    @property
    def kind(self) -> str:
        return split(self.pool.id).kind


def line(sheet: InPlay, pool: Pool, trained: bool = True, name: str = "") -> Line:
    needed = rolls.usual_difficulty(sheet, pool)
    chance = pool_chance(sheet.build, pool, needed) if needed else None
    return Line(pool, needed, chance, trained, name or pool.label)


def trait_line(sheet: InPlay, trait: str) -> Line:
    kind, _, detail = split(trait)
    name = detail if kind == "specialization" else ""
    return line(sheet, pools.trait_pool(sheet, trait), sheet.build.rank(trait) > 0, name)


def condition(sheet: InPlay) -> str:
    state = sheet.state
    words = [] if state.wound == "healthy" else [wound_name(state.wound)]
    words += ["Stunned"] if state.stuns else []
    words += ["Unconscious"] if state.unconscious else []
    return ", ".join(words).capitalize() or "Healthy"


def strip(sheet: InPlay) -> dict[str, Any]:
    state = sheet.state
    named = {number: level_name(level) for level, number in LEVELS.items()}
    named.setdefault(state.difficulty, f"{band_of(state.difficulty)} {state.difficulty}")
    return {
        "sheet": sheet,
        "state": state,
        "condition": condition(sheet),
        "hurt": condition(sheet) != "Healthy",
        "cannot_act": pools.cannot_act(sheet),
        "changes": [
            (c.label, signed_code(c.pips), c.pips > 0) for c in pools.general_changes(sheet)
        ],
        "action_choices": [*_ACTION_CHOICES, max(state.actions, 5)],
        "difficulties": sorted(named.items()),
    }


def describe(sheet: InPlay, effect: Effect) -> str:
    """What a power at work is doing, in a few words."""
    build, bonus = sheet.build, signed_code(effect.pips)
    target = totals.name_of(build, effect.target) if effect.target else ""
    blade = signed_code(build.rank("power:lightsaber-control"))
    said = {
        "concentration": f"{bonus} to {target}",
        "enhance": f"{bonus} to {target}",
        "jump": f"{bonus} to jump",
        "speed": f"Move +{effect.amount}",
        "force-shield": f"+{format_code(totals.force_shield(build))} to resist damage",
        "lightsaber": f"{blade} to Lightsaber",
        "control-pain": "No wound or stun penalty",
        "combat-sense": "+2 to attack and defend",
        "trance": f"Powers used on you are {effect.amount} harder",
        "afterglow": f"+{max(effect.amount - sheet.dark_side_points, 0)} to Force rolls",
        "healing": f"{counted(effect.amount, 'healing roll')} at +2",
        "astrogation": f"Astrogation is {band_of(effect.amount)}",
        "tireless": "Roll Moderate Stamina each day",
    }.get(effect.kind, "")
    burden = f"{signed_code(-effect.burden * 3)} to every action" if effect.burden else ""
    return said or burden or ("Takes no action, and survives a stun" if effect.subconscious else "")


def at_work(sheet: InPlay) -> list[dict[str, Any]]:
    return [{"effect": effect, "text": describe(sheet, effect)} for effect in sheet.state.effects]


def play(scene: Scene) -> dict[str, Any]:
    sheet = InPlay.at(scene)
    build, state, speed = sheet.build, sheet.state, sheet.state.effect("speed")
    place = WOUNDS.index(state.wound)
    return strip(sheet) | {
        "wounds": [
            {"key": wound, "label": label, "name": wound_name(wound), "reached": 0 < n <= place}
            for n, (wound, label) in enumerate(zip(WOUNDS, _WOUND_LABELS, strict=True))
        ],
        "move": totals.move(build) + (speed.amount if speed else 0),
        "force_gems": range(min(sheet.force_points, MOST_GEMS)),
        "turning": min(sheet.dark_side_points, 6) / 6,
        "numbers": [
            ("stuns", "Stuns", len(state.stuns)),
            ("force_points", "Force Points", sheet.force_points),
            ("dark_side_points", "Dark Side Points", sheet.dark_side_points),
            ("round", "Round", state.round),
        ],
        "situation_count": len(state.situations) + len(state.modifiers),
        "effects": at_work(sheet),
        "attributes": [
            trait_line(sheet, entry.id) for entry in build.content.of(Attribute).values()
        ],
        "best": [
            line(sheet, rolls.initiative_pool(sheet)),
            *(line(sheet, pools.trait_pool(sheet, trait)) for trait in _best(sheet)),
        ],
        "weapons": [_weapon(sheet, weapon) for weapon in (*sheet.weapons, weapons.UNARMED)],
        "ranged": any(weapon.long for weapon in sheet.weapons),
        "ranges": [(key, key.replace("-", " ").capitalize()) for key in weapons.RANGES],
        "scales": SCALE_CHOICES,
        "defences": [line(sheet, weapons.defence_pool(sheet, key)) for key in _defences(sheet)],
        "resists": [(kind, health.resist_pool(sheet, kind)) for kind in health.DAMAGE_KINDS],
        "healing": _healing(scene, sheet),
        "situations": [(*s, s[0] in state.situations) for s in tracking.situations(sheet)],
        "traits": [t for t in sheet.species_traits if not (t.pips or t.brawling_damage)],
        "modifiers": _modifiers(sheet),
    }


def _best(sheet: InPlay) -> list[str]:
    build = sheet.build
    trained = [
        t for t in build.traits if split(t).kind in ("skill", "specialization", "advanced-skill")
    ]
    rollable = [trait for trait in trained if totals.can_roll(build, trait)]
    return sorted(rollable, key=lambda trait: -totals.pips_of(build, trait))[:BEST_SKILLS]


def _defences(sheet: InPlay) -> list[str]:
    skills = {weapon.skill for weapon in sheet.weapons}
    blades = {"melee-parry": "melee-combat", "lightsaber": "lightsaber"}
    return [
        "dodge",
        *(parry for parry, skill in blades.items() if skill in skills),
        "brawling-parry",
    ]


def _weapon(sheet: InPlay, weapon: Weapon) -> dict[str, Any]:
    reach = weapons.lightsaber_reach(sheet) if weapon.skill == "lightsaber" else 0
    setting = weapons.lightsaber_setting(sheet)
    steps = sorted({-reach, setting, *range(-(reach // 3) * 3, reach + 1, 3), reach})
    damage = weapons.damage_pools(sheet, weapon)
    attack = line(sheet, weapons.attack_pool(sheet, weapon), name=weapon.name)
    ranges = f"{weapon.short}/{weapon.medium}/{weapon.long}"
    zones = [f"To {radius} m" for radius in weapon.blast_radius] or ["Damage"]
    return {
        "weapon": weapon,
        "attack": attack,
        "hint": f"Against {attack.difficulty}{f' · {ranges} m' if weapon.long else ''}",
        "damage": list(zip(zones, damage, strict=True)),
        "shots": weapons.shots_left(sheet, weapon),
        "setting": setting,
        "settings": [(n, f"Damage {signed_code(n)}" if n else "Damage as it is") for n in steps]
        if reach
        else [],
    }


def _healing(scene: Scene, sheet: InPlay) -> dict[str, Any]:
    first_aid, people = health.first_aid_pool(sheet), {"": scene.build, **scene.others}
    patients = []
    for who, build in people.items():
        if build.kind != "ship" and (wound := InPlay.of(build).state.wound) in health.MEDPAC_LEVELS:
            needed = LEVELS[health.MEDPAC_LEVELS[wound]]
            chance = pool_chance(sheet.build, first_aid, needed)
            name = f"Medpac on {build.name if who else 'yourself'}"
            patients.append((who, wound_name(wound), Line(first_aid, needed, chance, name=name)))
    found: dict[str, Any] = {"patients": patients, "medpacs": health.medpacs(sheet)}
    if sheet.state.wound in health.REST:
        (days, needed), pool = health.REST[sheet.state.wound], health.rest_pool(sheet)
        name = "Healing roll" if health.hastened(sheet) else f"Rest {days} days"
        found["rest"] = Line(pool, needed, pool_chance(sheet.build, pool, needed), name=name)
        found["rest_hint"] = f"Strength against {needed}"
    return found


def _modifiers(sheet: InPlay) -> dict[str, Any]:
    build = sheet.build
    entries = (e for e in build.content if e.kind in ("attribute", "force-skill", "power", "skill"))
    traits = [(entry.id, entry.name) for entry in entries if totals.can_roll(build, entry.id)]
    traits.sort(key=lambda pair: (not pair[0].startswith("attribute:"), pair[1]))
    targets = dict((*tracking.MODIFIER_TARGETS, *traits))
    held = [
        (modifier, signed_code(modifier.pips), targets.get(modifier.target, modifier.target))
        for modifier in sheet.state.modifiers
    ]
    return {"held": held, "targets": list(targets.items())}


def skills(scene: Scene) -> dict[str, Any]:
    sheet = InPlay.at(scene)
    build = sheet.build
    every = list(build.content.of(Skill).values())
    every = [s for s in every if s.key in build.named_keys or s.id not in build.rules.banned]
    listing = scene.window.cut("skills", every, SKILLS, build.named_keys)
    groups = []
    for attribute in build.content.of(Attribute).values():
        under = _under(sheet, attribute.key, listing.items)
        lines = [(trait_line(sheet, t), shown or bool(listing.paging)) for t, shown in under]
        groups.append(
            {
                "attribute": trait_line(sheet, attribute.id),
                "shown": [found for found, shown in lines if shown],
                "more": [found for found, shown in lines if not shown],
            }
        )
    return strip(sheet) | {"groups": groups, "paging": listing.paging}


def _under(sheet: InPlay, attribute: str, skills: Sequence[Skill]) -> Iterator[tuple[str, bool]]:
    """An attribute's traits, each with whether it is trained, or has a specialization."""
    build = sheet.build
    specialized = [trait for trait, rank in build.of_kind("specialization") if rank > 0]
    for skill in (s for s in skills if s.attribute == attribute):
        held = [str(trait) for trait in specialized if trait.key == skill.key]
        trained = bool(build.rank(skill.id) or held)
        if trained or skill.id not in build.rules.banned:
            yield skill.id, trained
            yield from ((trait, True) for trait in held)
    for advanced in build.content.of(AdvancedSkill).values():
        if advanced.attribute == attribute and build.rank(advanced.id) > 0:
            yield advanced.id, True

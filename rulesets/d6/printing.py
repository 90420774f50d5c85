"""What the printed sheet of a character or a ship holds."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from typing import Any

from rulesets.core import Build
from rulesets.core.play import read_state
from rulesets.core.printing import Box, Figure, Note, Parts, Printing, Track, balances, gear, tagged
from rulesets.core.traits import split
from rulesets.d6.models import AdvancedSkill, Armour, Attribute, ClassicPower, Power, Skill, Weapon
from rulesets.d6.play.attacks import UNARMED, attack_pool, damage_pools
from rulesets.d6.play.damage import DAMAGE_KINDS, resist_pool
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.state import SHIP_DAMAGE, WOUNDS, PlayState, ShipState, wound_name
from rulesets.d6.play.vessels import DAMAGE_NAMES, LOSSES
from rulesets.d6.rules import totals, values
from rulesets.d6.rules.codes import DIE, format_code, parse_code, show_code, signed_code
from rulesets.d6.rules.levels import LEVELS, band_of, level_name
from rulesets.d6.rules.totals import name_of, pips_of
from rulesets.d6.ships import values as ship_values
from rulesets.d6.ships.stats import parts_of, ship_stats, show_hyperdrive

Row = dict[str, Any]
_MARGINS = ("0–3", "4–8", "9–12", "13–15", "16+")
_HITS = ("Stunned", "Wounded", "Incapacitated", "Mortally wounded", "Killed")
_SHIP_HITS = ("Shields blown", *(DAMAGE_NAMES[level] for level in SHIP_DAMAGE[1:]))
_PENALTIES = {"wounded": "−1D", "wounded-twice": "−2D"}
_LEAST_STUN_BOXES = 3
_MOST_LOST_DICE = 12


def sheet(build: Build) -> Parts:
    return (_ship(build) if build.kind == "ship" else _character(build)) | {"levels": _levels()}


def _levels() -> list[Figure]:
    heroic = LEVELS["heroic"]
    bands = ((name, list(numbers)) for name, numbers in groupby(range(1, heroic), band_of))
    closed = [Figure(name, f"{numbers[0]}–{numbers[-1]}") for name, numbers in bands]
    return [*closed, Figure(band_of(heroic), f"{heroic}+")]


def _character(build: Build) -> Row:
    now, rested = InPlay.of(build), InPlay(build, PlayState())
    derived = {value.id: Figure.of(value) for value in values.derived(build)}
    del derived["derived:force-points"]
    resists = (resist_pool(rested, kind) for kind in DAMAGE_KINDS)
    return {
        "figures": [
            derived.pop("derived:move"),
            Figure("Force Points", now.force_points, changes=True),
            Figure("Dark Side Points", now.dark_side_points, changes=True),
            *balances(build),
        ],
        "attributes": [_attribute(build, each) for each in build.content.of(Attribute).values()],
        "condition": _condition(now),
        "resists": [Figure(pool.label.removesuffix(" damage"), pool.code) for pool in resists],
        "weapons": [_weapon(rested, weapon) for weapon in (*now.weapons, UNARMED)],
        "armour": [_armour(piece) for piece in now.armour],
        "standing": tagged(
            [
                totals.is_sensitive(build) and "Force-sensitive",
                now.state.turned and "Turned to the Dark Side",
            ]
        ),
        "force": [*_force_dice(build), *derived.values()],
        "powers": [
            *_powers(build),
            *(
                {"code": "", "note": Note(made.name, tag="made with Ingenuity")}
                for made in now.state.engineered
            ),
        ],
        "species": [Note(trait.name, trait.summary) for trait in now.species_traits],
        "gear": gear(build),
        "damage": list(map(Figure, _HITS, _MARGINS)),
    }


def _attribute(build: Build, attribute: Attribute) -> Row:
    skills = list(_skills(build, attribute.key))
    return _pool(attribute.name, build.rank(attribute.id)) | {"skills": skills}


def _pool(name: str, pips: int) -> Row:
    return {"name": name, "code": show_code(pips), "dice": max(pips, 0) // DIE}


def _skills(build: Build, attribute: str) -> Iterator[Row]:
    """Every skill with dice in it, among the common ones left blank."""

    def row(name: str, trait: str, indent: bool = False) -> Row:
        code = format_code(pips_of(build, trait)) if build.rank(trait) else ""
        return {"name": name, "code": code, "indent": indent}

    specializations = [trait for trait, _ in build.of_kind("specialization")]
    for skill in sorted(build.content.of(Skill).values(), key=lambda skill: skill.name):
        own = [trait for trait in specializations if trait.key == skill.key]
        offered = skill.common and skill.id not in build.rules.banned
        if skill.attribute == attribute and (offered or own or build.rank(skill.id)):
            yield row(skill.name, skill.id)
            yield from (row(trait.detail, str(trait), indent=True) for trait in own)
    for advanced in build.content.of(AdvancedSkill).values():
        if advanced.attribute == attribute and build.rank(advanced.id):
            yield row(advanced.name, advanced.id)


def _condition(now: InPlay) -> list[Track]:
    stuns, place = len(now.state.stuns), WOUNDS.index(now.state.wound)
    count = max(now.build.rank("attribute:strength") // DIE, _LEAST_STUN_BOXES, stuns)
    wounds = [
        Box(marked=n <= place, note=f"{wound_name(wound)} {_PENALTIES.get(wound, '')}".strip())
        for n, wound in enumerate(WOUNDS[1:], 1)
    ]
    return [Track.numbered("Stuns, −1D each", count, range(stuns + 1)), Track("Wounds", wounds)]


def _weapon(rested: InPlay, weapon: Weapon) -> Row:
    attack = attack_pool(rested, weapon)
    ranges = f"{weapon.short} / {weapon.medium} / {weapon.long} m"
    blast = "/".join(map(str, weapon.blast_radius))
    return {
        "name": weapon.name,
        "attack": attack.code,
        "damage": "/".join(pool.code for pool in damage_pools(rested, weapon)),
        "range": ranges if weapon.long else level_name(weapon.difficulty),
        "notes": tagged([weapon.ammo and f"{weapon.ammo:,} shots", blast and f"Blast {blast} m"]),
    }


def _armour(piece: Armour) -> Note:
    physical, energy, penalty = map(parse_code, (piece.physical, piece.energy, piece.penalty))
    hampered = [f"{signed_code(-penalty)} {key.capitalize()}" for key in piece.hampers if penalty]
    facts = [f"{signed_code(physical)} physical", f"{signed_code(energy)} energy", *hampered]
    return Note(piece.name, ", ".join(facts))


def _force_dice(build: Build) -> Iterator[Figure]:
    for kind in ("force-attribute", "force-skill"):
        for entry in build.content.of(build.content.kinds[kind]).values():
            if totals.can_roll(build, entry.id):
                yield Figure(entry.name, format_code(pips_of(build, entry.id)))


def _powers(build: Build) -> Iterator[Row]:
    for trait in [*build.traits, *(power.id for power in totals.expanded_powers(build))]:
        kind, key, _ = split(trait)
        entry = build.content.find(kind, key)
        if entry is None or not kind.endswith("power"):
            continue
        kept = isinstance(entry, Power | ClassicPower) and entry.kept_up and "may be kept up"
        if isinstance(entry, ClassicPower):
            skills = " + ".join(skill.capitalize() for skill in entry.skills)
            code, tag = "", tagged([skills, kept, entry.dark and "Dark Side"])
        else:
            code, tag = format_code(pips_of(build, trait)), tagged([kept])
        yield {"code": code, "note": Note(entry.name, entry.summary, tag)}


def _loss(system: str, pips: int, lost: int) -> Track:
    dice = min(ceil(pips / DIE), _MOST_LOST_DICE)
    return Track.numbered(f"{system} dice lost", dice, range(lost + 1))


def _ship(build: Build) -> Row:
    stats, state = ship_stats(build), read_state(ShipState, build.play)
    dice = {"Maneuver": stats.maneuver, "Hull": stats.hull, "Shields": stats.shields}
    aim = max((mount.fire_control for mount in stats.weapons), default=0)
    full = (stats.maneuver.pips, aim, stats.shields.pips)
    place = SHIP_DAMAGE.index(state.damage)
    stations = {
        "Pilot": stats.piloting_skill,
        "Gunner": stats.gunnery_skill,
        "Shields": stats.shield_skill,
        "Navigator": "skill:astrogation",
        "Sensors": "skill:sensors",
    }
    return {
        "figures": [
            Figure("Space", stats.space.pips),
            Figure("Hyperdrive", show_hyperdrive(stats.hyperdrive.pips)),
            Figure("Backup", show_hyperdrive(2 * stats.model.backup_hyperdrive)),
            Figure("Cargo", ship_values.show_cargo(stats.cargo_kg)),
        ],
        "systems": [_pool(name, total.pips) for name, total in dice.items()],
        "condition": Track(
            "Damage",
            [Box("", n <= place, DAMAGE_NAMES[key]) for n, key in enumerate(SHIP_DAMAGE[1:], 1)],
        ),
        "losses": [
            _loss(name, pips, getattr(state, key))
            for (key, name), pips in zip(LOSSES.items(), full, strict=True)
            if pips > 0
        ],
        "weapons": [
            [mount.name, show_code(mount.fire_control), show_code(mount.damage.pips)]
            for mount in stats.weapons
        ],
        "stations": [[name, name_of(build, skill)] for name, skill in stations.items()],
        "refits": [
            *(Note(part.name, tag=f"{part.tons} t") for part in parts_of(build)),
            *(
                Note(name_of(build, str(trait)), tag=f"step {rank}")
                for trait, rank in build.of_kind("improvement")
            ),
        ],
        "gear": gear(build),
        "damage": list(map(Figure, _SHIP_HITS, _MARGINS)),
    }


PRINTING = Printing(sheet=sheet, layout="rulesets/d6/sheet.typ")

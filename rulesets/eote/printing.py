"""What the printed sheet of a character or a ship holds. A pool is a count of each die."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from textwrap import shorten
from typing import Any

from rulesets.core import Build, Entry
from rulesets.core.play import Scene, read_state
from rulesets.core.printing import Figure, Note, Parts, Printing, Track, balances, gear, tagged
from rulesets.core.review import label
from rulesets.eote import ships
from rulesets.eote.hardware import CrewAction, Quality, ShipWeapon, Weapon
from rulesets.eote.models import Attribute, Injury, Power, Skill, Specialization, SpeciesOption
from rulesets.eote.play import attacks
from rulesets.eote.play.actions import health, turns
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import PlayState, ShipState
from rulesets.eote.rules import obligation, values
from rulesets.eote.rules.dice import assemble
from rulesets.eote.rules.equipment import quality_name
from rulesets.eote.rules.stats import CharacterStats, HeldTalent
from rulesets.eote.rules.traits import choice_name, place_in

Row = dict[str, Any]
_CELL_LETTERS = 130  # what fits in one column of a tree; a talent held is also listed in full


def sheet(build: Build) -> Parts:
    return _ship(build) if build.kind == "ship" else _character(CharacterStats(build))


def _character(stats: CharacterStats) -> Row:
    build, state = stats.build, read_state(PlayState, stats.build.play)
    shown = {value.id.removeprefix("derived:"): value.shown for value in values.derived(stats)}
    attributes, injuries = build.content.of(Attribute), build.content.of(Injury)
    suffered = (injuries[held.key] for held in state.criticals if held.key in injuries)
    born: list[Entry] = [stats.species, *stats.entries(SpeciesOption)]
    force = [Figure("Force rating", stats.force_rating)] if stats.force_rating else []
    return {
        "figures": [
            Figure("Soak", shown["soak"]),
            Figure("Melee defense", shown["melee-defense"]),
            Figure("Ranged defense", shown["ranged-defense"]),
            *force,
            *balances(build),
        ],
        "characteristics": [Figure(a.name, stats.ratings[k]) for k, a in attributes.items()],
        "tracks": [
            Track.counting("Wounds", int(shown["wound-threshold"]), state.wounds),
            Track.counting("Strain", int(shown["strain-threshold"]), state.strain),
        ],
        "skills": [_skill(stats, skill) for skill in stats.skills],
        "weapons": list(_weapons(stats)),
        "criticals": [Note(i.name, i.summary, health.severity(i)) for i in suffered],
        "obligation": [
            Note(label(build, trait), build.notes.get(trait, ""), str(size))
            for trait, size in obligation.entries(stats).items()
        ],
        "motivations": [Note(label(build, str(t))) for t, _ in build.of_kind("motivation")],
        "talents": [
            *(Note(entry.name, entry.summary, "species") for entry in born if entry.summary),
            *sorted((_talent(build, h) for h in stats.talents.values()), key=lambda n: n.name),
        ],
        "powers": [_power(stats, power) for power in stats.powers.values()],
        "trees": [
            *(_tree(stats, owner) for owner in stats.specializations.values()),
            *(_tree(stats, owner) for owner in stats.powers.values()),
        ],
        "gear": gear(build),
        "load": f"Encumbrance {shown['encumbrance']} of {shown['encumbrance-threshold']}",
    }


def _skill(stats: CharacterStats, skill: Skill) -> Row:
    return {
        "name": skill.name,
        "group": skill.group,
        "attribute": stats.content.of(Attribute)[skill.attribute].name[:3],
        "career": skill.key in stats.career_skills,
        "rank": stats.rank(skill.key),
        "pool": assemble(values.skill_modifiers(stats, skill))._asdict(),
    }


def _arms(build: Build, weapon: Weapon | ShipWeapon) -> Row:
    known = build.content.of(Quality)
    return {
        "name": weapon.name,
        "damage": weapon.damage,
        "critical": weapon.critical or "–",
        "range": weapon.range.capitalize(),
        "qualities": ", ".join(quality_name(known[q], n) for q, n in weapon.qualities.items()),
    }


def _weapons(stats: CharacterStats) -> Iterator[Row]:
    rested = InPlay(Scene(replace(stats.build, play={})))
    for weapon in attacks.weapons(stats).values():
        skill = stats.content.of(Skill)[weapon.skill]
        modifiers = values.skill_modifiers(stats, skill)
        pool = assemble([*modifiers, *attacks.quality_modifiers(stats, weapon)])
        yield _arms(stats.build, weapon) | {
            "skill": skill.name,
            "pool": pool._asdict(),
            "damage": sum(amount for _, amount in attacks.damage_parts(rested, weapon, "")),
        }


def _talent(build: Build, held: HeldTalent) -> Note:
    talent = held.talent
    tag = [
        choice_name(build.content, ",".join(held.choices)),
        talent.activation != "passive" and talent.activation.replace("-", " "),
        talent.uses != "any" and f"once each {talent.uses}",
    ]
    text = f"{talent.summary} {build.notes.get(turns.note_key(held), '')}".strip()
    return Note(held.name, text, tagged(tag))


def _power(stats: CharacterStats, power: Power) -> Row:
    held = stats.cells_in(power)
    cells = Counter((c.name, c.summary) for key, c in power.tree.cells.items() if key in held)
    upgrades = [Note(name, text, f"×{n}" if n > 1 else "") for (name, text), n in cells.items()]
    return {"name": power.name, "upgrades": upgrades}


def _tree(stats: CharacterStats, owner: Specialization | Power) -> Row:
    held, tree = stats.cells_in(owner), owner.tree
    cells = [
        {
            "key": key,
            "row": cell.row,
            "column": cell.column,
            "span": cell.span,
            "name": place.name,
            "summary": shorten(place.summary, _CELL_LETTERS * cell.span, placeholder="…"),
            "xp": cell.xp,
            "held": key in held,
            "links": [other for other in tree.neighbours[key] if other > key],
        }
        for key, cell in tree.cells.items()
        for place in [place_in(stats.content, owner, cell)]
    ]
    kind = "Force power tree" if isinstance(owner, Power) else "Talent tree"
    return {"name": owner.name, "kind": kind, "cells": cells}


def _ship(build: Build) -> Row:
    model, state = ships.model_of(build), read_state(ShipState, build.play)
    skills = build.content.of(Skill)
    return {
        "figures": [
            Figure("Hyperdrive class", model.hyperdrive or "None"),
            Figure("Backup class", model.backup or "None"),
            Figure("Cargo", f"{model.cargo:,}"),
            Figure("Passengers", f"{model.passengers:,}"),
            Figure("Hard points", model.hard_points),
        ],
        "characteristics": [
            Figure("Silhouette", model.silhouette),
            Figure("Top speed", model.speed),
            Figure("Handling", f"{model.handling:+}".replace("-", "−")),
            Figure("Armour", model.armor),
            *(Figure(f"{z.title()} defense", getattr(model, z)) for z in ships.zones_of(model)),
        ],
        "tracks": [
            Track.counting("Hull trauma", model.hull, state.hull),
            Track.counting("System strain", model.strain, state.strain),
        ],
        "speed": Track.numbered("Current speed", model.speed, [state.speed]),
        "weapons": [
            _arms(build, weapon) | {"count": n} for weapon, n in ships.armament(build) if n
        ],
        "actions": [
            {
                "note": Note(a.name, a.summary or a.success, tagged([a.station, a.takes])),
                "checks": [
                    [skills[key].name, 0 if a.rule == "attack" else dice]  # silhouettes set that
                    for key, dice in a.skills.items()
                ],
            }
            for a in build.content.of(CrewAction).values()
            if not a.talent
            and a.id not in build.rules.banned
            and a.min_speed <= model.speed
            and model.silhouette <= a.max_silhouette
        ],
        "gear": gear(build),
    }


PRINTING = Printing(sheet=sheet, layout="rulesets/eote/sheet.typ")

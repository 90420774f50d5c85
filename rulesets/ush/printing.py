"""What the printed sheet holds. Fighting numbers count the active schticks, untapped."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rulesets.core import Build
from rulesets.core.printing import Figure, Note, Parts, Printing, Track, balances, gear, tagged
from rulesets.core.text import counted
from rulesets.ush.models import Attribute, Mastery, Power, Schtick, Skill
from rulesets.ush.play import attack, checks
from rulesets.ush.play.actions import recovery
from rulesets.ush.play.blows import has_star
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.space import RATINGS, Flight
from rulesets.ush.play.state import ACTIVE_LIMIT, UshState
from rulesets.ush.rules import traits, values
from rulesets.ush.rules.bonuses import rating

Row = dict[str, Any]
_LOADOUT = {"weapon", "armour_rating", "active", "alternatives", "cockpit"}


def sheet(build: Build) -> Parts:
    now = InPlay.of(build)
    loadout = now.state.model_dump(include=_LOADOUT)
    rested = InPlay(replace(build, play=loadout), UshState(**loadout))
    shown = {v.id.removeprefix("derived:"): Figure.of(v) for v in values.derived(rested)}
    force = [_rated(rested, trait) for trait in traits.FORCE_RATINGS if rested.rank(trait)]
    template = traits.template_of(build)
    return {
        "figures": [shown["defence"], shown["armour"], shown["parry"], *balances(build)],
        "attributes": [_rated(rested, each.id) for each in build.content.of(Attribute).values()],
        "force": force,
        "pools": [shown["force-roll"]] if "force-roll" in shown else [],
        "skills": [
            _skill(rested, skill)
            for skill in traits.skills(build)
            if skill.id not in build.rules.banned or rested.rank(skill.id)
        ],
        "tracks": [
            Track.counting(name, size, getattr(now.state, field))
            for key, (name, field, size) in recovery.pools(now).items()
            if size and key != "ship"
        ],
        "weapons": list(_weapons(rested)),
        "schticks": [_schtick(now, schtick) for schtick in traits.schticks_of(build)],
        "limit": ACTIVE_LIMIT,
        "powers": [
            _power(rested, power)
            for power in sorted(traits.powers_of(build), key=lambda power: -build.rank(power.id))
        ],
        "merits": [
            *([Note(template.name, template.summary, "template")] if template else []),
            *(
                Note(traits.name_of(build, trait), entry.summary)
                for trait in traits.merits_of(build)
                if (entry := traits.entry_of(build.rules, trait))
            ),
        ],
        "ship": _ship(Flight(rested), now.state.ship_damage),
        "gear": gear(build),
        "grades": [[key.capitalize(), face] for key, face in checks.GRADES.items()],
    }


def _rated(character: InPlay, trait: str) -> Row:
    value = rating(character.build, trait, character.lasting)
    return {"name": value.label, "rank": value.shown, "cap": traits.cap_of(character.build, trait)}


def _skill(character: InPlay, skill: Skill) -> Row:
    plan = checks.check_plan(checks.as_usual(character, skill.attribute, skill.key))
    return _rated(character, skill.id) | {
        "attribute": character.build.content.of(Attribute)[skill.attribute].name[:3],
        "pool": None if checks.closed(character, skill) else plan.throw.pool,
        "face": plan.throw.hits_on,
    }


def _weapons(character: InPlay) -> Iterator[Row]:
    """The one in hand, then those that the character is never without."""
    sabre = ["lightsabre"] if character.rank(traits.LIGHTSABRE) else []
    for key in dict.fromkeys([character.weapon.key, *sabre, "bare-hands"]):
        armed = InPlay(character.build, character.state.but(weapon=key))
        bonuses, weapon = attack.general(armed), armed.weapon
        area = weapon.area_damage and f"Area damage {weapon.area_damage}"
        yield {
            "name": weapon.name,
            "pool": attack.attack_pool(armed, bonuses).shown,
            "face": attack.hits_on(armed, bonuses).shown,
            "damage": f"{attack.damage(armed, bonuses).shown}{'*' * has_star(weapon, bonuses)}",
            "notes": tagged(
                [area, weapon.burst and "Burst fire", *(s.name for s in armed.working)]
            ),
        }


def _schtick(character: InPlay, schtick: Schtick) -> Row:
    state = character.state
    ready = Flight(character).schticks if schtick.type == "pilot" else character.active
    return {
        "note": Note(
            schtick.name, schtick.summary, tagged([schtick.type, "Guard" * schtick.guard])
        ),
        "tap": schtick.tap,
        "active": schtick in ready,
        "spent": schtick.key in (*state.tapped, *state.spent),
    }


def _power(character: InPlay, power: Power) -> Row:
    mastered = character.rank(power.id) >= traits.MASTERED
    name = traits.name_of(character.build, power.id)
    return {
        "note": Note(name, power.summary, "mastered" if mastered else ""),
        "masteries": [
            Note(m.name, m.summary, _cost(m)) for m in character.masteries if m.power == power.key
        ],
    }


def _cost(mastery: Mastery) -> str:
    if not mastery.cost:
        return "points optional" if mastery.variable else "free"
    return counted(mastery.cost, "point") + " or more" * mastery.variable


def _ship(flight: Flight, damage: int) -> Row | None:
    if flight.own is None:
        return None
    return {
        "name": flight.name,
        "model": flight.own.name if flight.own_name else "",
        "figures": [Figure.of(flight.rating(name)) for name in (*RATINGS, "payload")],
        "track": Track.counting("Armour", flight.own.ace_armour, damage),
    }


PRINTING = Printing(sheet=sheet, layout="rulesets/ush/sheet.typ")

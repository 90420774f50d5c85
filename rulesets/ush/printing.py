"""What the printed sheet holds. Fighting numbers count the active schticks, untapped."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypedDict

from rulesets.core import Build
from rulesets.core.printing import Figure, Note, Parts, Printing, Track, balances, gear, tagged
from rulesets.core.text import counted
from rulesets.ush.gear import wording
from rulesets.ush.models import Attribute, Mastery, Power, Schtick
from rulesets.ush.play import attack, carried, checks
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.pools import pools
from rulesets.ush.play.space import SHOWN_RATINGS, Flight
from rulesets.ush.play.state import ACTIVE_LIMIT, BARE_HANDS, UshState
from rulesets.ush.rules import traits, values
from rulesets.ush.rules.bonuses import rating

# The fields of the play state that count for a character at rest.
_TABLED = ("Damage", "Area damage", "Dodge penalty", "Qualities")
_LOADOUT = {"weapon", "armour_rating", "active", "alternatives", "cockpit"}


class PrintedRating(TypedDict):
    name: str
    rank: int | str
    cap: int


class PrintedSkill(PrintedRating):
    attribute: str
    pool: int | None
    face: int


class PrintedWeapon(TypedDict):
    name: str
    pool: int | str
    face: int | str
    damage: str
    notes: str


class PrintedSchtick(TypedDict):
    note: Note
    tap: str
    active: bool
    spent: bool


class PrintedPower(TypedDict):
    note: Note
    masteries: list[Note]


class PrintedShip(TypedDict):
    name: str
    model: str
    figures: list[Figure]
    track: Track


def sheet(build: Build) -> Parts:
    now = InPlay.of(build)
    loadout = now.state.model_dump(include=_LOADOUT)
    rested = InPlay(replace(build, play=loadout), UshState(**loadout))
    shown = {v.id.removeprefix("derived:"): Figure.of(v) for v in values.derived(rested)}
    mastered_first = sorted(traits.powers_of(build), key=lambda power: -build.rank(power.id))
    return {
        "figures": [shown["defence"], shown["armour"], shown["parry"], *balances(build)],
        "attributes": [_rated(rested, each.id) for each in build.content.of(Attribute).values()],
        "force": [_rated(rested, trait) for trait in traits.FORCE_RATINGS if rested.rank(trait)],
        "pools": [shown["force-roll"]] if "force-roll" in shown else [],
        "skills": list(_skills(rested)),
        "tracks": list(_tracks(now)),
        "weapons": list(_weapons(rested)),
        "schticks": [_schtick(now, schtick) for schtick in traits.schticks_of(build)],
        "limit": ACTIVE_LIMIT,
        "powers": [_power(rested, power) for power in mastered_first],
        "merits": list(_template_and_merits(build)),
        "ship": _ship(Flight(rested), now.state.ship_damage),
        "gear": gear(build, tabled=_TABLED),
        "grades": [[key.capitalize(), face] for key, face in checks.GRADES.items()],
    }


def _tracks(character: InPlay) -> Iterator[Track]:
    """The ship's track is printed with the ship."""
    for pool in pools(character).values():
        if pool.size and pool.key != "ship":
            yield Track.counting(pool.name, pool.size, pool.used)


def _template_and_merits(build: Build) -> Iterator[Note]:
    if template := traits.template_of(build):
        yield Note(template.name, template.summary, "template")
    for trait in traits.merits_of(build):
        if entry := traits.entry_of(build.rules, trait):
            yield Note(traits.name_of(build, trait), entry.summary)


def _rated(character: InPlay, trait: str) -> PrintedRating:
    value = rating(character.build, trait, character.lasting)
    cap = traits.cap_of(character.build, trait)
    return PrintedRating(name=value.label, rank=value.shown, cap=cap)


def _skills(character: InPlay) -> Iterator[PrintedSkill]:
    build = character.build
    for skill in traits.skills(build):
        if skill.id in build.rules.banned and not character.rank(skill.id):
            continue
        throw = checks.usual_plan(character, skill).throw
        yield PrintedSkill(
            **_rated(character, skill.id),
            attribute=build.content.of(Attribute)[skill.attribute].name[:3],
            pool=None if checks.closed(character, skill) else throw.pool,
            face=throw.hits_on,
        )


def _weapons(character: InPlay) -> Iterator[PrintedWeapon]:
    """The one in hand, those that are carried, and those that the character is never without."""
    own = carried.weapons(character.build)
    keys = [character.weapon.key, *own]
    has_a_sabre = any(piece.entry.type == "lightsabre" for piece in own.values())
    if character.rank(traits.LIGHTSABRE) and not has_a_sabre:
        keys.append("lightsabre")
    keys.append(BARE_HANDS)
    for key in dict.fromkeys(keys):
        yield _weapon_in_hand(character.with_state(character.state.but(weapon=key)))


def _weapon_in_hand(character: InPlay) -> PrintedWeapon:
    weapon = character.weapon
    bonuses = attack.general(character)
    damage = str(attack.damage(character, bonuses).shown)
    if attack.has_star(weapon, bonuses):
        damage += "*"
    notes = []
    if weapon.area_damage:
        notes.append(f"Area damage {weapon.area_damage}")
    if weapon.dodge_penalty:
        notes.append(f"Dodge penalty {weapon.dodge_penalty}")
    notes += wording.qualities(weapon)
    notes += [schtick.name for schtick in character.working]
    return PrintedWeapon(
        name=weapon.name,
        pool=attack.attack_pool(character, bonuses).shown,
        face=attack.hits_on(character, bonuses).shown,
        damage=damage,
        notes=tagged(notes),
    )


def _schtick(character: InPlay, schtick: Schtick) -> PrintedSchtick:
    state = character.state
    active = Flight(character).schticks if schtick.type == "pilot" else character.active
    tags: list[str] = [schtick.type]
    if schtick.guard:
        tags.append("Guard")
    return PrintedSchtick(
        note=Note(schtick.name, schtick.summary, tagged(tags)),
        tap=schtick.tap,
        active=schtick in active,
        spent=schtick.key in state.tapped or schtick.key in state.spent,
    )


def _power(character: InPlay, power: Power) -> PrintedPower:
    tag = "mastered" if character.rank(power.id) >= traits.MASTERED else ""
    masteries = [mastery for mastery in character.masteries if mastery.power == power.key]
    return PrintedPower(
        note=Note(traits.name_of(character.build, power.id), power.summary, tag),
        masteries=[Note(mastery.name, mastery.summary, _cost(mastery)) for mastery in masteries],
    )


def _cost(mastery: Mastery) -> str:
    if not mastery.cost and mastery.variable:
        return "points optional"
    if not mastery.cost:
        return "free"
    cost = counted(mastery.cost, "point")
    if mastery.variable:
        cost += " or more"
    return cost


def _ship(flight: Flight, damage: int) -> PrintedShip | None:
    if flight.own is None:
        return None
    return PrintedShip(
        name=flight.name,
        model=flight.own.name if flight.own_name else "",
        figures=[Figure.of(flight.rating(name)) for name in SHOWN_RATINGS],
        track=Track.counting("Armour", flight.own.ace_armour, damage),
    )


PRINTING = Printing(sheet=sheet, layout="rulesets/ush/sheet.typ")

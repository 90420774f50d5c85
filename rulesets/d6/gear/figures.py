"""The numbers that lists show of a weapon, an armour or a piece of cargo."""

from collections.abc import Iterator

from rulesets.core import Build, Entry, Term
from rulesets.core.gear.outfitter import Figure
from rulesets.core.gear.pieces import Piece
from rulesets.core.text import counted
from rulesets.d6.models import Armour, Weapon
from rulesets.d6.models.equipment import Equipment
from rulesets.d6.play import attacks
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.rules.codes import parse_code, signed_code
from rulesets.d6.rules.equipment import damage_in_words, penalty_in_words, ranges_in_words
from rulesets.d6.rules.levels import LEVELS, level_name
from rulesets.d6.rules.totals import name_of
from rulesets.d6.ships.values import show_cargo


def figures(build: Build, piece: Piece[Entry]) -> Iterator[Figure]:
    entry = piece.entry
    if weapon := attacks.as_weapon(piece):
        if build.kind == "ship":
            yield from _stowed(build, weapon)
        else:
            yield from _in_hand(InPlay.at_rest(build), weapon)
        yield from _reach(weapon)
    if isinstance(entry, Armour):
        yield from _protection(piece, entry)
    if isinstance(entry, Equipment) and entry.weight_kg:
        yield Figure("Weight", show_cargo(entry.weight_kg))


def _in_hand(rested: InPlay, weapon: Piece[Weapon]) -> Iterator[Figure]:
    centre = attacks.damage_pool(rested, weapon)
    yield Figure("Damage", attacks.damage_codes(rested, weapon), centre.pips, centre.terms)
    pool = attacks.attack_pool(rested, weapon)
    yield Figure("Attack", pool.code, pool.pips, pool.terms)
    yield Figure("Skill", name_of(rested.build, attacks.skill_use(rested.build, weapon).trait))


def _stowed(build: Build, weapon: Piece[Weapon]) -> Iterator[Figure]:
    entry = weapon.entry
    # What adds a Strength that is not known cannot be compared.
    merit = None if entry.adds_strength else parse_code(entry.zones[0])
    yield Figure("Damage", damage_in_words(entry), merit, tuple(attacks.damage_terms(weapon, 0)))
    yield Figure("Skill", name_of(build, f"skill:{entry.skill}"))


def _reach(weapon: Piece[Weapon]) -> Iterator[Figure]:
    entry = weapon.entry
    if entry.long:
        yield Figure("Range", ranges_in_words(entry), entry.long)
    if not entry.is_ranged:
        yield Figure("Difficulty", level_name(entry.difficulty), -LEVELS[entry.difficulty])
    if entry.blast_radius:
        radii = "/".join(map(str, entry.blast_radius))
        yield Figure("Blast", f"{radii} m", max(entry.blast_radius))
    if entry.ammo:
        yield Figure("Full load", counted(entry.ammo, "shot"), entry.ammo)


def _protection(piece: Piece[Entry], armour: Armour) -> Iterator[Figure]:
    for kind in ("physical", "energy"):
        pips = parse_code(getattr(armour, kind))
        (own, *fitted) = piece.working(kind)
        terms = (Term(own.label, signed_code(pips), own.note), *fitted)
        yield Figure(kind.capitalize(), signed_code(pips), pips, terms)
    lost = parse_code(armour.penalty) * len(armour.hampers)
    yield Figure("Penalty", penalty_in_words(armour) or "None", -lost)


def spellings(entry: Entry) -> dict[str, str]:
    """Its fields as a stat block writes them."""
    found = {}
    if isinstance(entry, Armour):
        found["physical"] = _bonus(parse_code(entry.physical))
        found["energy"] = _bonus(parse_code(entry.energy))
        if penalty := parse_code(entry.penalty):
            found["penalty"] = signed_code(-penalty)
        else:
            found["penalty"] = ""
    if isinstance(entry, Weapon):
        found["adds_strength"] = ""
        if entry.adds_strength:
            found["damage"] = f"Strength{signed_code(parse_code(entry.damage))}"
        if entry.is_ranged:
            found["difficulty"] = ""
        found |= {name: f"{getattr(entry, name):,} m" for name in ("short", "medium", "long")}
    return found


def _bonus(pips: int) -> str:
    return signed_code(pips) if pips else "none"

"""A piece's numbers as lists show them, and which way each is better."""

from collections.abc import Iterator
from typing import get_args

from rulesets.core import Build, Entry, Term
from rulesets.core.build import once_per_build
from rulesets.core.gear.outfitter import Figure
from rulesets.core.gear.pieces import Piece, pieces
from rulesets.core.play import Scene
from rulesets.core.values import added
from rulesets.eote.gear import benefits, prices, rigging, wear
from rulesets.eote.gear.attached import (
    Attached,
    attached_to,
    attachments_in,
    lacks_crystal,
    points_taken,
)
from rulesets.eote.gear.wording import all_described, described
from rulesets.eote.models.attachments import Attachment
from rulesets.eote.models.equipment import Armor, Carried, Equipment, Range, Weapon
from rulesets.eote.models.mods import Option
from rulesets.eote.play import attacks, handing_over
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.rules.equipment import quality_names

_NEVER = 99  # how a weapon with no critical rating compares


@once_per_build
def _in_play(build: Build) -> InPlay:
    return InPlay(Scene(build))


def figures_of(build: Build, piece: Piece[Entry]) -> Iterator[Figure]:
    entry = piece.entry
    if isinstance(entry, Weapon):
        yield from _of_weapon(build, piece, entry)
    elif isinstance(entry, Armor):
        yield from _of_armor(piece, entry)
    elif isinstance(entry, Equipment):
        yield from _of_equipment(build, piece, entry)
    elif isinstance(entry, Attachment):
        yield from _of_attachment(build, piece, entry)
    if isinstance(entry, Carried) and (entry.encumbrance or isinstance(entry, Weapon | Armor)):
        yield _number(piece, "Encumbrance", "encumbrance", better=-1)
    if isinstance(entry, Weapon | Armor) and entry.qualities:
        names = ", ".join(quality_names(build.content, entry))
        yield Figure("Qualities", names, terms=piece.adjustments.get("qualities", ()))
    if isinstance(entry, Weapon | Armor | Equipment):
        yield from _of_host(build, piece, entry.hard_points)


def _number(piece: Piece[Entry], label: str, name: str, better: int = 1) -> Figure:
    amount = getattr(piece.entry, name)
    return Figure(label, amount, amount * better, _working(piece, name))


def _working(piece: Piece[Entry], name: str) -> tuple[Term, ...]:
    """None for a number that is simply the catalogue's."""
    if name in piece.adjustments or name in piece.changed:
        return tuple(piece.working(name))
    return ()


def damage_of(build: Build, piece: Piece[Entry], weapon: Weapon) -> Figure:
    """In a hold, there is nobody's Brawn to add."""
    if lacks_crystal(build.content, piece):
        return Figure("Damage", "Needs a crystal", 0)
    if build.kind == "ship":
        shown: int | str = weapon.damage
        if weapon.adds_brawn:
            shown = f"Brawn + {weapon.damage}".replace("+ -", "− ")
        return Figure("Damage", shown, weapon.damage, _working(piece, "damage"))
    terms = attacks.damage_terms(_in_play(build), weapon, piece=piece)
    return Figure("Damage", added(terms), added(terms), tuple(terms))


def _of_weapon(build: Build, piece: Piece[Entry], weapon: Weapon) -> Iterator[Figure]:
    yield damage_of(build, piece, weapon)
    critical = weapon.critical
    yield Figure("Critical", critical or "None", -(critical or _NEVER), _working(piece, "critical"))
    reach = get_args(Range).index(weapon.range)
    yield Figure("Range", weapon.range.capitalize(), reach, _working(piece, "range"))
    if words := _weapon_state(build, piece, weapon):
        yield Figure("State", words)


def _weapon_state(build: Build, piece: Piece[Entry], weapon: Weapon) -> str:
    ammunition = piece.item.condition
    if _is_carried(build, piece):
        ammunition = handing_over.ammunition_of(_in_play(build).state, weapon)
    words = [handing_over.in_words(ammunition)]
    if level := wear.level_of(piece.item):
        words.insert(0, wear.LEVELS[level])
    return ", ".join(filter(None, words)).capitalize()


def _is_carried(build: Build, piece: Piece[Entry]) -> bool:
    """Whether this character has it, rather than a shop, a hold or the stash."""
    return build.kind != "ship" and any(piece is one for one in pieces(build))


def _of_armor(piece: Piece[Entry], armor: Armor) -> Iterator[Figure]:
    yield _number(piece, "Soak", "soak")
    yield _number(piece, "Defense", "defense")
    if armor.melee_defense:
        yield _number(piece, "More melee defense", "melee_defense")
    if armor.ranged_defense:
        yield _number(piece, "More ranged defense", "ranged_defense")


def _of_equipment(build: Build, piece: Piece[Entry], entry: Equipment) -> Iterator[Figure]:
    is_installed = piece.item.equipped and build.kind != "ship"
    if entry.cybernetic and (is_installed or _is_carried(build, piece)):
        yield Figure("State", _implant_state(build, piece))
    if entry.capacity:
        yield _number(piece, "Carries", "capacity")
    if entry.mods:
        yield Figure("Gives", all_described(build.content, entry.mods))


def _implant_state(build: Build, piece: Piece[Entry]) -> str:
    if not piece.item.equipped:
        return "Not installed"
    if benefits.are_implants_down(build):
        return "Installed, but disabled"
    if piece in benefits.implants(build) and piece not in benefits.working_implants(build):
        return "Installed, with the other of the pair giving the bonus"
    return "Installed"


def _of_attachment(build: Build, piece: Piece[Entry], entry: Attachment) -> Iterator[Figure]:
    (attached,) = attachments_in(build.content, piece)
    is_fitted = build.kind == "ship" and entry.fits == "vehicle" and piece.item.equipped
    states = ["fitted"] * is_fitted + ["ruined"] * attached.is_ruined
    if states:
        yield Figure("State", ", ".join(states).capitalize())
    yield Figure("Hard points taken", entry.hard_points)
    if silhouette := piece.item.condition.get(prices.PAID_FOR):
        yield Figure("Paid up to silhouette", silhouette)
    if entry.base_mods:
        yield Figure("Gives", all_described(build.content, entry.base_mods))
    yield from _mods(build, [attached])


def _mods(build: Build, attachments: list[Attached]) -> Iterator[Figure]:
    mods = [
        _installed(build, one, option)
        for one in attachments
        for option in one.entry.options
        if one.installed(option) and not one.is_ruined
    ]
    if mods:
        yield Figure("Mods", "; ".join(mods))


def _installed(build: Build, attached: Attached, option: Option) -> str:
    """What it does, how often it is installed, and how many of those were not rolled."""
    count = attached.installed(option)
    unrolled = attached.unrolled(option)
    words = described(build.content, option)
    if count > 1:
        words += f" ×{count}"
    if unrolled == count:
        return f"{words} (not rolled)"
    if unrolled:
        return f"{words} ({unrolled} not rolled)"
    return words


def _of_host(build: Build, piece: Piece[Entry], hard_points: int) -> Iterator[Figure]:
    content = build.content
    attachments = attached_to(content, piece)
    if attachments:
        terms = [*piece.working("hard_points")]
        terms += [Term(one.name, -one.entry.hard_points) for one in attachments]
        free = hard_points - points_taken(attachments)
        yield Figure("Hard points free", free, terms=tuple(terms))
        yield from (Figure("Crystal", one.name) for one in attachments if one.is_built_in)
        yield from _mods(build, attachments)
        if ruined := [one.name for one in attachments if one.is_ruined]:
            yield Figure("Ruined", ", ".join(ruined))
    elif hard_points:
        yield Figure("Hard points", hard_points, terms=_working(piece, "hard_points"))
    for applied in rigging.effects(content, piece.item, piece.entry):
        yield Figure("Rigged", described(content, applied.effect))

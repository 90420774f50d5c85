"""What attachments, talents and qualities such as Superior make of an item's own numbers."""

from collections.abc import Iterable
from typing import TypeVar, get_args

from rulesets.core import Content, Entry, Term
from rulesets.core.gear.pieces import Piece
from rulesets.eote.gear import rigging
from rulesets.eote.gear.attached import Applied, attached_to, tinkered_by
from rulesets.eote.models.equipment import Armor, Equipment, Quality, Range, Weapon
from rulesets.eote.models.mods import QualityChange

E = TypeVar("E", bound=Entry)
_BANDS: tuple[Range, ...] = get_args(Range)
# By change, the field of an item that it adds to.
_ADDED_TO = {"damage": "damage", "encumbrance": "encumbrance", "hard-points": "hard_points"}
_ADDED_TO_ARMOR = {
    "soak": "soak",
    "defense": "defense",
    "melee-defense": "melee_defense",
    "ranged-defense": "ranged_defense",
}
_SET = {
    "set-damage": "damage",
    "set-critical": "critical",
    "set-soak": "soak",
    "set-defense": "defense",
}


def fitted(content: Content, piece: Piece[Entry]) -> Piece[Entry]:
    """Numbers are set before any are added to, so the order of fitting does not matter."""
    item = piece.item
    if not isinstance(piece.entry, Weapon | Armor | Equipment):
        return piece
    if item.fittings or item.mods or piece.entry.mods:
        for applied in in_order(attachment_effects(content, piece)):
            piece = _with(content, piece, applied)
        for talent in tinkered_by(content, item):
            piece = raised(piece, "hard_points", talent.hard_points, talent.name)
    if item.uses:
        for applied in rigging.effects(content, item, piece.entry):
            piece = _with(content, piece, applied)
    return _with_craftsmanship(content, piece)


def attachment_effects(content: Content, piece: Piece[Entry]) -> list[Applied]:
    """The item's own mods, and then its attachments'.

    An attachment that is on the wrong kind of thing, as a file may have it, does nothing.
    """
    own = enumerate(getattr(piece.entry, "mods", ()))
    found = [Applied(piece.entry.name, f"{piece.item.key}-{n}", effect) for n, effect in own]
    suited = (one for one in attached_to(content, piece) if one.entry.fits == piece.entry.kind)
    return found + [applied for one in suited for applied in one.effects()]


def in_order(effects: Iterable[Applied]) -> list[Applied]:
    """What sets a number, then what raises one, and then what lowers or removes one."""

    def place(applied: Applied) -> tuple[bool, bool, bool]:
        change = applied.effect.change
        return not change.startswith("set-"), change == "remove-quality", applied.amount < 0

    return sorted(effects, key=place)


def raised(piece: Piece[E], name: str, amount: int, source: str, least: int = 0) -> Piece[E]:
    """With a field changed by `amount`. Nothing lowers it past `least`."""
    before = getattr(piece.entry, name)
    after = max(before + amount, min(least, before))
    note = ""
    if after != before + amount:
        note = f"to no less than {after}"
    return piece.adjusted(name, after, Term(source, after - before, note))


def _with(content: Content, piece: Piece[Entry], applied: Applied) -> Piece[Entry]:
    entry = piece.entry
    change = applied.effect.change
    source = applied.source
    if change in _SET:
        amount = applied.effect.amount
        term = Term(source, amount - getattr(entry, _SET[change]), f"sets it to {amount}")
        return piece.adjusted(_SET[change], amount, term)
    if change in _ADDED_TO:
        least = int(change == "encumbrance")
        if change == "damage" and isinstance(entry, Weapon) and entry.adds_brawn:
            least = -10
        return raised(piece, _ADDED_TO[change], applied.amount, source, least)
    if isinstance(entry, Armor) and change in _ADDED_TO_ARMOR:
        return raised(piece, _ADDED_TO_ARMOR[change], applied.amount, source)
    if isinstance(entry, Weapon) and change == "critical" and entry.critical:
        return raised(piece, "critical", applied.amount, source, least=1)
    if isinstance(entry, Weapon) and change == "range" and entry.range != "engaged":
        band = _BANDS[min(max(_BANDS.index(entry.range) + applied.amount, 1), len(_BANDS) - 1)]
        return piece.adjusted("range", band, Term(source, band.capitalize()))
    if isinstance(entry, Weapon | Armor) and change in get_args(QualityChange):
        return _with_quality(content, piece, dict(entry.qualities), applied)
    return piece


def _with_quality(
    content: Content, piece: Piece[Entry], qualities: dict[str, int], applied: Applied
) -> Piece[Entry]:
    """A rating that falls to 0 takes its quality away."""
    effect = applied.effect
    quality = content.of(Quality)[effect.quality]
    rating = 0
    if effect.change == "quality":
        rating = qualities.get(quality.key, 0) + applied.amount
    elif effect.change == "set-quality":
        rating = effect.amount
    if rating <= 0:
        qualities.pop(quality.key, None)
        said = f"No {quality.name}"
    elif quality.rated:
        qualities[quality.key] = rating
        said = f"{quality.name} {rating}"
    else:
        qualities[quality.key] = 1
        said = quality.name
    return piece.adjusted("qualities", qualities, Term(applied.source, said))


def _with_craftsmanship(content: Content, piece: Piece[Entry]) -> Piece[Entry]:
    entry = piece.entry
    if not isinstance(entry, Weapon | Armor):
        return piece
    for key in entry.qualities:
        quality = content.of(Quality)[key]
        if isinstance(entry, Armor):
            piece = _with_armor_quality(piece, quality, has_defense=bool(entry.defense))
        elif quality.damage:
            piece = raised(piece, "damage", quality.damage, quality.name)
    return piece


def _with_armor_quality(piece: Piece[E], quality: Quality, *, has_defense: bool) -> Piece[E]:
    changes = {"soak": quality.armor_soak, "encumbrance": quality.armor_encumbrance}
    if quality.armor_defense < 0 and not has_defense:
        changes["soak"] += quality.armor_defense
    else:
        changes["defense"] = quality.armor_defense
    for name, amount in changes.items():
        if amount:
            piece = raised(piece, name, amount, quality.name)
    return piece

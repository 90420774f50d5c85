"""Gear as a list in a sheet's text. `importing/item_details.py` reads each item's brackets back.

    "Bessie" (based on Blaster pistol; own numbers (Damage 5D+1); Range 3-10/30/120; "A gift")

An item's figures are there for people. The rest is all that is needed to make the item again.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from rulesets.core.build import Build, Fitting, Item, Mod, Rules, once_per_rules
from rulesets.core.content import Entry
from rulesets.core.gear.catalogue import Ware, wares_under
from rulesets.core.gear.outfitter import Figure
from rulesets.core.gear.own_numbers import shapes_of_item
from rulesets.core.gear.pieces import Piece, fault_of, kind_of, piece_of
from rulesets.core.quoting import quoted, times
from rulesets.core.shapes import Shape, Slot
from rulesets.core.traits import slug

# What starts each part of an item's brackets.
BASED_ON = "based on"
OWN = "own"  # and then `NUMBERS`, or the noun of an item that the catalogue lacks
NUMBERS = "numbers"
WITH = "with"
MOD = "mod"
FAILED_MOD = "failed mod"
USES = "set to"
CONDITION = "left with"
# Whole parts.
STOWED = "not worn"
IN_USE = "in use"
UNUSABLE = "has numbers that these rules cannot use"
NO = "no"  # after the label of a tick that is off

BARE_NOTE = re.compile(r"[+\d][a-zA-Z\d+/ ]*(?:, [+\d][a-zA-Z\d+/ ]*)*")  # as in “+1D physical”
_BARE_VALUE = re.compile(r"[+-]?\d[\dD+]*")
_PUNCTUATION = re.compile(r'[:;"()\[\]•]')


def written_gear(build: Build) -> Iterator[str]:
    build = at_rest(build)
    for item in build.gear:
        piece = piece_of(build.rules, item)
        name = times(_name(build.rules, item), item.quantity)
        parts = "; ".join(_parts(build, item, piece))
        yield f"{name} ({parts})" if parts else name


def at_rest(build: Build) -> Build:
    """With no play state, since a sheet's figures leave out such things as spent ammunition."""
    return build.but(play={})


def names_fitting(figure: Figure, fitting: Fitting) -> bool:
    return fitting.name == figure.label or fitting.name in str(figure.shown)


def told_figures(build: Build, piece: Piece[Entry]) -> list[Figure]:
    """Its figures, less those that say nothing."""
    figures = build.ruleset.gear.figures(build, piece)
    return [figure for figure in figures if figure.shown not in (0, "", "None")]


def told_load(build: Build) -> Iterator[tuple[str, str]]:
    """The label of its load and the load in words, if it has any."""
    load = build.ruleset.gear.load(build)
    if load and load.carried:
        limit = "" if load.capacity is None else f" of {load.capacity:,}"
        yield load.label, f"{load.carried:,}{limit} {load.unit}".strip()


def is_worn_unless_told(rules: Rules, item: Item, holder: str) -> bool:
    """Whether a list's item is taken to be worn. `holder` is a kind of build."""
    if holder == "ship":
        return False
    if ware := wares_under(rules).get(item.key):
        return ware.wearable
    kind = rules.ruleset.gear.kinds.get(kind_of(item))
    return bool(kind and kind.wearing)


@once_per_rules
def _wares_by_slug(rules: Rules) -> dict[str, list[Ware]]:
    found: dict[str, list[Ware]] = {}
    for ware in wares_under(rules).values():
        found.setdefault(slug(ware.name), []).append(ware)
    return found


def _ware_named(rules: Rules, key: str) -> str:
    """The name of a ware, if it has one to itself."""
    ware = wares_under(rules).get(key)
    if ware and len(_wares_by_slug(rules)[slug(ware.name)]) == 1:
        return ware.name
    return ""


def _name(rules: Rules, item: Item) -> str:
    """Quotes keep an item from being read back as the ware of the same name."""
    if item.name == _ware_named(rules, item.key):
        return quoted(item.name)
    like = {slug(item.name), slug(item.name).removesuffix("s")}
    is_like_a_ware = any(one in _wares_by_slug(rules) for one in like)
    return quoted(item.name, always=bool(item.key or item.kind or is_like_a_ware))


def _based_on(rules: Rules, key: str, name: str) -> Iterator[str]:
    listed = _ware_named(rules, key)
    if key and name != listed:
        yield f"{BASED_ON} {quoted(listed or key)}"


def _parts(build: Build, item: Item, piece: Piece[Entry] | None) -> Iterator[str]:
    rules = build.rules
    yield from _based_on(rules, item.key, item.name)
    if fault_of(rules, item):
        yield UNUSABLE
    if piece:
        yield from _numbers(build, piece)
    yield from (_fitting(rules, fitting) for fitting in item.fittings)
    yield from _mods(item.mods)
    if item.uses:
        yield f"{USES} {quoted(item.uses)}"
    for name, number in item.condition.items():
        yield f"{CONDITION} {quoted(name, always=True)} {number}"
    if item.note:
        yield item.note if BARE_NOTE.fullmatch(item.note) else quoted(item.note, always=True)
    if item.equipped != is_worn_unless_told(rules, item, build.kind):
        yield IN_USE if item.equipped else STOWED


def _numbers(build: Build, piece: Piece[Entry]) -> Iterator[str]:
    """Its own numbers, and then each figure that is not said in another part."""
    own = []
    if piece.is_own:
        own = list(_own_numbers(build.rules, piece))
        noun = NUMBERS if piece.listed else build.ruleset.gear.kinds[piece.base.kind].noun
        yield f"{OWN} {noun} ({', '.join(own)})" if own else f"{OWN} {noun}"
    fittings = piece.item.fittings
    for figure in told_figures(build, piece):
        shown = str(figure.shown)
        if _PUNCTUATION.search(shown):
            shown = quoted(shown, always=True)
        said = f"{figure.label} {shown}"
        if said not in own and not any(names_fitting(figure, one) for one in fittings):
            yield said


def _own_numbers(rules: Rules, piece: Piece[Entry]) -> Iterator[str]:
    labels = rules.ruleset.gear.kinds[piece.base.kind].fields
    fields = type(piece.base).model_fields
    for shape in shapes_of_item(rules, piece.base.kind):
        value = getattr(piece.base, shape.name)
        if piece.listed:
            is_news = shape.name in piece.changed
        else:
            is_news = bool(value or shape.default) or fields[shape.name].is_required()
        if is_news:
            yield f"{labels[shape.name]} {_value(rules, shape, value)}".rstrip()


def _value(rules: Rules, shape: Shape, value: Any) -> str:
    first = shape.slots[0]
    if shape.form == "one":
        return _cell(rules, first, value)
    if shape.form != "table":
        return f"({', '.join(_cell(rules, first, one) for one in value)})"
    rows = []
    for key, amount in value.items():
        name = _cell(rules, first, key)
        # A table's 0 is a quality with no rating.
        rows.append(f"{name} {amount}" if amount or name[-1:].isdigit() else name)
    return f"({', '.join(rows)})"


def _cell(rules: Rules, slot: Slot, value: Any) -> str:
    if slot.type == "flag":
        return "" if value else NO
    if slot.type == "choice":
        return slot.spoken(value)
    if slot.ref and value:
        entry = rules.content.find(slot.ref, value)
        if entry and entry_named(rules, slot.ref, entry.name) is entry:
            return quoted(entry.name)
    text = str(value)
    return text if _BARE_VALUE.fullmatch(text) or not text else quoted(text)


def entry_named(rules: Rules, kind: str, written: str) -> Entry | None:
    """The entry with this key, or else the first with this name."""
    entries = rules.content.of(rules.content.kinds[kind])
    by_name = (entry for entry in entries.values() if entry.name == written)
    return entries.get(written) or next(by_name, None)


def _fitting(rules: Rules, fitting: Fitting) -> str:
    parts = [*_based_on(rules, fitting.key, fitting.name), *_mods(fitting.mods)]
    if fitting.note:
        parts.append(quoted(fitting.note, always=True))
    said = f"{WITH} {quoted(fitting.name)}"
    return f"{said} ({'; '.join(parts)})" if parts else said


def _mods(mods: Iterable[Mod]) -> Iterator[str]:
    for mod in mods:
        yield f"{FAILED_MOD if mod.failed else MOD} {quoted(mod.option)}"

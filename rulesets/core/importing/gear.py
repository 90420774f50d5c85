"""Equipment lists, the same in every game that has gear."""

import re
from collections.abc import Iterable

from rulesets.core.build import ITEM_NAME_LENGTH, MAX_ITEMS, Item, Rules
from rulesets.core.errors import BadInput
from rulesets.core.gear import CREDITS, MAX_QUANTITY, Ware, stacks
from rulesets.core.gear.own_numbers import marks
from rulesets.core.gear.pieces import listed_entry
from rulesets.core.gear.writing import STOWED, is_worn_unless_told
from rulesets.core.importing import markup
from rulesets.core.importing.amounts import amount_of
from rulesets.core.importing.item_details import Details
from rulesets.core.importing.item_words import (
    MONEY,
    MONEY_AND_MORE,
    counted,
    figures_first,
    name_and_aside,
    priced,
    ware_like,
    ware_named,
    wares_by_name,
)
from rulesets.core.importing.names import words
from rulesets.core.importing.reading import Reading, brief
from rulesets.core.quoting import quoted, times

# A figure such as `5D+1`, `3-10/30/120` or `25`, and not the digits of `DL-44` or `R2`.
_FIGURE = re.compile(
    r"(?<![\w+/–-])(?:[a-z]{3,8}\+|[+-])?\d(?:[\d+/–-]|d6?|[.,]\d)*", re.IGNORECASE
)
_WHAT_A_FIGURE_IS = re.compile(r"damage|dmg|physical|energy|ranges?|ammo|[\s,;:]", re.IGNORECASE)
_NOT_IN_HAND = re.compile(r"\b(?:owe[ds]?|owing|due|debt|loan|bounty|reward)\b", re.IGNORECASE)
_ONLY_STUNS = re.compile(r"[\dd+ ]{2,8} stun(?: damage| only)?", re.IGNORECASE)
_DIGITS = re.compile(r"(?<![\ddD])\d{1,9}")
_FEW = re.compile(r"[1-9]|1\d|20")  # any more may be a price
_FIGURES_TRIED = 8


def carry(
    reading: Reading,
    name: str,
    ware: Ware | None,
    quantity: int = 1,
    note: str = "",
    *,
    worn: bool = True,
) -> None:
    """Add an item from another tool. One that is no ware may have numbers in its words."""
    item = _item(name, ware, quantity).but(note=reading.fitted(note))
    if ware is None:
        item = _guessed(reading, item) or item
    add(reading, item, worn=worn)


def add(reading: Reading, item: Item, *, worn: bool = True) -> None:
    """Add an item, which is `worn` if it is of a sort that can be. It was paid for elsewhere."""
    can_be_worn = is_worn_unless_told(reading.rules, item, reading.kind)
    _put(reading, item.but(equipped=item.equipped or (worn and can_be_worn)))


def _put(reading: Reading, item: Item) -> None:
    """Only items that are alike share a stack, and what is over its limit is left out."""
    stem = stacks.unnumbered(item).name
    place = len(reading.gear)
    for number, held in enumerate(reading.gear):
        # The cheap tests come first, since a pasted list may be thousands long.
        if held.note == item.note and held.name.startswith(stem) and stacks.are_alike(held, item):
            place = number
            quantity = held.quantity + item.quantity
            item = held.but(quantity=quantity, equipped=held.equipped or item.equipped)
            break
    if item.quantity > MAX_QUANTITY:
        said = f"{item.name}: {item.quantity:,} is over the limit of {MAX_QUANTITY}."
        reading.say("differs", said)
        item = item.but(quantity=MAX_QUANTITY)
    if place < len(reading.gear):
        reading.gear[place] = item
    elif place >= MAX_ITEMS:
        raise BadInput(f"A character is limited to {MAX_ITEMS} kinds of item.")
    else:
        reading.gear[:], _ = stacks.put(tuple(reading.gear), item)


def _item(name: str, ware: Ware | None, quantity: int) -> Item:
    item = Item(key=ware.key if ware else "", name=brief(name, ITEM_NAME_LENGTH) or "Item")
    return item.but(quantity=max(quantity, 1))


def _guessed(reading: Reading, item: Item) -> Item | None:
    """The item with the numbers that the game finds in its name or note, which are reported."""
    rules = reading.rules
    written = (item.key, item.name, item.note)
    if written not in reading.item_guesses:
        reading.item_guesses[written] = rules.ruleset.gear.guess(rules, item.but(quantity=1))
    found = reading.item_guesses[written]
    if found is None:
        return None
    own = ", ".join(f"{mark.label} {mark.after}" for mark in marks(rules, found))
    if listed := listed_entry(rules, found):
        numbers = f"the numbers of {listed.name}" + (f", but {own}" if own else "")
    else:
        numbers = f"its own numbers: {own}"
    reading.say("guessed", f"“{brief(item.name)}” has {numbers}.")
    return found.but(quantity=item.quantity)


def catalogue(reading: Reading) -> dict[str, Ware]:
    """Wares by squashed name."""
    return wares_by_name(reading.rules)


def ware_for(wares: dict[str, Ware], name: str) -> Ware | None:
    return ware_named(wares, name)


def read_equipment(reading: Reading, listed: Iterable[str], *, guessing: bool) -> None:
    """Masked items such as `2 medpacs`, `blaster pistol (4D)` and `500 credits`.

    With no `guessing`, their brackets are read as our own text has them.
    """
    wares = catalogue(reading)
    for written in listed:
        read_listed(reading, wares, written, guessing=guessing)


def read_listed(reading: Reading, wares: dict[str, Ware], written: str, *, guessing: bool) -> str:
    """Read one item as `read_equipment` does, and say in a few words what it was taken for."""
    written = re.sub(
        r"^(?:and|&) |^-(?=[^\W\d])", "", " ".join(written.split()), flags=re.I
    ).rstrip(".")
    money = MONEY.fullmatch(written) or (guessing and MONEY_AND_MORE.fullmatch(written))
    if money and reading.rules.ruleset.has_credits:
        return _read_money(reading, money)
    if not written or written.lower() == "none":
        return "No gear"
    item = _read_typed(reading, wares, written) if guessing else _read_own(reading, wares, written)
    return f"Gear: {times(brief(item.name), item.quantity)}"


def _read_money(reading: Reading, money: re.Match[str]) -> str:
    amount = amount_of(money["amount"])
    written = markup.requoted(money[0])
    if money["aside"] and _NOT_IN_HAND.search(written):
        reading.keep(written)
        return "Money that is not in hand"
    before = reading.balances.get(CREDITS, 0)
    reading.credit(CREDITS, before + amount)
    if money.re is MONEY_AND_MORE:
        reading.say("guessed", f"“{brief(written)}” was taken for {amount:,} credits in hand.")
    if before:
        reading.say("guessed", f"“{brief(written)}” was added to the other {before:,} credits.")
    reading.keep(markup.unmasked(money["aside"] or ""), f"Of {amount:,} credits")
    return f"Credits: {amount:,}"


def _read_own(reading: Reading, wares: dict[str, Ware], written: str) -> Item:
    name, aside = markup.bracketed(written)
    name, quantity = markup.counted_off(name)
    plain = markup.unmasked(name)
    ware = ware_for(wares, plain)
    # Our own text quotes a keepsake that shares a catalogue item's name.
    if ware and markup.is_quotation(name) and quoted(ware.name) == ware.name:
        ware = None
    item = _item(ware.name if ware else plain, ware, quantity)
    if markup.is_quotation(name) and plain:
        item = item.but(name=brief(plain, ITEM_NAME_LENGTH))
    details = Details(reading, wares, item)
    details.read(aside)
    add(reading, details.item.but(equipped=bool(details.worn)), worn=details.worn is None)
    return details.item


def _read_typed(reading: Reading, wares: dict[str, Ware], written: str) -> Item:
    """An item as someone else wrote it, whose brackets are its note."""
    name, aside = figures_first(written, wares) or priced(written, wares) or name_and_aside(written)
    name, quantity = counted(name)
    name = markup.unmasked(name)
    said = markup.items(aside)
    if counts := [part for part in said if re.fullmatch(r"[x×] ?[1-9]\d{0,2}", part)]:
        quantity = int(counts[0][1:])
        said.remove(counts[0])
    elif quantity == 1 and _is_a_count(aside, name, wares):
        quantity = int(said.pop())
        reading.say("guessed", f"“{brief(name)} ({aside})” was taken for {quantity} of them.")
    note = ", ".join(markup.unmasked(part) for part in said if part.lower() != STOWED)
    ware = ware_for(wares, name)
    if not ware and (ware := ware_like(wares, name) or ware_like(wares, f"{name}, {note}")):
        reading.say("guessed", f"“{brief(name)}” was taken for {ware.name}.")
    plain = _item(ware.name if ware else name, ware, quantity).but(note=reading.fitted(note))
    item = _guessed(reading, plain) or plain
    if item is plain and not item.key and (ware := _model_of(wares, item.name)):
        reading.say("guessed", f"“{brief(item.name)}” has the numbers of {ware.name}.")
        item = item.but(key=ware.key)
    # Once they are the item's own numbers, a copy in its note would go stale.
    if item.own and _is_only_figures(note) and not _unused_figures(reading.rules, plain):
        item = item.but(note="")
    if item.own and _ONLY_STUNS.fullmatch(note):
        reading.say(
            "differs", f"{brief(item.name)}: that it only stuns is just a note on the item."
        )
    stacks_before = len(reading.gear)
    add(reading, item, worn=STOWED not in map(str.lower, said))
    if len(reading.gear) > stacks_before and (unused := _unused_figures(reading.rules, plain)):
        reading.ask(f"{brief(item.name)}: {brief(', '.join(unused))} is only words on the item.")
    return item


def _is_a_count(aside: str, name: str, wares: dict[str, Ware]) -> bool:
    """As in `Medpac (2)`. After one weapon or piece of armour, a number may be its rating."""
    if not _FEW.fullmatch(aside):
        return False
    ware = ware_like(wares, name)
    return name.endswith("s") or (ware is not None and not ware.key.startswith(("weapon", "armo")))


def _is_only_figures(note: str) -> bool:
    return not _WHAT_A_FIGURE_IS.sub("", _FIGURE.sub("", note))


def _unused_figures(rules: Rules, item: Item) -> list[str]:
    """A figure is used if the game would give the item other numbers, were the figure larger."""

    def numbers(one: Item) -> object:
        guessed = rules.ruleset.gear.guess(rules, one) or one
        return guessed.key, guessed.kind, guessed.own

    item = item.but(quantity=1)
    figures = [("note", found) for found in _FIGURE.finditer(item.note)]
    if not item.key:
        figures += [("name", found) for found in _FIGURE.finditer(item.name)]
    as_written = numbers(item) if figures else None
    unused = []
    for tried, (field, found) in enumerate(figures):
        larger = _DIGITS.sub(lambda digits: str(int(digits[0]) + 1), found[0])
        text = found.string[: found.start()] + larger + found.string[found.end() :]
        if tried >= _FIGURES_TRIED or numbers(item.model_copy(update={field: text})) == as_written:
            unused.append(found[0])
    return unused


def _model_of(wares: dict[str, Ware], name: str) -> Ware | None:
    """A `DL-44 heavy blaster pistol` is a heavy blaster pistol."""
    parts = words(name)
    endings = ("".join(parts[start:]) for start in range(1, len(parts) - 1))
    return next((wares[ending] for ending in endings if ending in wares), None)

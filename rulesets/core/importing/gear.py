"""Equipment lists, the same in every game that has gear."""

import re
from collections.abc import Iterable

from rulesets.core.build import ITEM_NAME_LENGTH, MAX_ITEMS, Item
from rulesets.core.errors import BadInput
from rulesets.core.forum import HOLD, HOLD_CREDITS
from rulesets.core.gear import CREDITS, MAX_QUANTITY, Ware, stacks
from rulesets.core.gear.own_numbers import marks
from rulesets.core.gear.pieces import listed_entry
from rulesets.core.gear.writing import STOWED, is_worn_unless_told
from rulesets.core.importing import markup
from rulesets.core.importing.item_details import Details
from rulesets.core.importing.names import squashed, words
from rulesets.core.importing.reading import Reading, brief
from rulesets.core.quoting import quoted

_MONEY = re.compile(
    r"(\d[\d,. ]{0,14}) ?(?:standard |imperial )?(?:credits|cr)(?: standard)?", re.I
)
_LEADING_COUNT = re.compile(r"([1-9]\d{0,2}) ?[x×]? (?=\D)", re.IGNORECASE)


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
    found = rules.ruleset.gear.guess(rules, item.but(quantity=1))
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
    wares = reading.rules.ruleset.catalogue(reading.rules)
    return {squashed(ware.name) or ware.name: ware for ware in reversed(wares)}


def ware_for(wares: dict[str, Ware], name: str) -> Ware | None:
    whole = squashed(name) or name
    return wares.get(whole) or wares.get(whole.removesuffix("s"))


def read_equipment(reading: Reading, listed: Iterable[str], *, guessing: bool) -> None:
    """Masked items such as `2 medpacs`, `blaster pistol (4D)` and `500 credits`.

    With no `guessing`, their brackets are read as our own text has them.
    """
    wares = catalogue(reading)
    for written in listed:
        written = re.sub(r"^and ", "", " ".join(written.split()), flags=re.I).rstrip(".")
        if reading.rules.ruleset.has_credits and (money := _MONEY.fullmatch(written)):
            amount = markup.first_number(money[1]) or 0
            reading.credit(CREDITS, reading.balances.get(CREDITS, 0) + amount)
        elif written and written.lower() != "none":
            _read_item(reading, wares, written, guessing=guessing)


def read_hold(reading: Reading, typed: str) -> bool:
    """Read a line of a ship's text, if it is about its hold."""
    label, text = markup.labelled(markup.masked(typed))
    if label == HOLD:
        read_equipment(reading, markup.items(text), guessing=False)
    elif label == HOLD_CREDITS:
        reading.credit(CREDITS, markup.first_number(text))
    return label in (HOLD, HOLD_CREDITS)


def _read_item(reading: Reading, wares: dict[str, Ware], written: str, *, guessing: bool) -> None:
    name, aside = markup.bracketed(written)
    name, quantity = markup.counted_off(name)
    if count := _LEADING_COUNT.match(name):
        name = name[count.end() :]
        quantity = int(count[1])
    plain = markup.unmasked(name)
    ware = ware_for(wares, plain)
    # Our own text quotes a keepsake that shares a catalogue item's name.
    if ware and markup.is_quotation(name) and quoted(ware.name) == ware.name:
        ware = None
    item = _item(ware.name if ware else plain, ware, quantity)
    if guessing:
        _read_typed(reading, wares, item, aside)
        return
    if markup.is_quotation(name) and plain:
        item = item.but(name=brief(plain, ITEM_NAME_LENGTH))
    details = Details(reading, wares, item)
    details.read(aside)
    add(reading, details.item.but(equipped=bool(details.worn)), worn=details.worn is None)


def _read_typed(reading: Reading, wares: dict[str, Ware], item: Item, aside: str) -> None:
    """An item as someone else wrote it, whose brackets are its note."""
    said = markup.items(aside)
    note = ", ".join(markup.unmasked(part) for part in said if part.lower() != STOWED)
    item = item.but(note=reading.fitted(note))
    if guessed := _guessed(reading, item):
        item = guessed
    elif not item.key and (ware := _model_of(wares, item.name)):
        reading.say("guessed", f"“{brief(item.name)}” has the numbers of {ware.name}.")
        item = item.but(key=ware.key)
    add(reading, item, worn=STOWED not in map(str.lower, said))


def _model_of(wares: dict[str, Ware], name: str) -> Ware | None:
    """A `DL-44 heavy blaster pistol` is a heavy blaster pistol."""
    parts = words(name)
    endings = ("".join(parts[start:]) for start in range(1, len(parts) - 1))
    return next((wares[ending] for ending in endings if ending in wares), None)

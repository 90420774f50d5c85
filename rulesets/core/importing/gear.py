"""Equipment lists, the same in every game that has a catalogue."""

import re
from collections.abc import Iterable

from rulesets.core.build import MAX_ITEMS, Item
from rulesets.core.errors import BadInput
from rulesets.core.forum import STOWED
from rulesets.core.gear import CREDITS, MAX_QUANTITY, Ware
from rulesets.core.importing import markup
from rulesets.core.importing.names import squashed, words
from rulesets.core.importing.reading import Reading, brief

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
    """Add an item, or more of one already listed. An imported item was paid for elsewhere."""
    item = Item(
        key=ware.key if ware else "",
        name=brief(name, 200) or "Item",
        quantity=min(max(quantity, 1), MAX_QUANTITY),
        equipped=bool(ware and ware.wearable and worn),
        note=reading.fitted(note),
    )
    if quantity > MAX_QUANTITY:
        reading.say("differs", f"{item.name}: {quantity:,} is over the limit of {MAX_QUANTITY}.")
    for place, held in enumerate(reading.gear):
        if (held.key or held.name) == (item.key or item.name):
            other = item.name if item.name != held.name else ""
            notes = dict.fromkeys(filter(None, (held.note, other, item.note)))
            reading.gear[place] = held.model_copy(
                update={
                    "quantity": min(held.quantity + item.quantity, MAX_QUANTITY),
                    "equipped": held.equipped or item.equipped,
                    "note": reading.fitted("; ".join(notes)),
                }
            )
            return
    if len(reading.gear) >= MAX_ITEMS:
        raise BadInput(f"A character is limited to {MAX_ITEMS} kinds of item.")
    reading.gear.append(item)


def catalogue(reading: Reading) -> dict[str, Ware]:
    """Wares by squashed name."""
    wares = reading.rules.ruleset.catalogue(reading.rules)
    return {squashed(ware.name) or ware.name: ware for ware in reversed(wares)}


def ware_for(wares: dict[str, Ware], name: str) -> Ware | None:
    whole = squashed(name) or name
    return wares.get(whole) or wares.get(whole.removesuffix("s"))


def read_equipment(reading: Reading, listed: Iterable[str], *, guessing: bool) -> None:
    """Masked items such as `2 medpacs`, `blaster pistol (4D)` and `500 credits`."""
    wares = catalogue(reading)
    for written in listed:
        written = re.sub(r"^and ", "", " ".join(written.split()), flags=re.I).rstrip(".")
        if money := _MONEY.fullmatch(written):
            amount = markup.first_number(money[1]) or 0
            reading.credit(CREDITS, reading.balances.get(CREDITS, 0) + amount)
        elif written and written.lower() != "none":
            _read_item(reading, wares, written, guessing=guessing)


def _read_item(reading: Reading, wares: dict[str, Ware], written: str, *, guessing: bool) -> None:
    name, aside = markup.bracketed(written)
    name, quantity = markup.counted_off(name)
    if count := _LEADING_COUNT.match(name):
        name = name[count.end() :]
        quantity = int(count[1])
    plain = markup.unmasked(name)
    ware = ware_for(wares, plain)
    # Our own text quotes a keepsake that shares a catalogue item's name.
    if ware and markup.is_quotation(name) and re.fullmatch(r"[^\W\d]([^\W\d]|[ '/-])*", ware.name):
        ware = None
    shown = ware.name if ware else plain
    if ware is None and guessing and (ware := _model_of(wares, plain)):
        reading.say("guessed", f"“{brief(plain)}” has the numbers of {ware.name}.")
    said = markup.items(aside)
    note = ", ".join(markup.unmasked(part) for part in said if part.lower() != STOWED)
    carry(reading, shown, ware, quantity, note, worn=STOWED not in map(str.lower, said))


def _model_of(wares: dict[str, Ware], name: str) -> Ware | None:
    """A `DL-44 heavy blaster pistol` is a heavy blaster pistol."""
    parts = words(name)
    endings = ("".join(parts[start:]) for start in range(1, len(parts) - 1))
    return next((wares[ending] for ending in endings if ending in wares), None)

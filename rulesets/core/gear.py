"""Gear and credits, the same in every game that has a catalogue."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

from rulesets.core.build import MAX_AMOUNT, MAX_ITEMS, Build, Item, Rules, once_per_rules
from rulesets.core.choices import Adder, Row, Section, Stepper, paged
from rulesets.core.errors import BadInput
from rulesets.core.lists import WHOLE, Size, Window, keys_in
from rulesets.core.play import Action, Outcome, Params, Scene
from rulesets.core.text import integer, line

CREDITS = "credits"
MAX_QUANTITY = 999
SHOP = Size(80, 30)


@dataclass(frozen=True, slots=True)
class Ware:
    """A catalogue entry. With no price it is not sold, and comes free with the GM's consent."""

    key: str
    name: str
    group: str
    price: int | None
    summary: str = ""
    wearable: bool = False


def gear_cost(build: Build) -> int:
    return sum(item.price * item.quantity for item in build.gear)


@once_per_rules
def wares_under(rules: Rules) -> dict[str, Ware]:
    """The catalogue by key. It is shared, and must not be changed."""
    return {ware.key: ware for ware in rules.ruleset.catalogue(rules)}


def wares(build: Build) -> dict[str, Ware]:
    return wares_under(build.rules)


@once_per_rules
def _by_group(rules: Rules) -> list[Ware]:
    groups: dict[str, list[Ware]] = {}
    for ware in wares_under(rules).values():
        groups.setdefault(ware.group, []).append(ware)
    return [ware for group in groups.values() for ware in group]


def gear_sections(build: Build, window: Window = WHOLE) -> list[Section]:
    """The builder's shop."""
    held = {item.key: item.quantity for item in build.gear}
    catalogue = wares(build)
    listing = window.cut(
        "gear",
        _by_group(build.rules),
        SHOP,
        keys_in(held),
        key_of=lambda ware: ware.key.partition(":")[2],
        group_of=lambda ware: ware.group,
        scoped=True,
    )
    groups: dict[str, list[Row]] = {}
    for ware in listing.items:
        count = held.get(ware.key, 0)
        groups.setdefault(ware.group, []).append(
            Row(
                f"gear:{ware.key}",
                ware.name,
                Stepper(f"gear:{ware.key}", count, 0, MAX_QUANTITY),
                summary=ware.summary,
                price="Not sold" if ware.price is None else f"{ware.price:,} cr",
                held=count > 0,
            )
        )
    shop = [Section(f"shelf-{name}", name, tuple(rows)) for name, rows in groups.items()]
    own = Section("gear-own", "Anything else", tuple(_own_rows(build, catalogue)))
    return [*paged(listing, *shop), own]


def _own_rows(build: Build, catalogue: Mapping[str, Ware]) -> Iterator[Row]:
    for item in build.gear:
        if item.key not in catalogue:
            field = f"gear::{item.name}"
            yield Row(field, item.name, Stepper(field, item.quantity, 0, MAX_QUANTITY), held=True)
    yield Row("gear:+", "Keepsakes and oddments", Adder("gear:+", "A dented flask"))


def edit_gear(build: Build, field: str, value: str) -> Build:
    """Fields: `gear:<key>` and `gear::<name>` take a quantity, and `gear:+` a new name."""
    subject = field.removeprefix("gear:")
    if subject == "+":
        item = _own_item(value)
        quantity = 1
    else:
        item = _own_item(subject[1:]) if subject.startswith(":") else _stock_item(build, subject)
        quantity = integer(value, 0, MAX_QUANTITY, "A quantity")
    return replace(build, gear=_with_quantity(build.gear, item, quantity))


def _own_item(name: str) -> Item:
    if not line(name):
        raise BadInput("Type the item's name first.")
    return Item(name=line(name))


def _stock_item(build: Build, key: str) -> Item:
    ware = wares(build).get(key)
    if ware is None:
        raise BadInput("That item is not in the catalogue.")
    return Item(key=key, name=ware.name, price=ware.price or 0, equipped=ware.wearable)


def _same(one: Item, other: Item) -> bool:
    return one.key == other.key if one.key and other.key else one.name == other.name


def _with_quantity(gear: tuple[Item, ...], item: Item, quantity: int) -> tuple[Item, ...]:
    if not any(_same(held, item) for held in gear):
        gear = (*gear, item)
    if len(gear) > MAX_ITEMS or quantity > MAX_QUANTITY:
        raise BadInput(f"The limit is {MAX_ITEMS} kinds of item, and {MAX_QUANTITY} of each.")
    counted = (i.but(quantity=quantity) if _same(i, item) else i for i in gear)
    return tuple(held for held in counted if held.quantity)


def _held(scene: Scene, params: Params) -> Item:
    name = params.text("item")
    for item in scene.build.gear:
        if item.name == name:
            return item
    raise BadInput(f"{scene.build.name} no longer has that item.")


def buy(scene: Scene, params: Params, dice: Random) -> Outcome:
    build = scene.build
    key = params.text("ware")
    item = _stock_item(build, key) if key else _own_item(params.text("name"))
    price = params.number("price", 0, MAX_AMOUNT, item.price)
    quantity = params.number("quantity", 1, MAX_QUANTITY, 1)
    had = sum(held.quantity for held in build.gear if _same(held, item))
    return Outcome(
        f"{'Bought' if price else 'Gained'} {quantity} × {item.name}.",
        gear=_with_quantity(build.gear, item.but(price=price), had + quantity),
        amounts={CREDITS: -price * quantity} if price else {},
    )


def drop(scene: Scene, params: Params, dice: Random) -> Outcome:
    item = _held(scene, params)
    price = params.number("price", 0, MAX_AMOUNT, 0)
    return Outcome(
        f"{'Sold' if price else 'Gave up'} 1 × {item.name}.",
        gear=_with_quantity(scene.build.gear, item, item.quantity - 1),
        amounts={CREDITS: price} if price else {},
    )


def equip(scene: Scene, params: Params, dice: Random) -> Outcome:
    item = _held(scene, params)
    worn = params.flag("equipped")
    changed = item.but(equipped=worn)
    gear = tuple(changed if held is item else held for held in scene.build.gear)
    return Outcome(f"{'Put on' if worn else 'Took off'} {item.name}.", gear=gear)


def move_credits(scene: Scene, params: Params, dice: Random) -> Outcome:
    amount = params.number("amount", 0, MAX_AMOUNT)
    way = params.choice("way", ("gain", "spend", "set"))
    change = {
        "gain": amount,
        "spend": -amount,
        "set": amount - scene.build.balances.get(CREDITS, 0),
    }
    verb = {"gain": "Gained", "spend": "Spent", "set": "Set the purse to"}[way]
    reason = params.text("reason")
    note = f"{verb} {amount:,} credits{': ' + reason if reason else '.'}"
    return Outcome(note, amounts={CREDITS: change[way]})


GEAR_ACTIONS: Mapping[str, Action] = {
    "gear-buy": buy,
    "gear-drop": drop,
    "gear-equip": equip,
    "credits": move_credits,
}

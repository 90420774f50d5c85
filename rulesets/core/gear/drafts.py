"""The builder's gear step: its rows, its fields, and what the gear costs."""

from collections.abc import Iterator
from dataclasses import replace

from rulesets.core.build import Build, Item, Rules, once_per_rules
from rulesets.core.choices import Adder, Row, Section, Stepper, paged
from rulesets.core.gear import stacks
from rulesets.core.gear.catalogue import Ware, listed_item, named_item, wares, wares_under
from rulesets.core.gear.stacks import MAX_QUANTITY, Gear
from rulesets.core.lists import WHOLE, Size, Window, keys_in
from rulesets.core.text import integer

SHOP = Size(80, 30)


def gear_cost(build: Build) -> int:
    return sum(item.full_price * item.quantity for item in build.gear)


@once_per_rules
def _by_group(rules: Rules) -> list[Ware]:
    groups: dict[str, list[Ware]] = {}
    for ware in wares_under(rules).values():
        groups.setdefault(ware.group, []).append(ware)
    return [ware for group in groups.values() for ware in group]


def _on_shelves(build: Build) -> dict[str, Item]:
    """By key, the stack that a ware's row counts: the first that has the catalogue's numbers."""
    catalogue = wares(build)
    plain = (item for item in reversed(build.gear) if item.is_plain)
    return {item.key: item for item in plain if item.key in catalogue}


def gear_sections(build: Build, window: Window = WHOLE) -> list[Section]:
    """The builder's shop."""
    held = {key: item.quantity for key, item in _on_shelves(build).items()}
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
    own = Section("gear-own", "Anything else", tuple(_own_rows(build)))
    return [*paged(listing, *shop), own, *build.ruleset.gear.sections(build)]


def _own_rows(build: Build) -> Iterator[Row]:
    shelves = _on_shelves(build)
    for item in build.gear:
        if shelves.get(item.key) is not item:
            field = f"gear::{item.name}"
            yield Row(field, item.name, Stepper(field, item.quantity, 0, MAX_QUANTITY), held=True)
    yield Row("gear:+", "Keepsakes and oddments", Adder("gear:+", "A dented flask"))


def edit_gear(build: Build, field: str, value: str) -> Build:
    """Fields: `gear:<key>` and `gear::<name>` take a quantity, and `gear:+` a new name."""
    subject = field.removeprefix("gear:")
    if subject == "+":
        new = named_item(value)
        if any(item.name == new.name for item in build.gear):
            return build
        return replace(build, gear=_with_quantity(build.gear, None, new, 1))
    if subject.startswith(":"):
        new = named_item(subject[1:])
        held = next((item for item in build.gear if item.name == new.name), None)
    else:
        new = listed_item(build.rules, subject)
        held = _on_shelves(build).get(subject)
    quantity = integer(value, 0, MAX_QUANTITY, "A quantity")
    return replace(build, gear=_with_quantity(build.gear, held, new, quantity))


def _with_quantity(gear: Gear, held: Item | None, new: Item, quantity: int) -> Gear:
    """With so many of the stack that is `held` or, failing that, of a `new` one."""
    if held:
        return stacks.swap(gear, held, held.but(quantity=quantity))
    if quantity:
        gear, _ = stacks.put(gear, new.but(quantity=quantity))
    return gear

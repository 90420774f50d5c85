"""The builder's gear step: its rows, its fields, and what the gear costs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulesets.core.build import Build, Item
from rulesets.core.choices import Adder, Row, Section, Stepper, paged
from rulesets.core.gear import stacks
from rulesets.core.gear.cards import Appraiser, ItemCard
from rulesets.core.gear.catalogue import listed_item, named_item, wares
from rulesets.core.gear.shop import Listed, shop
from rulesets.core.gear.stacks import MAX_QUANTITY, Gear
from rulesets.core.lists import WHOLE, Listing, Window
from rulesets.core.text import integer

SHOP_FINDER = "gear/builder_finder.html"


@dataclass(frozen=True)
class OnShelf:
    """What the row of a ware shows. `stack` is what its stepper counts; `others` are not plain.

    `used_on` is the first of the game's own cards that has a field for it.
    """

    listed: Listed
    stack: ItemCard | None
    others: int
    used_on: Section | None


@dataclass(frozen=True)
class OwnThing:
    """What the row of an item that is not simply the catalogue's shows."""

    card: ItemCard
    can_guess: bool


def gear_cost(build: Build) -> int:
    return sum(item.full_price * item.quantity for item in build.gear)


def _on_shelves(build: Build) -> dict[str, Item]:
    """By key, the stack that a ware's row counts: the first that has the catalogue's numbers."""
    catalogue = wares(build)
    plain = (item for item in reversed(build.gear) if item.is_plain)
    return {item.key: item for item in plain if item.key in catalogue}


def gear_sections(
    build: Build, window: Window = WHOLE, credits: int | None = None
) -> list[Section]:
    """What the catalogue lacks, the shop, and the game's own cards. `credits` are left to spend."""
    own = Section("gear-own", "Your own things", tuple(_own_rows(build)), wide=True)
    cards = build.ruleset.gear.sections(build)
    return [own, *_shop_sections(build, window, credits, cards), *cards]


def _shop_sections(
    build: Build, window: Window, credits: int | None, cards: Sequence[Section]
) -> list[Section]:
    held = _on_shelves(build)
    page = shop(build, window, credits, chosen=held)
    appraiser = Appraiser(build)
    sections = []
    for shelf in page.shelves:
        rows = (_ware_row(appraiser, one, held.get(one.ware.key), cards) for one in shelf.wares)
        sections.append(Section(f"shelf-{shelf.name}", shelf.name, tuple(rows)))
    if page.paging is None:
        return sections
    finder, *rest = paged(Listing((), page.paging), *sections)
    return [replace(finder, template=SHOP_FINDER, data=replace(page, shelves=())), *rest]


def _ware_row(
    appraiser: Appraiser, listed: Listed, stack: Item | None, cards: Sequence[Section]
) -> Row:
    field = f"gear:{listed.ware.key}"
    count = 0
    card = None
    used_on = None
    if stack:
        count = stack.quantity
        card = appraiser.carried(stack)
        used_on = next((one for one in cards if _has_field_for(one, stack)), None)
    return Row(
        field,
        listed.ware.name,
        Stepper(field, count, 0, MAX_QUANTITY),
        price=listed.price,
        held=count > 0,
        template="gear/builder_ware.html",
        data=OnShelf(listed, card, listed.held - count, used_on),
    )


def _has_field_for(section: Section, item: Item) -> bool:
    """A game's field names what it is about, between bars."""
    about = {item.key, item.name}
    return any(about & {*control.field.split("|")} for control in section.controls())


def _own_rows(build: Build) -> Iterator[Row]:
    shelves = _on_shelves(build)
    appraiser = Appraiser(build)
    is_charged = build.ruleset.has_credits and not build.as_is
    for item in build.gear:
        if shelves.get(item.key) is not item:
            field = f"gear::{item.name}"
            yield Row(
                field,
                item.name,
                Stepper(field, item.quantity, 0, MAX_QUANTITY),
                price=f"{item.full_price:,} cr" if is_charged and item.full_price else "",
                held=True,
                template="gear/builder_item.html",
                data=OwnThing(appraiser.carried(item), appraiser.can_guess(item)),
            )
    adder = Adder("gear:+", "A dented flask")
    yield Row("gear:+", "Keepsakes and oddments", adder, template="gear/builder_new.html")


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

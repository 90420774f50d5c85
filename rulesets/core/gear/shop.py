"""The shop: one page of the catalogue, as it looks to one buyer, in play or in the builder."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rulesets.core.build import Build, Rules, once_per_rules
from rulesets.core.gear.cards import CARRIED, FOR_SALE, Appraiser, GearValue, ItemCard, subject_of
from rulesets.core.gear.catalogue import Ware, listed_item, wares, wares_under
from rulesets.core.lists import Paging, Size, Window, keys_in
from rulesets.core.values import Value

LIST = "gear"  # its key among a page's long lists
SIZE = Size(80, 30)
MOST_GROUPS = 16  # that are offered as searches
LOAD = "load"  # the id of the working of what is carried


@dataclass(frozen=True, kw_only=True)
class Listed:
    """A ware on its shelf. `price` is in words, and the buyer is `short` of it by so much."""

    ware: Ware
    card: ItemCard
    price: str
    short: int
    held: int  # in every stack of it, tuned or not


@dataclass(frozen=True)
class Shelf:
    name: str
    wares: Sequence[Listed]


@dataclass(frozen=True)
class Shop:
    """`shelves` hold one page. `groups` names all the shelves that there are, if they are few."""

    shelves: Sequence[Shelf]
    paging: Paging | None
    groups: Sequence[str]

    @property
    def unmatched(self) -> str:
        """The words of a search that found nothing."""
        return self.paging.words if self.paging and not self.paging.matches else ""


@once_per_rules
def _groups(rules: Rules) -> dict[str, list[Ware]]:
    groups: dict[str, list[Ware]] = {}
    for ware in wares_under(rules).values():
        groups.setdefault(ware.group, []).append(ware)
    return groups


@once_per_rules
def _in_order(rules: Rules) -> list[Ware]:
    return [ware for group in _groups(rules).values() for ware in group]


def shop(
    build: Build, window: Window, credits: int | None, chosen: Collection[str] | None = None
) -> Shop:
    """With no `credits`, the buyer is short of nothing.

    The wares whose keys are `chosen` are on every page, and the list can be narrowed to them.
    """
    rules = build.rules
    listing = window.cut(
        LIST,
        _in_order(rules),
        SIZE,
        keys_in(chosen or ()),
        key_of=lambda ware: ware.key.partition(":")[2],
        group_of=lambda ware: ware.group,
        scoped=chosen is not None,
        always_searched=True,
    )
    held: Counter[str] = Counter()
    for item in build.gear:
        held[item.key] += item.quantity
    appraiser = Appraiser(build)
    shelves: dict[str, list[Listed]] = {}
    for ware in listing.items:
        short = 0
        if ware.price and credits is not None:
            short = max(ware.price - credits, 0)
        shelves.setdefault(ware.group, []).append(
            Listed(
                ware=ware,
                card=_card_of(appraiser, ware.key),
                price=_price_of(build, ware),
                short=short,
                held=held[ware.key],
            )
        )
    groups = list(_groups(rules))
    return Shop(
        [Shelf(name, listed) for name, listed in shelves.items()],
        listing.paging,
        groups if 1 < len(groups) <= MOST_GROUPS else (),
    )


def _card_of(appraiser: Appraiser, key: str) -> ItemCard:
    return appraiser.offered(listed_item(appraiser.build.rules, key), FOR_SALE, key)


def _price_of(build: Build, ware: Ware) -> str:
    if not build.ruleset.has_credits:
        return ""
    if ware.price is None:
        return "Not sold"
    return f"{ware.price:,} cr"


def explain_gear(build: Build, value_id: str) -> Value | None:
    """The working of the load, or of a figure of something that is carried or for sale."""
    if value_id == LOAD and (load := build.ruleset.gear.load(build)):
        notes = (load.note,) if load.note else ()
        return GearValue(LOAD, load.label, load.carried, load.terms, notes)
    place, subject = subject_of(value_id)
    if place == FOR_SALE and subject in wares(build):
        return _card_of(Appraiser(build), subject).working(value_id)
    if place == CARRIED:
        for item in build.gear:
            if item.name == subject:
                return Appraiser(build).carried(item).working(value_id)
    return None

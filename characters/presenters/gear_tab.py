"""A sheet's Gear tab, which on a ship is its Hold.

The address says what is open: `part`, and in it one `item` or `ware`. Nothing else has forms.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from characters.access import CharacterAccess
from characters.models import LedgerLine
from characters.presenters.builder_cards import anchor
from characters.presenters.gear_nearby import Nearby, Stores
from characters.presenters.gear_transfers import RecentTransfer, recent_transfers
from characters.presenters.long_lists import query_of
from characters.queries.item_requests import Waiting, waiting_changes
from rulesets.core import Build
from rulesets.core.gear import CREDITS, Ware, wares
from rulesets.core.gear.cards import Appraiser, ItemCard
from rulesets.core.gear.outfitter import Load
from rulesets.core.gear.shop import Shop, shop
from rulesets.core.lists import Paging, Size, Window
from rulesets.core.play import Panel, Scene, Tab

GEAR = Tab("gear", "Gear", "backpack")
HOLD = Tab("gear", "Hold", "archive")
CARRIED = Size(50, 40)
PURSE_LENGTH = 10

# The parts of the tab.
OWN = ""
SHOP = "shop"
TAKE = "take"


@dataclass(frozen=True)
class Opened:
    """What the address opens: a part, the name of an item, and the key of a ware."""

    part: str = OWN
    item: str = ""
    ware: str = ""

    @classmethod
    def asked_for(cls, query: Mapping[str, Any]) -> "Opened":
        return cls(query.get("part", ""), query.get("item", ""), query.get("ware", ""))

    def query(self, window: Window) -> str:
        """With what has been asked of the tab's lists."""
        own = urlencode({name: value for name, value in vars(self).items() if value})
        return "&".join(filter(None, [own, query_of(window)]))

    @property
    def fragment(self) -> str:
        """The end of an address that scrolls to the open row."""
        subject = self.item or self.ware
        return f"#{anchor(subject)}" if subject else ""


@dataclass(frozen=True)
class Part:
    key: str
    label: str
    icon: str


@dataclass(frozen=True, kw_only=True)
class GearRow:
    """A carried item. `link` opens it, or closes it if it `is_open`."""

    card: ItemCard
    anchor: str
    link: str
    is_open: bool
    waiting: Waiting | None
    can_guess: bool  # whether its name or note seems to give numbers that it lacks
    edit_url: str


@dataclass(frozen=True, kw_only=True)
class OpenItem:
    ware: Ware | None
    uses: Sequence[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class GearPanel(Panel):
    """Only what its `part` shows is filled in. A viewer who may not edit has nobody `nearby`."""

    parts: Sequence[Part]
    part: str
    load: Load | None
    credits: int | None  # None in a game that has none
    purse: Iterable[LedgerLine]  # the latest gains and payments
    transfers: Sequence[RecentTransfer]
    nearby: Nearby | None
    new_item_url: str
    rows: Sequence[GearRow] = ()
    paging: Paging | None = None
    open_item: OpenItem | None = None
    waiting_new: Sequence[Waiting] = ()
    gear: Mapping[str, Any] | None = None  # the game's own panel
    shop: Shop | None = None
    open_ware: str = ""
    shop_query: str = ""
    stores: Stores | None = None

    @property
    def has_shop(self) -> bool:
        return any(part.key == SHOP for part in self.parts)

    @property
    def excess(self) -> int:
        """By how much the load is over its limit."""
        if self.load is None or self.load.capacity is None:
            return 0
        return max(self.load.carried - self.load.capacity, 0)

    @property
    def fullness(self) -> float:
        """The load, as a share of its limit."""
        if self.load is None or not self.load.carried:
            return 0
        return self.load.carried / (self.load.capacity or self.load.carried)


def gear_tab_of(build: Build) -> Tab | None:
    if not (build.ruleset.has_gear or wares(build)):
        return None
    return HOLD if build.kind == "ship" else GEAR


@dataclass(frozen=True)
class GearTab:
    """`has_requests` says whether any of the sheet's requests may be waiting."""

    character_access: CharacterAccess
    scene: Scene
    opened: Opened
    has_requests: bool

    @property
    def build(self) -> Build:
        return self.scene.build

    def panel(self) -> GearPanel:
        character_access = self.character_access
        parts = self._parts()
        part = self.opened.part
        if part not in [one.key for one in parts]:
            part = OWN
        panel = GearPanel(
            parts=parts,
            part=part,
            load=self.build.ruleset.gear.load(self.build),
            credits=self._credits,
            purse=self._purse(),
            transfers=recent_transfers(character_access) if character_access.edits else (),
            nearby=self._nearby,
            new_item_url=self._item_url,
        )
        window = self.scene.window
        if part == SHOP:
            return replace(
                panel,
                shop=shop(self.build, window, self._credits),
                open_ware=self.opened.ware,
                shop_query=Opened(SHOP).query(window),
            )
        if part == TAKE and self._nearby:
            return replace(panel, stores=self._nearby.stores(window))
        return self._with_carried(panel)

    @property
    def _credits(self) -> int | None:
        if not self.build.ruleset.has_credits:
            return None
        return self.build.balances.get(CREDITS, 0)

    @property
    def _is_playing(self) -> bool:
        return self.character_access.edits and self.character_access.character.is_active

    @cached_property
    def _nearby(self) -> Nearby | None:
        if not self.character_access.edits:
            return None
        return Nearby(self.character_access, self.build)

    @cached_property
    def _appraiser(self) -> Appraiser:
        return Appraiser(self.build)

    @cached_property
    def _item_url(self) -> str:
        return reverse("item", args=[self.character_access.character.pk])

    def _purse(self) -> Iterable[LedgerLine]:
        lines = self.character_access.character.lines.filter(currency=CREDITS).order_by("-id")
        related = ("entry__character", "entry__request", "entry__reverses__character")
        return lines.select_related(*related)[:PURSE_LENGTH]

    def _parts(self) -> list[Part]:
        is_ship = self.build.kind == "ship"
        parts = [Part(OWN, "Aboard", "archive") if is_ship else Part(OWN, "Carried", "backpack")]
        if not (self._is_playing and self._nearby):
            return parts
        if wares(self.build) and not is_ship:
            parts.append(Part(SHOP, "Shop" if self._credits is not None else "Find", "search"))
        if self._nearby.has_stores:
            parts.append(Part(TAKE, "Stash" if self._nearby.campaign else "Holds", "layers"))
        return parts

    def _with_carried(self, panel: GearPanel) -> GearPanel:
        build = self.build
        window = replace(self.scene.window, kept=frozenset([self.opened.item]))
        listing = window.cut("carried", build.gear, CARRIED, key_of=lambda item: item.name)
        waiting = waiting_changes(self.character_access.character) if self.has_requests else []
        by_name = {change.name: change for change in waiting if not change.is_new}
        cards = map(self._appraiser.carried, listing.items)
        rows = [self._row(card, by_name.get(card.item.name)) for card in cards]
        return replace(
            panel,
            rows=rows,
            paging=listing.paging,
            open_item=next((self._open(row.card) for row in rows if row.is_open), None),
            waiting_new=[change for change in waiting if change.is_new],
            gear=build.ruleset.gear.panel(self.scene),
        )

    def _row(self, card: ItemCard, waiting: Waiting | None) -> GearRow:
        name = card.item.name
        is_open = name == self.opened.item
        after = Opened() if is_open else Opened(item=name)
        place = anchor(name)
        return GearRow(
            card=card,
            anchor=place,
            link=f"?{after.query(self.scene.window)}#{place}",
            is_open=is_open,
            waiting=waiting,
            can_guess=self._is_playing and not waiting and self._appraiser.can_guess(card.item),
            edit_url=f"{self._item_url}?{urlencode({'name': name})}",
        )

    def _open(self, card: ItemCard) -> OpenItem:
        build = self.build
        uses = build.ruleset.gear.uses(build, card.piece) if card.piece else ()
        return OpenItem(ware=wares(build).get(card.item.key), uses=uses if len(uses) > 1 else ())

"""Who is near a sheet: those that its things can go to, and the stores that it can take from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from django.urls import reverse

from characters.access import CharacterAccess
from characters.models import Campaign, Character
from characters.presenters.long_lists import Option
from characters.queries.builds import load_many
from characters.queries.holders import holders_of, receivers, stash_of
from rulesets.core import Build, Item, Value
from rulesets.core.gear.cards import Appraiser, ItemCard, subject_of
from rulesets.core.gear.moves import OUTSIDE, STASH, Holder, capitalised
from rulesets.core.lists import Paging, Size, Window

STORED = Size(40, 30)


@dataclass(frozen=True, kw_only=True)
class Store:
    """The stash or a hold, with those of its items that are on this page of the list."""

    holder: Holder
    title: str
    url: str
    cards: Sequence[ItemCard]


@dataclass(frozen=True)
class Stores:
    stores: Sequence[Store]
    paging: Paging | None


@dataclass(frozen=True)
class Nearby:
    """For a viewer who may edit the sheet. Nothing is read until it is asked for."""

    character_access: CharacterAccess
    build: Build

    @property
    def campaign(self) -> Campaign | None:
        """The one whose stash the viewer may use."""
        return self.character_access.character.campaign if self.character_access.role else None

    @cached_property
    def _others(self) -> list[Character]:
        if self.character_access.character.campaign_id and self.campaign is None:
            return []
        return receivers(self.character_access)

    @cached_property
    def targets(self) -> list[Option]:
        """The party first, then the places to keep things, then a GM's NPCs."""
        party: list[Option] = []
        places: list[Option] = []
        npcs: list[Option] = []
        if self.campaign:
            places.append((STASH, "The party’s stash", "Put away"))
        for other in self._others:
            if other.is_ship:
                name = f"The hold of {other.name}"
                if other not in self._ships:
                    name += " (you cannot take from it)"
                places.append((str(other.pk), name, "Put away"))
            elif other.kind == Character.Kind.NPC:
                npcs.append((str(other.pk), other.name, "NPCs"))
            else:
                party.append((str(other.pk), other.name, "The party"))
        return [*party, *places, *npcs]

    @cached_property
    def _ships(self) -> list[Character]:
        ships = (other for other in self._others if other.is_ship)
        return [ship for ship in ships if replace(self.character_access, character=ship).edits]

    @property
    def has_stores(self) -> bool:
        return bool(self.campaign or self._ships)

    @cached_property
    def _holders(self) -> dict[str, Holder]:
        stash = stash_of(self.campaign) if self.campaign else None
        holders = holders_of(load_many(self._ships).values(), stash)
        del holders[OUTSIDE]
        return holders

    def stores(self, window: Window) -> Stores:
        """All their items are one list, so that one search looks everywhere."""
        holders = self._holders.values()
        listing = window.cut(
            "stored",
            [(holder, item) for holder in holders for item in holder.gear],
            STORED,
            key_of=lambda kept: kept[1].name,
            name_of=lambda kept: kept[1].name,
            group_of=lambda kept: kept[0].name,
        )
        shown = {
            holder_id: [item for _, item in run]
            for holder_id, run in groupby(listing.items, key=lambda kept: kept[0].id)
        }
        stores = [self._store(holder, shown.get(holder.id, ())) for holder in holders]
        return Stores(stores, listing.paging)

    def _store(self, holder: Holder, items: Sequence[Item]) -> Store:
        if self.campaign and holder.id == STASH:
            url = reverse("campaign-stash", args=[self.campaign.pk])
        else:
            url = reverse("tab", args=[holder.id, "gear"])
        cards = [self._appraiser.offered(item, holder.id, item.name) for item in items]
        return Store(holder=holder, title=capitalised(holder.place), url=url, cards=cards)

    @cached_property
    def _appraiser(self) -> Appraiser:
        return Appraiser(self.build)

    def explain(self, value_id: str) -> Value | None:
        """The working of a figure of something in a store, as it would be in this sheet's hands."""
        holder_id, name = subject_of(value_id)
        holder = self._holders.get(holder_id) if name else None
        for item in holder.gear if holder else ():
            if item.name == name:
                return self._appraiser.offered(item, holder_id, name).working(value_id)
        return None

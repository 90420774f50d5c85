"""The party's stash, its ships' holds, and what has changed hands lately."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from characters.access import CampaignAccess
from characters.models import Character, Stash
from characters.models.sql import in_play_at
from characters.presenters.long_lists import query_of
from characters.queries import transfer_log
from characters.queries.advances import digest
from characters.queries.builds import load_many
from characters.queries.fights import venue_of
from characters.queries.holders import STASH_NAME, party_of, place_of, stash_of, takers
from characters.queries.rules_revisions import rules_of
from rulesets.core import Build, Item, Value
from rulesets.core.gear import CREDITS
from rulesets.core.gear.cards import Appraiser, ItemCard, subject_of
from rulesets.core.gear.moves import STASH
from rulesets.core.gear.outfitter import Load
from rulesets.core.gear.shop import explain_gear
from rulesets.core.lists import WHOLE, Size, Window, some

ITEMS = Size(30, 30)
RECENT_MOVES = 8
NAMED_IN_A_HOLD = 6

Choices = list[tuple[str, Any]]  # as a form's field takes them


@dataclass(frozen=True)
class Hold:
    """`is_open` if the reader may take things out of it."""

    ship: Character
    is_open: bool
    load: Load | None
    contents: str
    credits: int

    @property
    def is_over(self) -> bool:
        load = self.load
        return load is not None and load.capacity is not None and load.carried > load.capacity


@dataclass
class StashPage:
    """What a member sees of the party's things. Nothing is read until it is asked for."""

    campaign_access: CampaignAccess
    window: Window = WHOLE

    @cached_property
    def stash(self) -> Stash:
        return stash_of(self.campaign_access.campaign)

    @cached_property
    def in_play(self) -> list[Character]:
        return in_play_at(self.campaign_access.campaign)

    @cached_property
    def nobody(self) -> Build:
        """In whose hands things have their numbers while nobody carries them."""
        return Build(rules_of(self.campaign_access.campaign.rules_id), kind="ship")

    @cached_property
    def appraiser(self) -> Appraiser:
        return Appraiser(self.nobody)

    def card_of(self, item: Item) -> ItemCard:
        return self.appraiser.offered(item.but(equipped=False), STASH, item.name)

    def find(self, name: str) -> Item | None:
        return next((item for item in self.stash.gear if item.name == name), None)

    def explain(self, value_id: str) -> Value | None:
        """The working of a figure of something in the stash, or in the catalogue."""
        place, name = subject_of(value_id)
        if place != STASH:
            return explain_gear(self.nobody, value_id)
        item = self.find(name)
        return self.card_of(item).working(value_id) if item else None

    @cached_property
    def takers(self) -> list[Character]:
        return takers(self.campaign_access, self.in_play)

    @property
    def only_taker(self) -> Character | None:
        """A player with one character takes things for it with one tap."""
        own = [one for one in self.takers if not one.is_ship]
        if len(own) == 1 and not self.campaign_access.is_gm:
            return own[0]
        return None

    @property
    def sharers(self) -> list[Character]:
        return [one for one in self.in_play if one.kind == Character.Kind.PLAYER]

    def targets(self, *, with_stash: bool = False) -> Choices:
        """Whom this member can take things for, in groups."""
        party = party_of(self.in_play)
        groups: dict[str, Choices] = {"Characters": [], "Holds": [], "NPCs and their ships": []}
        characters, holds, others = groups.values()
        for one in self.takers:
            choice = (str(one.pk), f"The hold of {one}" if one.is_ship else str(one))
            if one not in party:
                others.append(choice)
            elif one.is_ship:
                holds.append(choice)
            else:
                characters.append(choice)
        first: Choices = [(STASH, "The party’s stash")] if with_stash else []
        return first + [(name, choices) for name, choices in groups.items() if choices]

    def place_of(self, target: str) -> str:
        """What a sentence calls one of the `targets`."""
        return next((place_of(one) for one in self.takers if str(one.pk) == target), STASH_NAME)

    @cached_property
    def ships(self) -> list[Character]:
        ships = (one for one in party_of(self.in_play) if one.is_ship)
        return [ship for ship in ships if self.campaign_access.to_character(ship).views]

    @cached_property
    def stamp(self) -> str:
        """Changes whenever something that the page shows may have."""
        campaign = self.campaign_access.campaign
        ships = [(ship.pk, ship.revision, ship.play_counter) for ship in self.ships]
        cast = [(one.pk, one.name) for one in self.takers]
        asked = (self.campaign_access.role, query_of(self.window))
        return digest(campaign.play_counter, campaign.rules_id, ships, cast, asked)

    def _holds(self) -> list[Hold]:
        holds = []
        for loaded in load_many(self.ships).values():
            build = loaded.build
            contents = some([_counted(item) for item in build.gear], NAMED_IN_A_HOLD)
            credits = build.balances.get(CREDITS, 0)
            ship = loaded.character
            is_open = self.campaign_access.to_character(ship).edits
            holds.append(Hold(ship, is_open, build.ruleset.gear.load(build), contents, credits))
        return holds

    def context(self) -> dict[str, Any]:
        venue = venue_of(self.campaign_access)
        listing = self.window.cut(STASH, self.stash.gear, ITEMS, key_of=lambda item: item.name)
        latest = list(
            transfer_log.visible_transfers(venue).select_related("actor")[: RECENT_MOVES + 1]
        )
        user = self.campaign_access.user
        return {
            "credits": self.stash.credits,
            "cards": [self.card_of(item) for item in listing.items],
            "paging": listing.paging,
            "only_taker": self.only_taker,
            "own": [one for one in self.sharers if one.owner_id == user.pk],
            "holds": self._holds(),
            "moves": transfer_log.read(venue, latest[:RECENT_MOVES]),
            "has_older": len(latest) > RECENT_MOVES,
            "stamp": self.stamp,
        }


def _counted(item: Item) -> str:
    return f"{item.quantity} × {item.name}" if item.quantity > 1 else item.name

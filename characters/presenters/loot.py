"""The GM's pages for loot, and the fallen on them: one encounter's at a time, or one enemy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse

from characters.models import Campaign, Transfer
from characters.presenters.campaign_tabs import Link
from characters.queries.fallen import THIS_FIGHT, Body
from characters.queries.rules_revisions import rules_of
from rulesets.core.gear.catalogue import wares_under
from rulesets.core.gear.moves import goods_of
from rulesets.core.text import listed


def ways_to_loot(campaign: Campaign, path: str) -> list[Link]:
    """The pages that this game has."""
    routes = {"Catalogue": "campaign-loot", "By name": "loot-item", "The fallen": "loot-fallen"}
    if not wares_under(rules_of(campaign.rules_id)):
        del routes["Catalogue"]
    if campaign.game.has_credits:
        routes["Credits"] = "loot-credits"
    urls = {label: reverse(route, args=[campaign.pk]) for label, route in routes.items()}
    return [Link(label, url, url == path) for label, url in urls.items()]


class Skirmish(NamedTuple):
    """An encounter whose fallen are within reach."""

    number: int
    title: str


@dataclass(frozen=True)
class FallenPage:
    """`who` narrows it to one enemy. `fight` picks an encounter, by default the latest."""

    everyone: Sequence[Body]
    who: str = ""
    fight: str = ""

    @property
    def fights(self) -> list[Skirmish]:
        titles = {body.fight: body.title for body in self.everyone}
        found = []
        unnamed = iter(("The last encounter", "The one before", "The one before that"))
        for number, title in titles.items():
            if number == THIS_FIGHT:
                found.append(Skirmish(number, "At the table"))
            else:
                place = next(unnamed, "An earlier encounter")
                found.append(Skirmish(number, title or place))
        return found

    @property
    def chosen(self) -> Skirmish | None:
        if self.who:
            return None
        fights = self.fights
        named = [one for one in fights if str(one.number) == self.fight]
        return next(iter(named or fights), None)

    @property
    def bodies(self) -> list[Body]:
        chosen = self.chosen
        if chosen is None:
            return [body for body in self.everyone if body.foe.id == self.who]
        return [one for one in self.everyone if one.fight == chosen.number]


def summary(transfers: Sequence[Transfer], place: str) -> str:
    """All that several transfers brought to one `place`, in one sentence."""
    if len(transfers) == 1:
        return transfers[0].note
    goods = listed(goods_of(move for transfer in transfers for move in transfer.moves))
    return f"Taken from {len(transfers)} enemies, for {place}: {goods}."

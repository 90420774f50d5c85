"""A D6 party with things to hand about, and its pages as a browser uses them."""

from uuid import uuid4

from django.contrib.messages import get_messages
from django.urls import reverse

from characters import access
from characters.models import Transfer
from characters.operations import giving, sharing
from characters.operations.giving import Loot
from characters.queries.fights import venue_of
from characters.queries.holders import stash_of
from rulesets.core import Item
from rulesets.core.gear.moves import STASH
from tests.tabletop import LiveTable, words_in
from tests.world import build_of, client_for

MEDPAC = Item(key="gear:medpac", name="Medpac")


def id_of(holder):
    return str(getattr(holder, "pk", holder))


def said(reply):
    """The messages that the next page will show."""
    return [str(message) for message in get_messages(reply.wsgi_request)]


class Crew(LiveTable):
    """Ansa and Brin start with no gear and no credits."""

    def recruit(self, name, **fields):
        return super().recruit(name, as_is=True, **fields)

    def venue(self, user=None):
        return venue_of(access.to_campaign(user or self.gm, self.campaign.pk))

    def stock(self, holder=STASH, *items, credits=0):
        return giving.hand_out(self.venue(), [Loot(id_of(holder), items, credits)])

    def give(self, user, source, target, **what):
        return giving.give(self.venue(user), id_of(source), id_of(target), **what)

    def hide(self, character):
        sharing.set_visibility(self.access_to(character), "private")

    def has(self, holder=STASH):
        if holder == STASH:
            stash = stash_of(self.campaign)
            gear, credits = stash.gear, stash.credits
        else:
            build = build_of(holder)
            gear, credits = build.gear, build.balances.get("credits", 0)
        return {item.name: item.quantity for item in gear}, credits

    @property
    def latest(self):
        return Transfer.objects.latest("created_at")

    def address(self, route, *args, **query):
        return reverse(route, args=[self.campaign.pk, *args], query=query)

    def read(self, user, route="campaign-stash", *args, **query):
        return self.words_at(user, self.address(route, *args, **query))

    def words_at(self, user, path):
        reply = client_for(user).get(path, follow=True)
        assert reply.status_code == 200
        return words_in(reply.text.partition("<main")[2].partition("</main>")[0])

    def post(self, user, path, **fields):
        data = {name: id_of(v) if hasattr(v, "pk") else v for name, v in fields.items()}
        return client_for(user).post(path, {"key": uuid4().hex} | data)

"""A D6 party for tests of the Gear tab, and the tab as one person has it open."""

import re
from html import unescape
from urllib.parse import urlencode

from django.utils.html import strip_tags

from tests.rulesets.fuzzer.offers import offers_in
from tests.world import World, build_of, client_for

MEDPAC = {"key": "gear:medpac", "name": "Medpac"}
VEST = {"key": "armour:blast-vest", "name": "Blast vest"}
PISTOL = {"key": "weapon:blaster-pistol", "name": "Blaster pistol"}
TUNED = {"key": "weapon:heavy-blaster-pistol", "name": "Old Faithful", "own": {"damage": "5D+2"}}


class Party(World):
    """Rake has a pistol, a vest, three medpacs and 600 credits. Kira has nothing."""

    def __init__(self, *more):
        super().__init__()
        gear = [PISTOL, VEST, MEDPAC | {"quantity": 3}, *more]
        self.rake = self.active(name="Rake", as_is=True, gear=gear, balances={"credits": 600})
        self.kira = self.active(name="Kira", as_is=True, owner=self.fellow)


def has(character):
    build = build_of(character)
    return {item.name: item.quantity for item in build.gear}, build.balances.get("credits")


def words_of(html):
    return " ".join(unescape(strip_tags(html.replace("<", " <"))).split())


class Tab:
    """A live page. `html` is the last that it was sent."""

    def __init__(self, character, user=None, tab="gear", **opened):
        self.client = client_for(user or character.owner)
        self.url = f"{character.get_absolute_url()}play/{tab}/"
        self.address = f"{self.url}?{urlencode(opened)}"
        self.html = self.client.get(self.address).text

    @property
    def words(self):
        return words_of(self.html)

    @property
    def actions(self):
        return {offer.action for offer in offers_in(self.html)}

    def _live(self, send, *args):
        reply = send(*args, headers={"HX-Request": "true", "HX-Current-URL": self.address})
        if reply.status_code == 200:
            self.html = reply.text
        return reply

    def poll(self):
        return self._live(
            self.client.get, re.search(r'data-poll="([^"]*/play/[^"]*)"', self.html)[1]
        )

    def post(self, action, **fields):
        return self._live(self.client.post, f"{self.url}act/", {"action": action, **fields})

    def button(self, label):
        """The first whose name for a screen reader starts so."""
        offers = offers_in(self.html)
        return next((one for one in offers if one.button["aria-label"].startswith(label)), None)

    def press(self, label):
        return self._live(self.client.post, f"{self.url}act/", self.button(label).fixed)

    def working(self, shown):
        """What the first number that reads so opens."""
        link = re.search(rf'class="why" href="([^"]*)">{re.escape(shown)}<', self.html)[1]
        return words_of(self.client.get(unescape(link), headers={"HX-Request": "true"}).text)

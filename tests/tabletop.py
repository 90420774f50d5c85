"""A party for any game, and moves at its table."""

import json
import re
from difflib import unified_diff
from html import unescape
from random import Random

from benchmarks.table_page import TablePage, element_in
from characters import access
from characters.operations.encounter import move
from characters.presenters.gm_screen import Screen
from rulesets.core.play import Params
from tests.world import World, client_for

GAMES = ("d6", "ush", "fate", "eote")
INCIDENTAL = re.compile(r'name="(csrfmiddlewaretoken|key)" value="[^"]*"|hx-swap-oob="morph"')


class Loaded(Random):
    """Dice that fall as told: numbers for `randint`, and faces for `choice`."""

    def __init__(self, *falls):
        super().__init__(0)
        self.falls = list(falls)

    def randint(self, low, high):
        assert low <= self.falls[0] <= high
        return self.falls.pop(0)

    def choice(self, faces):
        assert self.falls[0] in faces
        return self.falls.pop(0)


def demo_plan(game):
    script = game.content_folder.parent / "demo/campaigns.json"
    return json.loads(script.read_text(encoding="utf-8"))[0]


def fields_of(fields):
    return Params({name: str(value) for name, value in fields.items()})


class LiveTable(World):
    """Ansa is `player`'s and Brin is `fellow`'s. Both are copies of the demo's first character."""

    def __init__(self, ruleset):
        super().__init__(ruleset)
        self.ansa = self.recruit("Ansa")
        self.brin = self.recruit("Brin", owner=self.fellow)

    def recruit(self, name, **fields):
        traits = demo_plan(self.game)["characters"][0]["file"]["traits"]
        return self.active(traits, name=name, **fields)

    def npc(self, name):
        return self.recruit(name, kind="npc", unowned=True)

    def move(self, action, user=None, key="", dice=None, **fields):
        campaign_access = access.to_campaign(user or self.gm, self.campaign.pk)
        move(campaign_access, action, fields_of(fields), key, dice=dice or Random(1))

    def screen(self, user=None):
        return Screen(access.to_campaign(user or self.gm, self.campaign.pk))

    @property
    def url(self):
        return f"{self.campaign.get_absolute_url()}table/"

    def watch(self, user=None, query=""):
        return Watcher(user or self.gm, self.url + query)


class Watcher:
    """Someone's open table, which polls and presses as its script does."""

    def __init__(self, user, url):
        self.client = client_for(user)
        self.url = url
        self.base = url.partition("?")[0]
        self.page = TablePage(self.client.get(url).text)

    @property
    def _headers(self):
        return {"HX-Request": "true", "HX-Current-URL": self.url, "X-Parts": self.page.parts}

    def _take(self, reply):
        if reply.status_code == 200:
            self.page.take(reply.text)
        return reply

    def poll(self):
        return self._take(self.client.get(self.page.poll, headers=self._headers))

    def post(self, **fields):
        return self._take(self.client.post(f"{self.base}act/", fields, headers=self._headers))

    def dialog(self, name, **query):
        return self.client.get(f"{self.base}{name}/", query, headers=self._headers)

    def markup(self, element_id="screen"):
        """As the page has it after one more poll."""
        self.poll()
        return element_in(self.page.markup, element_id)

    def text(self, element_id="screen"):
        return words_in(self.markup(element_id))

    def differences(self):
        """The words in which the page differs from a fresh one, apart from forms' own keys."""
        fresh = TablePage(self.client.get(self.url).text)
        ours, theirs = (INCIDENTAL.sub("", one.markup).split() for one in (self.page, fresh))
        return [] if ours == theirs else list(unified_diff(ours, theirs, n=8))


def words_in(markup):
    return " ".join(unescape(re.sub("<[^>]*>", " ", markup)).split())

"""A party for any game, and moves at its table."""

import json
from random import Random

from characters import access
from characters.operations.encounter import move
from characters.presenters.gm_screen import Screen
from rulesets.core.play import Params
from tests.world import World

GAMES = ("d6", "ush", "fate", "eote")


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

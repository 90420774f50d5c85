"""An arena whose dice fall as a test says. Its sheets are `Player`s from `scenes.py`."""

from dataclasses import replace

from rulesets.ush.encounter.weapon_kinds import KINDS
from rulesets.ush.play.in_play import InPlay
from tests.rulesets.arena import Arena
from tests.rulesets.ush.scenes import TRAINED, Loaded

KIND = {kind.name: place for place, kind in enumerate(KINDS)}
# A Naboo Fighter: Thrust 3, Manoeuvrability 5, Payload 1 and 60 armour points.
OWNER = TRAINED | {"merit:starship": 1, "ship:naboo-fighter": 1}


class Table(Arena):
    """The sheet called `npc` is an enemy. Enemies' numbers show unless a test hides them."""

    def __init__(self, **players):
        builds = {who: replace(one.build, name=who.title()) for who, one in players.items()}
        if "npc" in builds:
            builds["npc"] = replace(builds["npc"], kind="npc")
        super().__init__(**builds)
        self.fight.encounter.numbers_shown = True
        if "npc" in builds:
            self.move("add-npc", npc="npc")

    def falling(self, faces):
        self.dice = Loaded(faces)
        return self

    def as_player(self):
        self.fight.as_gm = False
        self.fight.encounter.numbers_shown = False
        return self

    def state(self, who="me"):
        return InPlay.of(self.builds[who]).state

    def health(self, foe):
        return self.fight.glance(self.foe(foe)).health

    @property
    def choices(self):
        return {choice.key: choice for choice in self.question.choices}

    @property
    def battle(self):
        return [tuple(hits) for hits in self.fight.encounter.own["hits"]]

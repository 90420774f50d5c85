"""An arena whose dice fall as a test says. Its sheets are `Player`s from `scenes.py`."""

from dataclasses import replace

from rulesets.ush.encounter.weapon_kinds import KINDS
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.statuses import statuses
from tests.rulesets.arena import Arena
from tests.rulesets.ush.scenes import TRAINED, Loaded

KIND = {kind.name: place for place, kind in enumerate(KINDS)}
NO_STAR_DICE = {"star_dice": 0}
# The two sides' initiative dice, and a card that is not the Ace.
_LEADS = {"party": "612", "foes": "162"}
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

    def begin(self, first="party"):
        """Start an encounter, in which this side has the initiative."""
        self.falling(_LEADS[first]).move("start")
        return self

    def next_round(self, first="party"):
        self.falling(_LEADS[first]).move("next-round")
        return self

    def pool(self, attacker, target, key="weapon", **options):
        return self.offers(attacker, target, **options)[key].pool.shown

    def rules_against(self, attacker, target, key="weapon", **options):
        return [breach.rule for breach in self.offers(attacker, target, **options)[key].breaches]

    def bonus_attacks(self, attacker, target):
        """The pool of each that may be made on this target."""
        offers = self.offers(attacker, target).values()
        return [
            one.pool.shown for one in offers if one.key.startswith("bonus:") and not one.breaches
        ]

    def in_effect(self, who="me"):
        return [status.name for status in statuses(InPlay.of(self.builds[who]))]

    @property
    def working(self):
        return " ".join(f"{row.label}: {row.shown}. {row.note}" for row in self.last.rows)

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

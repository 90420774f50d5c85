"""Characters for the tests, and a table that applies actions as the app does."""

from dataclasses import replace
from random import Random

from rulesets import get_ruleset
from rulesets.core import Item, ledger
from rulesets.core.play import Params, Scene
from tests.rulesets.making import verdict

EOTE = get_ruleset("eote")
# Agility 3, Piloting - Space 2, Gunnery 1, and 2 in everything else: 80 XP left.
PILOT = {
    "species:human": 1,
    "career:smuggler": 1,
    "first-specialization:pilot": 1,
    "career-rank:piloting-space": 1,
    "specialization-rank:piloting-space": 1,
    "specialization-rank:gunnery": 1,
    "attribute:agility": 3,
    "obligation:debt": 10,
}


def gear(*keys, worn=True):
    return tuple(Item(key=key, name=key, equipped=worn) for key in keys)


def person(traits=(), carrying=(), name="Tessa Vane", **rest):
    """The pilot in play, with these traits granted."""
    history = [{"grant": dict(traits)}] if traits else []
    build = verdict("eote", PILOT, history=history, name=name, **rest).build
    return replace(build, gear=gear(*carrying))


def ship(model="yt-1300-light-freighter", **play):
    return verdict("eote", {f"ship:{model}": 1}, kind="ship", name="Moth", play=play).build


def shown(build, value):
    return EOTE.values(build)[value].shown


class Table:
    def __init__(self, **builds):
        self.builds, self.shared, self.roll, self.dice = builds, {}, None, Random(7)

    def scene(self, who):
        others = {key: build for key, build in self.builds.items() if key != who}
        return Scene(self.builds[who], who, self.shared, others, self.roll)

    def do(self, who, action, **params):
        scene = self.scene(who)
        if action not in EOTE.play.party_actions:
            scene = replace(scene, others={})
        sent = Params({name: str(value) for name, value in params.items()})
        outcome = EOTE.play.actions[action](scene, sent, self.dice)
        own = {who: outcome.state} if outcome.state else {}
        for key, state in (own | dict(outcome.others)).items():
            self.builds[key] = replace(self.builds[key], play=state.model_dump(mode="json"))
        build = self.builds[who]
        build = ledger.posted(build, ledger.receipt_for(build, outcome.ranks, {}))
        kept = {"gear": outcome.gear, "notes": outcome.notes}
        self.builds[who] = replace(build, **{k: v for k, v in kept.items() if v is not None})
        self.shared = outcome.shared.model_dump(mode="json") if outcome.shared else self.shared
        self.roll = outcome.roll or self.roll
        return outcome

    def play(self, who):
        return self.builds[who].play

    def panel(self, who, tab):
        return EOTE.play.panel(self.scene(who), tab)

    def pool(self, who, **tray):
        self.do(who, "tray", **tray)
        return self.panel(who, "skills")["tray"]["pool"].letters

    def offers(self):
        found = EOTE.play.show_roll(self.roll, None)["offers"]
        return {offer.spend.key: (offer.cost, offer.symbol) for offer in found}

"""Characters for the tests, and a party that plays them."""

from dataclasses import replace

from rulesets import get_ruleset
from rulesets.core import Item
from tests.rulesets.driver import Driver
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


class Party(Driver):
    """Characters and ships by id. `as_` chooses the one who acts."""

    def __init__(self, **builds):
        first = next(iter(builds))
        super().__init__(builds.pop(first), who=first, seed=7, **builds)

    def state_of(self, who):
        return self.builds[who].play

    def pool(self, **tray):
        """Set the tray, and return its pool in letters."""
        self.do("tray", **tray)
        return self.panel("skills").tray.pool.letters

    def offers(self):
        found = self.play.show_roll(self.roll, None).offers
        return {offer.spend.key: (offer.cost, offer.symbol) for offer in found}

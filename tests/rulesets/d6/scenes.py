"""D6 characters and ships in play, and a driver with the conveniences that D6 tests need."""

from dataclasses import replace

from rulesets.core import Item, enemies
from rulesets.core.gear.catalogue import listed_item
from rulesets.d6.play import PLAY
from rulesets.d6.play.checks import Check
from rulesets.d6.play.state import state_of
from tests.rulesets.arena import Arena
from tests.rulesets.driver import Driver
from tests.rulesets.making import draft

ATTRIBUTES = ("dexterity", "knowledge", "mechanical", "perception", "strength", "technical")


def person(traits=(), gear=(), cp=5, species="human", play=None, **rest):
    """3D in every attribute, unless the traits say otherwise."""
    plain = {f"species:{species}": 1} | {f"attribute:{key}": "3D" for key in ATTRIBUTES}
    build = draft("d6", plain | dict(traits), as_is=True, **rest)
    items = tuple(one if isinstance(one, Item) else listed(build.rules, one) for one in gear)
    return replace(build, gear=items, balances={"cp": cp}, play=play or {})


def listed(rules, key):
    return listed_item(rules, key).but(price=0, equipped=True)


def starship(model, traits=(), **rest):
    return draft("d6", {f"ship:{model}": 1} | dict(traits), kind="ship", name="Kestrel", **rest)


class D6Driver(Driver):
    def __init__(self, build, **others):
        super().__init__(build, seed=2, **others)

    @property
    def state(self):
        return state_of(self.build)

    @property
    def check(self):
        return Check.model_validate(self.roll.data)

    @property
    def cp(self):
        return self.build.balances["cp"]

    @property
    def at_work(self):
        return [effect.name for effect in self.state.effects if not effect.meld]

    def code(self, pool):
        return PLAY.explain(self.scene, pool).shown

    def working(self, pool):
        return {t.label: t.amount for t in PLAY.explain(self.scene, pool).terms if t.counted}

    def reminders(self, pool):
        return " ".join(PLAY.explain(self.scene, pool).notes)


def jedi(force="3D", powers=(), **rest):
    """Each power named has 1D bought in it."""
    traits = {"force-attribute:force": force} | {f"power:{key}": "1D" for key in powers}
    return D6Driver(person(traits | rest.pop("traits", {}), **rest))


def adept(powers, system="classic", traits=(), **rest):
    """Control 4D, Sense 3D and Alter 5D, or under TAFS Fortitude 4D and Grace 5D."""
    held = {"force-skill:control": "4D", "force-skill:sense": "3D", "force-skill:alter": "5D"}
    if system == "tafs":
        held = {"force-attribute:fortitude": "4D", "force-attribute:grace": "5D"}
    held |= {"stat:force-sensitive": 1} | {f"classic-power:{key}": 1 for key in powers}
    return person(held | dict(traits), options={"force_system": system}, **rest)


class D6Arena(Arena):
    """A fight in which the GM types every stat line's dice, unless `real_dice` is false."""

    def __init__(self, *, real_dice=True, **builds):
        super().__init__(**builds)
        self.fight.encounter.real_dice = real_dice

    def state(self, who):
        return state_of(self.builds[who])

    def stock(self, key):
        (model,) = [one for one in self.fight.game.adversaries(self.fight.rules) if one.id == key]
        return enemies.enlist(self.fight, model)[0].id

    def npc(self, who):
        self.move("add-npc", npc=who)

    def health(self, who):
        return self.fight.glance(self.builds.get(who) or self.foe(who)).health

    def rolls(self, *totals):
        """Answer each question with its first choice and the next of these totals."""
        for total in totals:
            self.answer(real=total)
        return self.last

    @property
    def pools(self):
        """The die code of each choice in the waiting question."""
        return {one.key: one.pool.shown if one.pool else None for one in self.question.choices}
